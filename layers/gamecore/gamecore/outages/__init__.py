"""When the arena itself was down, kept apart from the store, which may be what failed."""
