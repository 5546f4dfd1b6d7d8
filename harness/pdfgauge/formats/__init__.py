"""One file for each format, to or from the document model."""
