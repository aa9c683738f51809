"""The rules as a library: `croupier.new_game` and `croupier.imagine`."""
