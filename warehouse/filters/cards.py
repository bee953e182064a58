"""Searching a seat's cards: starting hands as players write them, or any cards that he held."""

import re
from collections import Counter
from itertools import permutations
from typing import Final

from ingest.cards import RANKS
from warehouse.sql import Where

MOST_CARDS: Final = 7
_SUITS: Final = "cdhs"

_RANK: Final = f"[{RANKS}]"
_STARTING: Final = re.compile(rf"({_RANK}{{2,3}})([SO]?)(?:(\+)|-({_RANK}{{2}})\2)?")
_CARD: Final = re.compile(rf"({_RANK})([CDHS]?)")

# In stud, the first three cards. The last down-card, which came on seventh street, is cut off.
_DEALT_FIRST: Final = """CASE WHEN up_cards = '' THEN cards
    ELSE left(cards, length('As Kd')) || left(up_cards, length('As')) END"""


def checked(text: str) -> str:
    holding(text)
    return text


def holding(text: str) -> Where:
    """`AA`, `AKs`, `TT+, AQo` are starting hands. `As Kd` and `Q Q` may have come at any time."""
    text = text.upper().replace("10", "T")
    starts = [_STARTING.fullmatch(part.strip()) for part in text.split(",")]
    if not all(starts):
        return _held("".join(text.replace(",", " ").split()))
    ways = {
        ".*".join(order)
        for start in filter(None, starts)
        for ranks in _range(start[1], start[3], start[4])
        for cards in _suited(ranks, start[2])
        for order in permutations(cards)
    }
    return Where().add(f"regexp_matches({_DEALT_FIRST}, ?)", "|".join(sorted(ways)))


def _range(ranks: str, and_better: str | None, to: str | None) -> list[str]:
    """`TT+` and `77-99` are pairs. In `ATs+` and `A2s-A5s` only the kicker changes."""
    if not (and_better or to):
        return [ranks]
    low, high, *third = sorted(map(RANKS.index, ranks))
    best = (len(RANKS) - 1,) * 2 if low == high else (high - 1, high)
    last_low, last_high = sorted(map(RANKS.index, to)) if to else best
    alike = last_low == last_high if low == high else last_low < last_high == high
    if third or not alike:
        raise ValueError("write a range of pairs or of kickers, such as TT+, 77-99 or A2s-A5s")
    span = RANKS[min(low, last_low) : max(low, last_low) + 1]
    return [rank + (rank if low == high else RANKS[high]) for rank in span]


def _suited(ranks: str, suits: str) -> list[list[str]]:
    """The ways to hold these ranks, with a pattern for each card."""
    if suits == "S":
        if len(set(ranks)) < len(ranks):
            raise ValueError("a pair cannot be suited; for one card's suit, write such as As A")
        return [[rank + suit for rank in ranks] for suit in _SUITS]
    if suits == "O":  # not all of one suit
        return [
            [f"{first}{suit}", f"{second}[^{suit}]", *rest]
            for first, second, *rest in permutations(ranks)
            for suit in _SUITS
        ]
    return [list(ranks)]


def _held(packed: str) -> Where:
    cards = [rank + suit.lower() for rank, suit in _CARD.findall(packed)]
    if not 0 < len(cards) <= MOST_CARDS or _CARD.sub("", packed):
        raise ValueError(
            f"write a starting hand such as AA, AKs, QJo or TT+, or up to {MOST_CARDS} cards"
            " such as As Kd"
        )
    seat = Where()
    for card in cards:
        seat.add("contains(cards, ?) OR contains(up_cards, ?)", card, card)
    for rank, count in Counter(card[0] for card in cards).items():
        if count > 1:
            held = "(CASE WHEN up_cards = '' THEN cards ELSE cards || up_cards END)"
            seat.add(f"{held} LIKE ?", f"%{rank}" * count + "%")
    return seat
