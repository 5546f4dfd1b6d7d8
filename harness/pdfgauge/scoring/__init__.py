"""Scoring an output against its truth: the metrics, and the causes of its errors."""
