"""Widgets about mazes."""
