"""Bringing what an older format stored up to date, as it is read. Nothing else knows those formats."""
