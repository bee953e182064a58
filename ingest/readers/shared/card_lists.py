"""Lists of cards as sites print them."""

from typing import Final

from ingest.cards import UNKNOWN, Cards, parse_card

_HIDDEN: Final = frozenset(["X", "x", "XX", "xx", "Xx", "?", "##", "**", "--"])
_CACHE_SIZE: Final = 50_000

_lists: Final[dict[str, Cards]] = {}


def card_list(text: str) -> Cards:
    """Read `Ah Kd`, `Ah, 10d`, `AhKd` or `X X Ah`; anything else is a ValueError."""
    cards = _lists.get(text)
    if cards is None:
        found: list[int] = []
        for word in text.replace(",", " ").split():
            if word in _HIDDEN:
                found.append(UNKNOWN)
            elif len(word) < 4:
                found.append(parse_card(word))
            else:
                run = word.replace("10", "T")
                found.extend([parse_card(run[at : at + 2]) for at in range(0, len(run), 2)])
        cards = tuple(found)
        # Longer lists seldom repeat.
        if len(text) <= 8:
            if len(_lists) >= _CACHE_SIZE:
                _lists.clear()
            _lists[text] = cards
    return cards


def bracketed(text: str, start: int = 0) -> list[Cards]:
    """The `[...]` groups that follow one another from the first one at or after `start`."""
    groups: list[Cards] = []
    opening = text.find("[", start)
    while opening >= 0:
        closing = text.find("]", opening)
        if closing < 0:
            raise ValueError("a list of cards is not closed")
        groups.append(card_list(text[opening + 1 : closing]))
        if text.startswith(" [", closing + 1):
            opening = closing + 2
        else:
            opening = closing + 1 if text.startswith("[", closing + 1) else -1
    return groups


def joined(groups: list[Cards]) -> Cards:
    return groups[0] if len(groups) == 1 else tuple([card for group in groups for card in group])


def known(cards: Cards) -> Cards:
    return tuple([card for card in cards if card != UNKNOWN]) if UNKNOWN in cards else cards
