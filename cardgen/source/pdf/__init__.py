"""Cuts a print-and-play PDF back into its cards."""
