"""Tools for working on Croupier. They are not in the package."""
