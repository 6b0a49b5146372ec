"""Sheets, keys and word searches as PDF files. A feature calls `download.printout`."""
