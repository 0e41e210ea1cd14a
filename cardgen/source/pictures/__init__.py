"""Reads folders of finished card pictures, and what a picture's file says of itself."""
