"""Comparing results: rankings with their statistics, and the regression gate."""
