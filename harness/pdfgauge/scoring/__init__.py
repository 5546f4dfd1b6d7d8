"""Two texts in, metrics and causes out."""
