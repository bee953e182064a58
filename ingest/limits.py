"""Bounds on input, far above real use. Past one, that item is refused and the rest goes on."""

from typing import Final

MAX_HAND: Final = 1_000_000  # characters
MAX_LINE: Final = 100_000  # characters, in site text; JSON and XML may be all one line
MAX_LOG: Final = 200_000_000  # characters, in a file that must be read whole
MAX_SUMMARY: Final = 10_000_000  # characters, which list some 250,000 entrants
MAX_EVENTS: Final = 5_000
MAX_SEATS: Final = 100
MAX_NESTING: Final = 32  # JSON objects and lists inside one another
MAX_ARCHIVE_DEPTH: Final = 4
MAX_EXPANSION: Final = 400  # times the packed size, once past the allowance
EXPANSION_ALLOWANCE: Final = 32 << 20  # bytes

HAND_TOO_LONG: Final = f"the hand is over the size limit of {MAX_HAND:,} characters"
LINE_TOO_LONG: Final = f"a line is over the length limit of {MAX_LINE:,} characters"
LOG_TOO_LONG: Final = f"the log is over the size limit of {MAX_LOG:,} characters; split it"
TOO_MANY_EVENTS: Final = f"the hand is over the limit of {MAX_EVENTS:,} events"
TOO_MANY_SEATS: Final = f"the hand is over the limit of {MAX_SEATS} seats"
NESTED_TOO_DEEP: Final = f"the JSON is over the nesting limit of {MAX_NESTING} levels"
ARCHIVE_TOO_DEEP: Final = (
    f"archives are over the nesting limit of {MAX_ARCHIVE_DEPTH} levels; unpack it first"
)
EXPANDS_TOO_FAR: Final = (
    f"the archive is over the expansion limit of {MAX_EXPANSION} times its size; "
    "if it is genuine, unpack it first"
)


class Refused(Exception):
    """An input, or the rest of one, cannot be read. The message says why."""
