"""One file for each producer of PDFs."""
