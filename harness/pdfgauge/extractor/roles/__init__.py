"""Saying what each block is: a heading, a list item, a running head or a part of another."""
