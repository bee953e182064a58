"""What statistics need to know about one seat in one hand, as a handful of integers.

These numbers are stored, so a bit, field or code keeps its meaning for good. Add; never renumber.
"""

from typing import Final

# Things that happen at most once a hand, as bits of `chances` (he could) and `taken` (he did).
DEALT_IN: Final = 1 << 0  # only in `taken`
ALL_IN: Final = 1 << 1  # only in `taken`: his all-in net rests on his equity
VPIP: Final = 1 << 2
PFR: Final = 1 << 3
THREE_BET: Final = 1 << 4
STEAL: Final = 1 << 5
STEAL_DEFENCE: Final = 1 << 6
SHOWDOWN: Final = 1 << 7
WON_AT_SHOWDOWN: Final = 1 << 8
BRING_IN: Final = 1 << 9
COMPLETE: Final = 1 << 10
SCOOP: Final = 1 << 11
HIGH_ONLY: Final = 1 << 12
LOW_ONLY: Final = 1 << 13
BLIND_OPEN: Final = 1 << 14
BLIND_JOIN: Final = 1 << 15
PLAY_PREFLOP: Final = 1 << 16
PLAY_FLOP: Final = 1 << 17
PLAY_RIVER: Final = 1 << 18
GAVE_UP: Final = 1 << 19  # folded in Ultimate Hold'em
CONTINUATION: Final = 1 << 20  # in the second betting round; each later round takes the next bit
LATER_ROUNDS: Final = 4

# Things that can happen more often, as (shift, width) of a field of `tallies`.
LATER_BETS: Final = (0, 10)  # bets and raises after round one
LATER_CALLS: Final = (10, 10)
LATER_FOLDS: Final = (20, 3)
CHECK_RAISES: Final = (23, 3)
CHECK_RAISE_CHANCES: Final = (26, 3)
DOUBLE_BETS: Final = (29, 4)
DOUBLE_BET_CHANCES: Final = (33, 4)
MISTAKES: Final = (37, 3)
KNOWN_DECISIONS: Final = (40, 3)
DRAWS: Final = ((43, 3), (46, 3), (49, 3))  # one more than the cards he took; 0 for no turn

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
    ("chances", "INTEGER"),
    ("taken", "INTEGER"),
    ("tallies", "BIGINT"),
    ("position", "TINYINT"),
    ("door", "TINYINT"),
    ("unit_kind", "TINYINT"),
    ("unit", "BIGINT"),
    ("rake_share", "BIGINT"),
    ("all_in_net", "BIGINT"),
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
COLUMNS: Final[tuple[tuple[str, str], ...]] = _COMMON + _ULTIMATE
BILLION: Final = 1_000_000_000


class SeatFacts:
    """A new one describes a seat that was not dealt in."""

    def __init__(self) -> None:
        self.chances = 0
        self.taken = 0
        self.tallies = 0
        self.position = NO_POSITION
        self.door = NO_DOOR  # the rank of his first up-card: 0 for a two, 12 for an ace
        self.unit_kind = NO_UNIT
        self.unit = 0  # the money in one unit of his win rate, at this hand's stakes
        self.rake_share = 0
        self.all_in_net = 0
        self.spots: list[int] | None = None  # Ultimate Hold'em's columns, in their order

    def note(self, bit: int, did: bool) -> None:
        """He had this chance, and perhaps took it."""
        self.chances |= bit
        if did:
            self.taken |= bit

    def tally(self, field: tuple[int, int], count: int = 1) -> None:
        """Add to a field. It stops at its top rather than spill into its neighbour."""
        shift, width = field
        room = ((1 << width) - 1) - self.tallied(field)
        self.tallies += min(count, room) << shift

    def tallied(self, field: tuple[int, int]) -> int:
        shift, width = field
        return (self.tallies >> shift) & ((1 << width) - 1)


class FactColumns:
    """Gathers many hands' facts, one row a seat, as the lists that a data frame is built from."""

    def __init__(self) -> None:
        self._seats: list[SeatFacts] = []

    def append(self, facts: SeatFacts) -> None:
        self._seats.append(facts)

    def extend(self, facts: list[SeatFacts]) -> None:
        self._seats.extend(facts)

    def columns(self) -> dict[str, list[int]]:
        """A list for each of COLUMNS, in that order."""
        seats = self._seats
        columns = {
            "chances": [seat.chances for seat in seats],
            "taken": [seat.taken for seat in seats],
            "tallies": [seat.tallies for seat in seats],
            "position": [seat.position for seat in seats],
            "door": [seat.door for seat in seats],
            "unit_kind": [seat.unit_kind for seat in seats],
            "unit": [seat.unit for seat in seats],
            "rake_share": [seat.rake_share for seat in seats],
            "all_in_net": [seat.all_in_net for seat in seats],
        }
        for name, _ in _ULTIMATE:
            columns[name] = [0] * len(seats)
        for row, seat in enumerate(seats):
            if seat.spots is not None:
                for (name, _), value in zip(_ULTIMATE, seat.spots, strict=True):
                    columns[name][row] = value
        return columns
