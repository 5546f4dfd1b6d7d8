"""Rankings and their statistics."""
