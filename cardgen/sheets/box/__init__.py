"""Draws the tuck box for a deck."""
