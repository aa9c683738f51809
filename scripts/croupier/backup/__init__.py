"""Backing an arena up to one file, and restoring it to either store."""
