"""The two ways in which seats are added up.

An import stores them for each batch's regulars, and a query runs the same SQL over other seats.
"""

from collections.abc import Iterable
from typing import Final, NamedTuple

from audit.facts import record
from warehouse.counts import COUNTS, MONEY, SHOWED_DOWN
from warehouse.stats.counted import HANDS

GAP_SECONDS: Final = 30 * 60  # a longer break ends a session
SITTING_HANDS: Final = 250  # about where a sitting is cut, so that a graph keeps its detail


class Summary(NamedTuple):
    table: str
    sql: str  # the table's rows, from `{seats}`
    has_tables: bool = True

    def of(self, seats: str) -> str:
        return self.sql.format(seats=seats)


def added(names: Iterable[str]) -> str:
    """Each column's sum, under its own name. One expression is parsed far faster than ninety."""
    return f"sum(COLUMNS({list(names)}))"


# What `shape.results_of` needs of some seats, if they are grouped by `unit_kind`.
RESULTS: Final = f"""{HANDS} AS hands, sum(net) AS net, sum(net / greatest(unit, 1)) AS units,
    sum((net / greatest(unit, 1)) ^ 2) AS squares"""

_COUNTED: Final = ", ".join(f'sum({one} * hands) AS "{name}"' for name, one in COUNTS.items())
PART: Final = (
    "site", "player", "game", "currency", "stakes", "position", "door", "unit_kind", "trips_edge",
)  # fmt: skip
PLACE: Final = ("site", "player", "currency", "game", "stakes", "table_name")
_PART: Final = ", ".join(PART)
_PLACE: Final = ", ".join(PLACE)
_PACKED: Final = ", ".join(record.PACKED)

# Seats with the same facts are counted before their bits are read.
TOTALS: Final = Summary(
    "derived_totals",
    f"""
    WITH alike AS (
        SELECT {_PART}, {_PACKED}, min(started_at) AS started_at, {HANDS} AS hands,
            {added(MONEY)}, sum(won) AS units, sum(won * won) AS squares
        FROM (SELECT *, net / greatest(unit, 1) AS won FROM {{seats}})
        GROUP BY {_PART}, {_PACKED}, started_at IS NULL
    )
    SELECT {_PART}, min(started_at) AS started_at, {added(["hands", *MONEY, "units", "squares"])},
        {_COUNTED}
    FROM alike GROUP BY {_PART}, started_at IS NULL""",
    has_tables=False,
)

# Hands within one half hour of the clock cannot be parted by a break, so need no sort to be added.
_HALVES: Final = f"""
    SELECT {_PLACE}, min(started_at) AS started_at, max(started_at) AS ended_at,
        min(hand_key) AS first_key, max(hand_key) AS last_key, {HANDS} AS hands,
        {added(["net", "all_in_net"])}, sum(if({SHOWED_DOWN}, net, 0)) AS showdown,
        max(abs(net)) AS swing
    FROM {{seats}}
    GROUP BY {_PLACE}, floor(epoch(started_at) / {GAP_SECONDS}),
        if(started_at IS NULL, hand_key // {SITTING_HANDS}, 0)"""

# A sitting is a player's hands at one table with no break, so it lies within one session.
SITTINGS: Final = Summary(
    "derived_sittings",
    f"""
    WITH breaks AS (
        SELECT *, sum(hands) OVER seated - hands AS earlier,
            coalesce(started_at - lag(ended_at) OVER seated > INTERVAL {GAP_SECONDS} SECONDS, true)
                AS is_new
        FROM ({_HALVES}) WINDOW seated AS (PARTITION BY {_PLACE} ORDER BY started_at, first_key)
    ), numbered AS (
        SELECT *, count(*) FILTER (is_new) OVER seated AS sitting,
            (earlier - max(if(is_new, earlier, 0)) OVER seated) // {SITTING_HANDS} AS piece
        FROM breaks WINDOW seated AS (PARTITION BY {_PLACE} ORDER BY started_at, first_key)
    )
    SELECT {_PLACE}, min(started_at) AS started_at, max(ended_at) AS ended_at,
        min(first_key) AS first_key, max(last_key) AS last_key,
        {added(["hands", "net", "all_in_net", "showdown"])}, max(swing) AS swing
    FROM numbered GROUP BY {_PLACE}, sitting, piece""",
)

# Quicker to make from seats, for a query to which it is all one where a sitting is cut.
PARTS_OF_SITTINGS: Final = SITTINGS._replace(sql=_HALVES)
