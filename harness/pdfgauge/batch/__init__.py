"""Extracting many files into a folder, in processes of their own."""
