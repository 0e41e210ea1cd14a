"""Writes a deck's output folder: its lock, parts, index page and the record of the last build."""
