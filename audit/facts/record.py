"""What statistics need to know about one seat in one hand, as a handful of integers.

These numbers are stored, so a bit or code keeps its meaning for good. Add; never renumber.
"""

from typing import Final

from librt.strings import BytesWriter, write_i64_le
from mypy_extensions import mypyc_attr

# The columns in whose bits the statistics keep their counts. When they are full, add another.
PACKED: Final = {"chances": "INTEGER", "taken": "INTEGER", "tallies": "BIGINT"}
CHANCES: Final = 0  # its place among them
TAKEN: Final = 1
# Two bits of `taken` that belong to no statistic.
DEALT_IN: Final = 1 << 0
ALL_IN: Final = 1 << 1  # his all-in net rests on his equity
# And one of `chances`.
UNSEEN: Final = 1 << 1  # that equity rests on cards of another's that the table never saw

# `position`, in games with a button, as an index into POSITIONS.
NO_POSITION: Final = 0
EARLY: Final = 1
MIDDLE: Final = 2
CUTOFF: Final = 3
BUTTON: Final = 4
IN_SMALL_BLIND: Final = 5
IN_BIG_BLIND: Final = 6
POSITIONS: Final = ("", "early", "middle", "cutoff", "button", "small_blind", "big_blind")

NO_DOOR: Final = -1

# `unit_kind`, as an index into UNITS.
NO_UNIT: Final = 0
BIG_BETS: Final = 1
BIG_BLINDS: Final = 2
ANTES: Final = 3
UNITS: Final = ("", "big_bets", "big_blinds", "antes")

SPOTS: Final = ("ante", "blind", "play", "trips")

_COMMON: Final = (
    ("position", "TINYINT"),
    ("door", "TINYINT"),
    ("unit_kind", "TINYINT"),
    ("unit", "BIGINT"),
    ("rake_share", "BIGINT"),
    ("all_in_net", "BIGINT"),
    ("moves", "BIGINT"),
    ("starting", "SMALLINT"),
)
_ULTIMATE: Final = (
    ("ante_staked", "BIGINT"),
    ("ante_net", "BIGINT"),
    ("blind_staked", "BIGINT"),
    ("blind_net", "BIGINT"),
    ("play_staked", "BIGINT"),
    ("play_net", "BIGINT"),
    ("trips_staked", "BIGINT"),
    ("trips_net", "BIGINT"),
    ("trips_edge", "BIGINT"),  # what a Trips stake expects to win, in billionths of itself
)
# Name and SQL type of each stored column. None is ever null; money is in `ingest.money` units.
COLUMNS: Final[tuple[tuple[str, str], ...]] = (*PACKED.items(), *_COMMON, *_ULTIMATE)
BILLION: Final = 1_000_000_000
_NO_SPOTS: Final = bytes(8 * len(_ULTIMATE))


@mypyc_attr(acyclic=True)
class SeatFacts:
    """A new one describes a seat that was not dealt in."""

    def __init__(self) -> None:
        self.packed = [0] * len(PACKED)
        self.position = NO_POSITION
        self.door = NO_DOOR  # the rank of his first up-card: 0 for a two, 12 for an ace
        self.unit_kind = NO_UNIT
        self.unit = 0  # the money in one unit of his win rate, at this hand's stakes
        self.rake_share = 0
        self.all_in_net = 0
        self.moves = 0  # see moves.py
        self.starting = 0  # see starting.py
        self.spots: list[int] | None = None  # Ultimate Hold'em's columns, in their order

    def write(self, cells: BytesWriter) -> None:
        """Eight bytes for each of COLUMNS, in that order."""
        for packed in self.packed:
            write_i64_le(cells, packed)
        write_i64_le(cells, self.position)
        write_i64_le(cells, self.door)
        write_i64_le(cells, self.unit_kind)
        write_i64_le(cells, self.unit)
        write_i64_le(cells, self.rake_share)
        write_i64_le(cells, self.all_in_net)
        write_i64_le(cells, self.moves)
        write_i64_le(cells, self.starting)
        if self.spots is None:
            cells.write(_NO_SPOTS)
        else:
            for amount in self.spots:
                write_i64_le(cells, amount)
