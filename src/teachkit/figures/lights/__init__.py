"""Figures of Lights Out boards and their algebra: one file for each topic."""
