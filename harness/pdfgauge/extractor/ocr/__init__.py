"""OCR of a page image: preprocessing, line detection, script detection and recognition."""
