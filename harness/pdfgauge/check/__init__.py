"""Judging PDFs that have no truth."""
