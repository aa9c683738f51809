"""Handing in a bot, and reading what became of it."""
