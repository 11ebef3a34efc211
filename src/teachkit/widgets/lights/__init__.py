"""Widgets about Lights Out."""
