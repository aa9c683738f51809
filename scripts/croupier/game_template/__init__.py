"""The package that `croupier new-game` writes."""
