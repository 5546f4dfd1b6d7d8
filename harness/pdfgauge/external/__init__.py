"""One small wrapper for each outside program."""
