"""Bots that teams hand in, and that the arena then runs itself."""
