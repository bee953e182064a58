"""A game's name and betting limit, however a site spells them."""

import re
from typing import Final

from ingest.model import FIXED_LIMIT, NO_LIMIT, POT_LIMIT
from ingest.readers.shared.text_reader import Unsupported

LIMITS: Final = {
    "no limit": NO_LIMIT, "nl": NO_LIMIT, "pot limit": POT_LIMIT, "pl": POT_LIMIT,
    "fixed limit": FIXED_LIMIT, "limit": FIXED_LIMIT, "fl": FIXED_LIMIT,
}  # fmt: skip

# Keys are in lower case, with no spaces or punctuation, and with `8` for any way to say hi-lo.
_GAMES: Final = {
    "holdem": "holdem", "texasholdem": "holdem",
    "shortdeck": "short-deck", "shortdeckholdem": "short-deck", "6holdem": "short-deck",
    "omaha": "omaha", "omaha8": "omaha-hilo",
    "5cardomaha": "5-card-omaha", "omaha5": "5-card-omaha", "omaha5card": "5-card-omaha",
    "5cardomaha8": "5-card-omaha-hilo", "omaha58": "5-card-omaha-hilo",
    "omaha5card8": "5-card-omaha-hilo", "bigo": "5-card-omaha-hilo",
    "6cardomaha": "6-card-omaha", "omaha6": "6-card-omaha", "omaha6card": "6-card-omaha",
    "courchevel": "courchevel", "courchevel8": "courchevel-hilo",
    "stud": "stud", "7stud": "stud", "7cardstud": "stud", "sevencardstud": "stud",
    "stud8": "stud-hilo", "7stud8": "stud-hilo", "7cardstud8": "stud-hilo",
    "sevencardstud8": "stud-hilo", "razz": "razz",
    "5carddraw": "five-card-draw", "fivecarddraw": "five-card-draw", "badugi": "badugi",
    "27singledraw": "2-7-single-draw", "27tripledraw": "2-7-triple-draw",
    "lowball27": "2-7-triple-draw",
}  # fmt: skip
_PUNCTUATION: Final = re.compile(r"[\W_]")
_SPLIT: Final = re.compile(r"(?:hilow?|hl|highlow)$")


def game_titled(title: str) -> str:
    """The table log's name for a game; Unsupported if it has none."""
    key = _SPLIT.sub("8", _PUNCTUATION.sub("", title.lower()))
    game = _GAMES.get(key.removesuffix("high").removesuffix("hi"))
    if game is None:
        raise Unsupported(f"{title[:60]} is not a game that is audited")
    return game
