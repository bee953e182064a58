"""The two ways in which seats are added up.

An import stores them for each batch's regulars, and a query runs the same SQL over other seats.
"""

from collections.abc import Iterable
from typing import Final, NamedTuple

from audit.facts import record
from warehouse.stats.counted import HANDS

GAP_SECONDS: Final = 30 * 60  # a longer break ends a session
MOST_CARDS_DRAWN: Final = 5
SITTING_HANDS: Final = 250  # about where a sitting is cut, so that a graph keeps its detail

SPOT_MONEY: Final = [f"{spot}_{part}" for spot in record.SPOTS for part in ("staked", "net")]
MONEY: Final = ("net", "rake_share", "all_in_net", *SPOT_MONEY)

# Each gives two sums: NAME for the count, and NAME_chances.
_BITS: Final = {
    "vpip": record.VPIP,
    "pfr": record.PFR,
    "three_bet": record.THREE_BET,
    "steal": record.STEAL,
    "steal_defence": record.STEAL_DEFENCE,
    "bring_in": record.BRING_IN,
    "complete": record.COMPLETE,
    "blind_open": record.BLIND_OPEN,
    "blind_join": record.BLIND_JOIN,
    "went_to_showdown": record.SHOWDOWN,
    "won_at_showdown": record.WON_AT_SHOWDOWN,
    "scoop": record.SCOOP,
    "high_only": record.HIGH_ONLY,
    "low_only": record.LOW_ONLY,
    "play_preflop": record.PLAY_PREFLOP,
    "play_flop": record.PLAY_FLOP,
    "play_river": record.PLAY_RIVER,
    "fold": record.GAVE_UP,
    **{f"continuation_{n}": record.CONTINUATION << n for n in range(record.LATER_ROUNDS)},
}


class Summary(NamedTuple):
    """Made in two stages. An import does the first on its frames, where it costs less."""

    table: str
    lumps: str  # like seats added up, from `{seats}`
    rows: str  # the table's rows, from `{lumps}`
    has_tables: bool = True

    def of(self, seats: str) -> str:
        return self.rows.format(lumps=f"({self.lumps.format(seats=seats)})")


def _bit(column: str, bit: int) -> str:
    return f"({column} & {bit} <> 0)::INTEGER"


def _field(field: tuple[int, int]) -> str:
    shift, width = field
    return f"((tallies >> {shift}) & {(1 << width) - 1})"


def _per_seat() -> dict[str, str]:
    """What one seat adds to each count."""
    bets, calls = _field(record.LATER_BETS), _field(record.LATER_CALLS)
    counts = {
        "all_in_hands": _bit("taken", record.ALL_IN),
        "aggression_factor": bets,
        "aggression_factor_chances": calls,
        "aggression_frequency": bets,
        "aggression_frequency_chances": f"({bets} + {calls} + {_field(record.LATER_FOLDS)})",
        "check_raise": _field(record.CHECK_RAISES),
        "check_raise_chances": _field(record.CHECK_RAISE_CHANCES),
        "double_bet": _field(record.DOUBLE_BETS),
        "double_bet_chances": _field(record.DOUBLE_BET_CHANCES),
        "mistakes": _field(record.MISTAKES),
        "mistakes_chances": _field(record.KNOWN_DECISIONS),
    }
    for name, bit in _BITS.items():
        counts[name] = _bit("taken", bit)
        counts[f"{name}_chances"] = _bit("chances", bit)
    for draw, field in enumerate(record.DRAWS, 1):
        for cards in range(MOST_CARDS_DRAWN + 1):
            counts[f"draw_{draw}_{cards}"] = f"({_field(field)} = {cards + 1})::INTEGER"
    return counts


def added(names: Iterable[str]) -> str:
    """Each column's sum, under its own name. One expression is parsed far faster than ninety."""
    return f"sum(COLUMNS({list(names)}))"


COUNTS: Final = _per_seat()
_COUNTED: Final = ", ".join(f'sum({one} * hands) AS "{name}"' for name, one in COUNTS.items())
PART: Final = (
    "site", "player", "game", "currency", "stakes", "position", "door", "unit_kind", "trips_edge",
)  # fmt: skip
PLACE: Final = ("site", "player", "currency", "game", "stakes", "table_name")
_PART: Final = ", ".join(PART)
_PLACE: Final = ", ".join(PLACE)

# Seats with the same facts are counted before their bits are read.
TOTALS: Final = Summary(
    "derived_totals",
    f"""
    SELECT {_PART}, chances, taken, tallies, min(started_at) AS started_at, {HANDS} AS hands,
        {added(MONEY)}, sum(won) AS units, sum(won * won) AS squares
    FROM (SELECT *, net / greatest(unit, 1) AS won FROM {{seats}})
    GROUP BY {_PART}, chances, taken, tallies, started_at IS NULL""",
    f"""
    SELECT {_PART}, min(started_at) AS started_at, {added(["hands", *MONEY, "units", "squares"])},
        {_COUNTED}
    FROM {{lumps}} GROUP BY {_PART}, started_at IS NULL""",
    has_tables=False,
)

# A sitting is a player's hands at one table with no break, so it lies within one session. Hands
# within one half hour of the clock cannot be parted by a break, and are added up before the sort.
SITTINGS: Final = Summary(
    "derived_sittings",
    f"""
    SELECT {_PLACE}, min(started_at) AS first, max(started_at) AS last, min(hand_key) AS first_key,
        max(hand_key) AS last_key, {HANDS} AS hands, {added(["net", "all_in_net"])},
        sum(if(taken & {record.SHOWDOWN} <> 0, net, 0)) AS showdown, max(abs(net)) AS swing
    FROM {{seats}}
    GROUP BY {_PLACE}, floor(epoch(started_at) / {GAP_SECONDS}),
        if(started_at IS NULL, hand_key // {SITTING_HANDS}, 0)""",
    f"""
    WITH breaks AS (
        SELECT *, sum(hands) OVER seated - hands AS earlier,
            coalesce(first - lag(last) OVER seated > INTERVAL {GAP_SECONDS} SECONDS, true) AS is_new
        FROM {{lumps}} WINDOW seated AS (PARTITION BY {_PLACE} ORDER BY first, first_key)
    ), numbered AS (
        SELECT *, count(*) FILTER (is_new) OVER seated AS sitting,
            (earlier - max(if(is_new, earlier, 0)) OVER seated) // {SITTING_HANDS} AS piece
        FROM breaks WINDOW seated AS (PARTITION BY {_PLACE} ORDER BY first, first_key)
    )
    SELECT {_PLACE}, min(first) AS started_at, max(last) AS ended_at, min(first_key) AS first_key,
        max(last_key) AS last_key, {added(["hands", "net", "all_in_net", "showdown"])},
        max(swing) AS swing
    FROM numbered GROUP BY {_PLACE}, sitting, piece""",
)
