"""A supervised process that calls functions. It knows nothing of extractors."""
