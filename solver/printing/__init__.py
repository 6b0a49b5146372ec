"""Worksheets and their keys, as PDF files. Only `worksheet` is quick to import."""
