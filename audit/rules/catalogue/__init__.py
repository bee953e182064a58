"""Every rule, explained. The entries are in the TOML files beside this one, one file a topic."""

from pathlib import Path
from typing import Final, NamedTuple

import tomli

from audit.games import GAMES
from audit.result import ERROR

TOPIC_FILES: Final = ("table", "dealing", "betting", "drawing", "money", "ultimate")


class Rule(NamedTuple):
    id: str
    topic: str
    severity: str  # the default, which a rulebook may change
    games: frozenset[str]
    applies_to: str  # the same, in words
    summary: str
    why: str
    trips: str
    near_miss: str
    settings: tuple[str, ...]
    spans_hands: bool


def _family(*families: str) -> frozenset[str]:
    return frozenset([name for name, game in GAMES.items() if game.family in families])


GAME_GROUPS: Final = {
    "every game": frozenset(GAMES),
    "games with a pot": _family("stud", "draw", "flop"),
    "games with blinds": _family("draw", "flop") - {"blind-draw"},
    "games with burns": _family("stud", "flop", "ultimate", "draw") - {"blind-draw"},
    "stud games": _family("stud"),
    "stud and stud hi-lo": frozenset(name for name, game in GAMES.items() if game.open_pair),
    "draw games": _family("draw"),
    "blind draw": frozenset({"blind-draw"}),
    "Ultimate Hold'em": _family("ultimate"),
    "blind draw and Ultimate Hold'em": _family("ultimate") | {"blind-draw"},
}


def _read() -> dict[str, Rule]:
    rules = {}
    for name in TOPIC_FILES:
        entries = tomli.loads((Path(__file__).parent / f"{name}.toml").read_text("utf-8"))
        topic = entries.pop("topic")
        for rule, entry in entries.items():
            rules[rule] = Rule(
                id=rule,
                topic=topic,
                severity=entry.get("severity", ERROR),
                games=GAME_GROUPS[entry["games"]],
                applies_to=entry["games"],
                summary=entry["summary"],
                why=entry["why"],
                trips=entry["trips"],
                near_miss=entry["near_miss"],
                settings=tuple(entry.get("settings", ())),
                spans_hands=entry.get("spans_hands", False),
            )
    return rules


RULES: Final = _read()
