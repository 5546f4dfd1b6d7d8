"""The document model that truths, outputs, generators and our extractor share."""
