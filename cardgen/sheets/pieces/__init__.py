"""Places tokens, tiles, standees, boards and score pads on sheets."""
