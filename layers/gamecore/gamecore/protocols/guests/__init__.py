"""The protocols for players with no account."""
