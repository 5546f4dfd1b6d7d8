"""The rules of olmOCR-bench, with their flaws kept, so that our figure is its figure."""
