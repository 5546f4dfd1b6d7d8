"""Reading order: floating blocks, and putting an output's passages in the truth's order."""
