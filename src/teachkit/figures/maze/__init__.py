"""Figures of mazes and the searches that run through them: one file for each topic."""
