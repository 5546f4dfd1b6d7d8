"""The OCR fallback, which reads what the text layer lacks or has wrong."""
