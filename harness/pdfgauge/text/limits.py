"""How long a text may be."""

# A 1,000-page book has about three million.
MAX_CHARACTERS = 5_000_000
