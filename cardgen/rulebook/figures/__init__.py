"""Draws the figures of the rules from the deck: a card with callouts, the set-up, and scenes of play."""
