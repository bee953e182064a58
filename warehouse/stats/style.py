"""How a player plays, in a few rates and two words."""

from collections.abc import Sequence
from typing import Final

from typing_extensions import TypedDict

from audit.facts.record import IN_BIG_BLIND
from audit.facts.statistics import RATES
from audit.facts.statistics.stud import BRING_IN
from poker.games import GAMES
from warehouse.database import Connection
from warehouse.filters import Filters
from warehouse.remembered import remembered
from warehouse.sql import bind
from warehouse.stats.counted import Name, among
from warehouse.stats.results import Rate
from warehouse.stats.summaries import TOTALS, added
from warehouse.stats.sums import Sums
from warehouse.stats.survey import survey

SHOWN: Final = ("vpip", "pfr", "three_bet", "aggression_frequency", "went_to_showdown")
FEWEST_HANDS: Final = 30

_RATES: Final = {key: RATES["holdem"][key] for key in SHOWN}  # alike in every game with a pot
_COUNTS: Final = {count.name: None for rate in _RATES.values() for count in rate.did + rate.could}
_SUMS: Final = f"""
SELECT site, player, game, {added(["hands", *_COUNTS])},
    sum(if(position = {IN_BIG_BLIND}, hands, {BRING_IN.did[0].name})) AS forced
FROM ? GROUP BY site, player, game ORDER BY hands, game
"""


class Style(TypedDict):
    game: str
    hands: int
    label: str | None  # such as `tight-aggressive`; null with too few hands
    rates: dict[str, Rate]


def styles(connection: Connection, names: Sequence[Name]) -> dict[Name, Style]:
    """In the game with a pot that each has played most."""
    totals = survey(connection, Filters(), among(names)).rows(TOTALS)
    rows = remembered(connection, *bind(_SUMS, totals))
    return {
        (row["site"], row["player"]): _style(row) for row in rows if "vpip" in RATES[row["game"]]
    }


def _style(row: Sums) -> Style:
    rates = {
        key: Rate(
            count=sum(row[count.name] for count in rate.did),
            opportunities=sum(row[count.name] for count in rate.could),
        )
        for key, rate in _RATES.items()
    }
    label = None
    played, chances = rates["vpip"]["count"], rates["vpip"]["opportunities"]
    if chances >= FEWEST_HANDS and not GAMES[row["game"]].blind_round:
        # The fewer the players, the oftener he is the big blind or bring-in, and has to play.
        usual = 0.08 + 1.25 * row["forced"] / row["hands"]
        loose = played / chances > usual
        aggressive = played > 0 and 2 * rates["pfr"]["count"] >= played
        label = f"{'loose' if loose else 'tight'}-{'aggressive' if aggressive else 'passive'}"
    return Style(game=row["game"], hands=row["hands"], label=label, rates=rates)
