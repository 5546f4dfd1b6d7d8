"""`pdfgauge review`: a local page for correcting drafts into truths."""
