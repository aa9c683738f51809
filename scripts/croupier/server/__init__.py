"""The local server: the same handlers on one machine, with SQLite for a store."""
