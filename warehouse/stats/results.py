"""What the statistics queries return: typed, and already JSON, so every caller shows the same.

Money is a decimal string, and a time is RFC 3339, in UTC unless a zone is asked for.
"""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict  # Pydantic needs this one before Python 3.12

from audit.facts.statistic import Statistic
from audit.facts.statistics import STATISTICS
from poker.games import GAMES
from warehouse.days import Calendar


class Rate(TypedDict):
    count: int
    opportunities: int


class WinRate(TypedDict):
    """Units won in 100 hands, with its 95% interval."""

    hands: int
    per_100: float
    low: float | None
    high: float | None


class Results(TypedDict):
    hands: int
    net: str
    win_rate: dict[str, WinRate]


class Group(Results):
    """Some of the hands asked about."""

    label: str
    currency: str
    filters: dict[str, str]  # those to add, for a list of just these hands


class Spot(TypedDict):
    """One of Ultimate Hold'em's four bets."""

    staked: str
    net: str
    expected: str


def _with_rates(statistics: Iterable[Statistic]) -> Callable[[type], type]:
    """Gives a TypedDict a key for each statistic, so that the API describes and returns it."""
    keys: dict[str, Any] = {}
    for one in statistics:
        kind: Any = Rate
        for _ in range(max(key.count(".") for game in GAMES.values() for key in one.rates(game))):
            kind = dict[str, kind]
        keys[one.key] = NotRequired[kind]

    def extended(plain: type) -> type:
        made: type = cast(Any, TypedDict)(plain.__name__, plain.__annotations__ | keys)
        made.__doc__ = plain.__doc__
        return made

    return extended


@_with_rates(one for one in STATISTICS if one.by)
class Part(TypedDict):
    """A player's hands from one position, or with one door card."""

    hands: int
    net: str
    win_rate: dict[str, WinRate]


@_with_rates(STATISTICS)
class PlayerStats(TypedDict):
    """One player in one game and currency at one site. Keys foreign to the game are left out."""

    site: str
    player: str
    game: str
    currency: str
    hands: int
    net: str
    win_rate: dict[str, WinRate]
    rake_share: NotRequired[str]
    all_in_net: NotRequired[str]
    all_in_hands: NotRequired[int]
    bets: NotRequired[dict[str, Spot]]
    by_position: NotRequired[dict[str, Part]]
    by_door_card: NotRequired[dict[str, Part]]
    is_person: bool


class Session(TypedDict):
    site: str
    player: str
    currency: str
    started_at: str
    ended_at: str  # when the last hand began
    minutes: int
    hands: int
    net: str
    all_in_net: str
    games: list[str]
    tables: int


class Player(TypedDict):
    site: str
    player: str
    hands: int
    hero_hands: int  # hands from his own history
    first_at: str | None
    last_at: str | None
    is_person: bool  # false for a position or an alias, which many people bear in turn


class Point(TypedDict):
    """The running totals after so many hands."""

    hands: int
    at: str | None
    net: str
    showdown: str
    non_showdown: str
    all_in_net: str


class Winnings(TypedDict):
    site: str
    player: str
    currency: str
    points: list[Point]


class BigPot(TypedDict):
    site: str
    hand_id: str
    game: str
    started_at: str | None
    table: str
    stakes: str
    currency: str
    cards: str
    up_cards: str
    board: str
    pot: str
    net: str


def moment_text(moment: datetime, zone: str | None = None) -> str:
    if zone and zone != "UTC":
        return Calendar(zone).local(moment).isoformat(timespec="seconds")
    return moment.isoformat(timespec="seconds") + "Z"


def optional_moment(moment: datetime | None) -> str | None:
    return moment_text(moment) if moment else None
