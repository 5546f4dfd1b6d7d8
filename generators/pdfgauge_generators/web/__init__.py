"""Web pages with exact truth."""
