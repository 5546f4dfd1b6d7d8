"""Unicode facts, clean-up and symptoms of damage."""
