"""Lists of cards as sites print them."""

from typing import Final

from ingest.cards import UNKNOWN, Cards, parse_card, spelt

_HIDDEN: Final = frozenset(["X", "x", "XX", "xx", "Xx", "?", "##", "**", "--"])
_MAX_GROUPS: Final = 20
_SPACE: Final = 32
_LONGEST_USUAL: Final = 20


def card_list(text: str) -> Cards:
    """Read `Ah Kd`, `Ah, 10d`, `AhKd` or `X X Ah`; anything else is a ValueError."""
    if len(text) % 3 != 2 or len(text) > _LONGEST_USUAL:
        return _in_any_form(text)
    cards: Cards = ()
    for at in range(0, len(text), 3):
        card = spelt(ord(text[at]), ord(text[at + 1]))
        if not card or (at and ord(text[at - 1]) != _SPACE):
            return _in_any_form(text)
        cards += card
    return cards


def _in_any_form(text: str) -> Cards:
    found: list[int] = []
    for word in text.replace(",", " ").split():
        if word in _HIDDEN:
            found.append(UNKNOWN)
        elif len(word) < 4:
            found.append(parse_card(word))
        else:
            run = word.replace("10", "T")
            found.extend([parse_card(run[at : at + 2]) for at in range(0, len(run), 2)])
    return tuple(found)


def bracketed(text: str, start: int = 0) -> list[Cards]:
    """The `[...]` groups that follow one another from the first one at or after `start`."""
    groups: list[Cards] = []
    opening = text.find("[", start)
    while opening >= 0:
        if len(groups) > _MAX_GROUPS:
            raise ValueError("there are more lists of cards than any game deals")
        closing = text.find("]", opening)
        if closing < 0:
            raise ValueError("a list of cards is not closed")
        groups.append(card_list(text[opening + 1 : closing]))
        opening = text.find("[", closing, closing + 3)
    return groups


def joined(groups: list[Cards]) -> Cards:
    cards: Cards = ()
    for group in groups:
        cards += group
    return cards


def known(cards: Cards) -> Cards:
    for card in cards:
        if card == UNKNOWN:
            return tuple([card for card in cards if card != UNKNOWN])
    return cards
