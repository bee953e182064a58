"""The query behind the statistics."""

from typing import Any, Final

from audit.facts.statistics import STATISTICS
from poker.games import GAMES
from warehouse.counts import COUNTS, MONEY
from warehouse.database import Connection
from warehouse.filters import About, Filters
from warehouse.remembered import remembered
from warehouse.sql import Where, bind
from warehouse.stats.summaries import TOTALS, added
from warehouse.stats.survey import survey

Sums = dict[str, Any]

KEY: Final = ("site", "player", "game", "currency")

_KEY: Final = ", ".join(KEY)
_PART: Final = ("position", "door", "unit_kind")
_PART_COUNTS: Final = {
    count.name: None
    for statistic in STATISTICS
    if statistic.by
    for game in GAMES.values()
    for rate in statistic.rates(game).values()
    for count in rate.did + rate.could
}
_PART_COLUMNS: Final = (*_PART, "hands", "net", "units", "squares", *_PART_COUNTS)
_WHOLE: Final = ("hands", *MONEY, *COUNTS)

_SUMS: Final = f"""
SELECT {_KEY}, {added([*_WHOLE, "trips_expected"])},
    (site, player) NOT IN (SELECT (site, player) FROM derived_players WHERE NOT is_person AND ?)
        AS is_person,
    list(struct_pack({", ".join(f'"{name}"' for name in _PART_COLUMNS)})
        ORDER BY {", ".join(_PART)}) AS parts
FROM (
    SELECT {_KEY}, {", ".join(_PART)}, {added([*_WHOLE, "units", "squares"])},
        sum(trips_staked::HUGEINT * trips_edge) AS trips_expected
    FROM ? GROUP BY ALL
)
GROUP BY {_KEY} ORDER BY {_KEY}
"""


def key_of(row: Any) -> tuple[str, str, str, str]:
    """What tells one row of statistics from another, and orders them."""
    return row["site"], row["player"], row["game"], row["currency"]


def sums(connection: Connection, wanted: Filters, who: Where) -> list[Sums]:
    """A row for each KEY. Its `parts` split it by position, door card and unit."""
    totals = survey(connection, wanted, who).rows(TOTALS)
    return remembered(connection, *bind(_SUMS, wanted.where(About.PLAYER) & who, totals))
