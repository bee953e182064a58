"""What the audit says about one hand."""

from typing import Final, NamedTuple

from audit.remedies import STANDS, Owed

CLEAN: Final = "clean"
VIOLATIONS: Final = "violations"
VOID: Final = "void"

ERROR: Final = "error"
WARNING: Final = "warning"

NO_EVENT: Final = -1


class Finding(NamedTuple):
    rule: str
    severity: str
    street: str  # empty before the first street
    player: str  # empty when it concerns nobody in particular
    line: int
    event: int  # an index into Hand.events, or NO_EVENT
    expected: str
    actual: str
    amount: int  # the money at stake, never negative
    message: str
    setting: str = ""  # the assumed rulebook setting that it rests on, if any
    owed: Owed = ()  # its part of the hand's settlement
    row_id: str = ""  # its event's row in a card room's own tables
    remedy: str = STANDS
    claim: Owed = ()  # what it makes owed, unless another finding's remedy outranks its own
    doubt: str = ""  # why, if its remedy is undetermined


class Unchecked(NamedTuple):
    rule: str
    reason: str
