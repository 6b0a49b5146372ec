"""Screens that follow a room as it changes."""
