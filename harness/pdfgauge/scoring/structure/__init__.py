"""Comparing the tables and headings of an output with those of its truth."""
