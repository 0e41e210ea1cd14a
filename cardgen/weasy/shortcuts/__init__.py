"""Patches that only save time, one a file. Each must leave the PDF the same to the byte."""
