"""The keys of a deck file, as pydantic models."""
