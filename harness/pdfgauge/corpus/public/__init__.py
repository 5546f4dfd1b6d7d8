"""Public benchmarks, read in the layout in which they are downloaded."""
