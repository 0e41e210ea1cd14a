"""Turns source values into cards and rule sections, and follows `extends`."""
