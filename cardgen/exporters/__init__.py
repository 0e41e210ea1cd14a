"""Turns faces into pictures and the files that virtual tables and print shops take."""
