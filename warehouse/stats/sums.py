"""The query behind the statistics. Seats with the same facts are counted before bits are read."""

from collections.abc import Iterable
from typing import Any, Final

from audit.facts import record
from warehouse.database import Connection, records
from warehouse.stats.filters import HANDS, StatsFilter, Who

Sums = dict[str, Any]

KEY: Final = ("site", "player", "game", "currency")
MOST_CARDS_DRAWN: Final = 5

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
_PART_RATES: Final = ("vpip", "pfr", "three_bet", "steal", "steal_defence", "bring_in", "complete")
_PART_TOTALS: Final = ("hands", "net", "units", "squares")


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


_PER_SEAT: Final = _per_seat()


def _counts(names: Iterable[str]) -> str:
    return ", ".join(f'sum({_PER_SEAT[name]} * hands)::BIGINT AS "{name}"' for name in names)


def _totals(names: Iterable[str]) -> str:
    return ", ".join(f"sum({name}) AS {name}" for name in names)


_KEY: Final = ", ".join(KEY)
_PART_COUNTS: Final = [name + end for name in _PART_RATES for end in ("", "_chances")]
_PART_COLUMNS: Final = ("position", "door", "unit_kind", *_PART_TOTALS, *_PART_COUNTS)

_SUMS: Final = f"""
WITH alike AS MATERIALIZED (
    SELECT {_KEY}, position, door, unit_kind, chances, taken, tallies,
        {HANDS} AS hands, {_totals(["net", "rake_share", "all_in_net"])},
        sum(won) AS units, sum(won * won) AS squares
    FROM (SELECT *, net / greatest(unit, 1) AS won FROM seat_facts WHERE {{where}})
    GROUP BY ALL
), wholes AS (
    SELECT {_KEY}, {_totals(["hands", "net", "rake_share", "all_in_net"])}, {_counts(_PER_SEAT)}
    FROM alike GROUP BY ALL
), parts AS (
    SELECT {_KEY}, position, door, unit_kind, {_totals(_PART_TOTALS)}, {_counts(_PART_COUNTS)}
    FROM alike GROUP BY ALL
), listed AS (
    SELECT {_KEY}, list(struct_pack({", ".join(f'"{name}"' for name in _PART_COLUMNS)})
        ORDER BY position, door, unit_kind) AS parts
    FROM parts GROUP BY ALL
)
SELECT * FROM wholes JOIN listed USING ({_KEY}) ORDER BY {_KEY}
"""

_SPOT_COLUMNS: Final = [f"{spot}_{part}" for spot in record.SPOTS for part in ("staked", "net")]
_SPOT_SUMS: Final = f"""
SELECT {_KEY}, {_totals(_SPOT_COLUMNS)}, sum(trips_staked::HUGEINT * trips_edge) AS trips_expected
FROM seat_facts WHERE game = 'ultimate-holdem' AND {{where}}
GROUP BY ALL
"""


def key_of(row: Any) -> tuple[str, str, str, str]:
    """What tells one row of statistics from another, and orders them."""
    return row["site"], row["player"], row["game"], row["currency"]


def sums(connection: Connection, wanted: StatsFilter, who: Who) -> list[Sums]:
    """A row for each KEY. Its `parts` split it by position, door card and unit."""
    where, parameters = f"{wanted.sql()} AND {who.sql}", wanted.parameters() | who.parameters
    rows = records(connection, _SUMS.format(where=where), parameters)
    ultimate = {key_of(row): row for row in rows if row["game"] == "ultimate-holdem"}
    if ultimate:
        for spots in records(connection, _SPOT_SUMS.format(where=where), parameters):
            ultimate[key_of(spots)].update(spots)
    return rows
