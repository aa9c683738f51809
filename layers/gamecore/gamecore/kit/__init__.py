"""All that a game's package may import."""
