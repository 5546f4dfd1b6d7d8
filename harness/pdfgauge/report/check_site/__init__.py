"""The site of a stored check."""
