"""Our own extractor: from glyphs and their places to a document in reading order."""
