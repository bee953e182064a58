"""A game's name and betting limit, however a site spells them."""

import re
from functools import lru_cache
from typing import Final

from ingest.model import FIXED_LIMIT, NO_LIMIT, POT_LIMIT
from ingest.readers.shared.text_reader import Unsupported
from poker.games import DRAW_GAMES, GAMES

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


def _pattern(title: str) -> str:
    """A figure at either end must not be part of a sum, as in `$2/$5 Stud` or `Omaha 50`."""
    words = [re.escape(word) for word in re.findall(r"[a-z]+|[\d+]", title.lower())]
    before = r"(?<![\d$€£.,/#:])" if words[0].isdigit() else ""
    after = r"(?![^\W_]|[.,/]\d|.max)" if len(words[-1]) == 1 else ""
    return before + r"[^\w$€£]{0,2}".join(words) + after


_TITLES: Final = {
    _pattern(title): game.name for game in GAMES.values() for title in game.site_titles
}
_HI_LO: Final = re.compile(r"hi(?:gh)?[ /-]?lo|(?:omaha|stud|card)[ _]?(?:hl|h/l|8)")


@lru_cache(maxsize=1024)
def game_within(terms: str) -> str:
    """The game whose title stands among other words, or "". For layouts of flop and stud games."""
    text = terms.lower()
    found = [(re.search(pattern, text), game) for pattern, game in _TITLES.items()]
    # Hold'em is also part of other games' titles, and so comes last. Then the longest wins.
    ranked = [(game != "holdem", len(match[0]), game) for match, game in found if match]
    if not ranked:
        return ""
    game = max(ranked)[2]
    if _HI_LO.search(text):
        game = game.removesuffix("-hilo") + "-hilo"
    if game not in GAMES or "double hold" in text:
        raise Unsupported(f"this game is not one that is audited: {terms.strip()}")
    if game in DRAW_GAMES or GAMES[game].streets[0].board:
        raise Unsupported(f"how this site writes {GAMES[game].title} is not known")
    return game
