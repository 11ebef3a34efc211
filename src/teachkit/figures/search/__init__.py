"""Figures of searches that need no maze: one file for each topic."""
