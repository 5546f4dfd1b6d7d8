"""Data only: the source texts, the suites and the frozen corpus `core`."""
