"""Documents and their truth."""
