"""Homework: a teacher sets it, and each pupil plays it in their own time."""
