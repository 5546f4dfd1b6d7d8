"""Judging an output by single assertions, in place of a whole truth."""
