"""A tagged PDF, read by its structure tree. It shares no code with our extractor."""
