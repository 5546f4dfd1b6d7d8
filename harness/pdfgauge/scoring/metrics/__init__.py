"""One file for each metric, and the registry that lists them."""
