"""iPoker's <game> elements. The files are often not well-formed, so no parser frames them."""

import re
from typing import Final

_PLAY: Final = re.compile(r"<(?:action|round|players?|cards|game)\b")
_OPENINGS: Final = ("<?xml", "<session", "<root")
_MAX_HEADER: Final = 20_000


def game_end(text: str, start: int, limit: int) -> int:
    """Where the game at `start` closes, or `limit` if it is cut off."""
    close = text.find("</game>", start, limit)
    return limit if close < 0 else close + len("</game>")


def session_header(gap: str) -> str:
    """The last <session> tag and its <general> element in the text between games, if any."""
    game_type = gap.rfind("<gametype")
    if game_type < 0:
        return ""
    start = gap.rfind("<session", 0, game_type)
    if start < 0:
        start = max(gap.rfind("<general", 0, game_type), 0)
    end = gap.find("</general>", game_type)
    return gap[start : len(gap) if end < 0 else end + len("</general>")][:_MAX_HEADER]


def holds_play(gap: str) -> bool:
    return _PLAY.search(gap) is not None


def outside_markup(gap: str) -> str:
    """What comes before the first tag and after the last, such as a mail's banner."""
    first = gap.find("<")
    return gap if first < 0 else gap[:first] + gap[max(gap.rfind(">") + 1, first) :]


def with_session(text: str, floor: int, game: int) -> int:
    """Move a game's start up over its session's header, if it has one just above."""
    floor = max(floor, game - _MAX_HEADER, text.rfind("</game>", floor, game))
    openings = [text.find(opening, floor, game) for opening in _OPENINGS]
    return min([at for at in openings if at >= 0], default=game)
