"""Whose log it is, where it says `Your hand is` and never names him."""

import re
from typing import Final

from ingest.inference import Inference

OWNER_FROM_CARDS: Final = Inference(
    "owner-from-cards", "the log's owner is taken to be the player who shows the cards dealt to him"
)
OWNER_UNKNOWN: Final = Inference(
    "owner-unknown",
    "the log's owner never shows his cards, so they are taken for nobody's and left out",
    ("shown-cards-differ", "duplicate-card"),
)

_SHOWS: Final = re.compile(r'".{1,100} @ ([\w-]{1,40})" shows a (.{1,40})\.')


def owners_of(hands: list[list[str]]) -> list[str]:
    """From each hand's entries, the ids of those who show the owner's cards more often than not."""
    votes: dict[str, int] = {}
    for entries in hands:
        own: set[str] = set()
        for entry in entries:
            if entry.startswith("Your hand is "):
                own = set(entry.removeprefix("Your hand is ").split(", "))
            elif own and (shows := _SHOWS.fullmatch(entry)) is not None:
                same = own.issuperset(shows[2].split(", "))
                votes[shows[1]] = votes.get(shows[1], 0) + (1 if same else -1)
    return sorted([player for player, count in votes.items() if count > 0])
