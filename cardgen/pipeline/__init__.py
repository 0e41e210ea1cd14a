"""Finds, loads and checks a deck, and runs the stages on it."""
