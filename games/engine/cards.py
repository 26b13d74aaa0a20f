"""Playing cards, written rank then suit: `6S`, `TH`, `AC`."""

SUITS = "SHDC"
RANKS_36 = "6789TJQKA"
RANKS_52 = "A23456789TJQK"
DECK_36 = tuple(rank + suit for suit in SUITS for rank in RANKS_36)
DECK_52 = tuple(rank + suit for suit in SUITS for rank in RANKS_52)


def is_red(card: str) -> bool:
    return card[1] in "HD"
