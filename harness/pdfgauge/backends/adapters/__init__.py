"""One small file for each extractor. Each lists what it offers in `BACKENDS`."""
