"""Direct drawing: our own line breaking and fonts, for full control over the PDF."""
