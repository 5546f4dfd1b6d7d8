"""The limit on the length of a truth or an output."""

# A 1,000-page book has about three million.
MAX_CHARACTERS = 5_000_000
