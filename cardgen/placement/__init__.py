"""Decides where a theme prints each field. Nothing here draws, so `check` can tell where each column went."""
