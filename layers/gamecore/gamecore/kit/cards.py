"""Playing cards: a rank and a suit, as in "JC"."""

RANKS = "23456789TJQKA"
SUITS = "CDHS"
PACK = tuple(rank + suit for rank in RANKS for suit in SUITS)
FACE_DOWN = "XX"

Cards = tuple[str, ...]
