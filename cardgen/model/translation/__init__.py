"""Reads and writes translation files, and lays one over a deck."""
