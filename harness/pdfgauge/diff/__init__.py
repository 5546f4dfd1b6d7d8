"""Comparing two backends on PDFs that have no truth."""
