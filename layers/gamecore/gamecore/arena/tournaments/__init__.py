"""Tournaments: what every format shares, and the formats themselves."""
