"""Presenting results: terminal tables, the gate's messages and the HTML report."""
