"""Cards as small integers: rank * 4 + suit, so 2c is 0, As is 51, and order is bring-in order."""

from collections.abc import Iterable
from typing import Final

Cards = tuple[int, ...]

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"
ACE: Final = 12
UNKNOWN: Final = -1

_NAMES: Final = tuple(rank + suit for rank in RANKS for suit in SUITS)


def _spellings() -> dict[str, int]:
    spellings = {"??": UNKNOWN}
    for card, name in enumerate(_NAMES):
        for rank in ("T", "t", "10") if name[0] == "T" else (name[0], name[0].lower()):
            spellings[rank + name[1]] = spellings[rank + name[1].upper()] = card
    return spellings


_SPELLINGS: Final = _spellings()
_ASCII: Final = 128


def _by_codes() -> list[Cards]:
    cards: list[Cards] = [()] * (_ASCII * _ASCII)
    for spelling, card in _SPELLINGS.items():
        if len(spelling) == 2:
            cards[ord(spelling[0]) * _ASCII + ord(spelling[1])] = (card,)
    return cards


_BY_CODES: Final = _by_codes()


def spelt(rank: int, suit: int) -> Cards:
    """The one card whose two characters have these codes, or none. It makes no new object."""
    return _BY_CODES[rank * _ASCII + suit] if rank < _ASCII and suit < _ASCII else ()


def parse_card(text: str) -> int:
    """Read `As`, `10d` or `??` in any letter case; anything else is a ValueError."""
    card = _SPELLINGS.get(text)
    if card is None:
        raise ValueError(f"{text[:20]!r} is not a card")
    return card


def parse_cards(text: str) -> Cards:
    """Read cards separated by white space."""
    return tuple([parse_card(word) for word in text.split()])


def card_text(card: int) -> str:
    return "??" if card < 0 else _NAMES[card]


def cards_text(cards: Iterable[int]) -> str:
    return " ".join([card_text(card) for card in cards])
