"""Draws the faces that are finished pictures, or parts of a PDF, with the bleed that they lack."""
