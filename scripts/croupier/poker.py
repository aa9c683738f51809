"""Poker hands and their equity, by the evaluator that settles the arena's showdowns."""

from gamecore.games.holdem.poker import equity, hand_name, hand_rank

__all__ = ["equity", "hand_name", "hand_rank"]
