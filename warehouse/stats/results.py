"""What the statistics queries return: typed, and already JSON, so every caller shows the same.

Money is a decimal string, and a time is RFC 3339 in UTC.
"""

from datetime import datetime
from typing import NotRequired

from typing_extensions import TypedDict  # Pydantic needs this one before Python 3.12


class Rate(TypedDict):
    count: int
    opportunities: int


class WinRate(TypedDict):
    """Units won in 100 hands, with its 95% interval."""

    hands: int
    per_100: float
    low: float | None
    high: float | None


class Spot(TypedDict):
    """One of Ultimate Hold'em's four bets."""

    staked: str
    net: str
    expected: str


class Part(TypedDict):
    """A player's hands from one position, or with one door card."""

    hands: int
    net: str
    win_rate: dict[str, WinRate]
    vpip: Rate
    pfr: NotRequired[Rate]
    three_bet: NotRequired[Rate]
    bring_in: NotRequired[Rate]
    complete: NotRequired[Rate]
    steal: NotRequired[Rate]
    steal_defence: NotRequired[Rate]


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
    vpip: NotRequired[Rate]
    pfr: NotRequired[Rate]
    three_bet: NotRequired[Rate]
    steal: NotRequired[Rate]
    steal_defence: NotRequired[Rate]
    bring_in: NotRequired[Rate]
    complete: NotRequired[Rate]
    double_bet: NotRequired[Rate]
    blind_open: NotRequired[Rate]
    blind_join: NotRequired[Rate]
    aggression_factor: NotRequired[Rate]
    aggression_frequency: NotRequired[Rate]
    check_raise: NotRequired[Rate]
    continuation: NotRequired[dict[str, Rate]]
    went_to_showdown: NotRequired[Rate]
    won_at_showdown: NotRequired[Rate]
    scoop: NotRequired[Rate]
    high_only: NotRequired[Rate]
    low_only: NotRequired[Rate]
    cards_drawn: NotRequired[dict[str, dict[str, Rate]]]
    play: NotRequired[dict[str, Rate]]
    fold: NotRequired[Rate]
    mistakes: NotRequired[Rate]
    bets: NotRequired[dict[str, Spot]]
    by_position: NotRequired[dict[str, Part]]
    by_door_card: NotRequired[dict[str, Part]]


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


def moment_text(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds") + "Z"


def optional_moment(moment: datetime | None) -> str | None:
    return moment_text(moment) if moment else None
