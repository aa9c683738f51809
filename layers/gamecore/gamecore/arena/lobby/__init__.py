"""Styles and offers, up to the start of a game."""
