"""Chooses the copies to print, from a selection, a manifest or a git revision."""
