"""A game's name and betting limit, however a site spells them."""

import re
from typing import Final

from ingest.model import FIXED_LIMIT, NO_LIMIT, POT_LIMIT
from ingest.readers.shared.text_reader import Unsupported
from poker.games import GAMES

LIMITS: Final = {
    "no limit": NO_LIMIT, "nl": NO_LIMIT, "pot limit": POT_LIMIT, "pl": POT_LIMIT,
    "fixed limit": FIXED_LIMIT, "limit": FIXED_LIMIT, "fl": FIXED_LIMIT,
}  # fmt: skip

_PUNCTUATION: Final = re.compile(r"[\W_]")
_SPLIT: Final = re.compile(r"(?:hilow?|hl|highlow)$")


def _key(title: str) -> str:
    """In lower case, with no spaces or punctuation, and with `8` for any way to say hi-lo."""
    key = _SPLIT.sub("8", _PUNCTUATION.sub("", title.lower()))
    return key.removesuffix("high").removesuffix("hi")


_GAMES: Final = {_key(title): game.name for game in GAMES.values() for title in game.site_titles}


def game_titled(title: str) -> str:
    """The table log's name for a game; Unsupported if it has none."""
    game = _GAMES.get(_key(title))
    if game is None:
        raise Unsupported(f"{title[:60]} is not a game that is audited")
    return game
