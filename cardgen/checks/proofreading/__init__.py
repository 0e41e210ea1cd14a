"""The rules of `check --proofread`, one a file, and what they share. None runs unless it is asked for."""
