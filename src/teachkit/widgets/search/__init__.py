"""Widgets about searches that need no maze."""
