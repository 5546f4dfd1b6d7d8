"""Our own extractor, which reads a PDF, an image or a web page in reading order."""
