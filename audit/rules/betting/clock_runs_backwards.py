from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.state import Table
from audit.result import WARNING
from audit.rules import needs
from audit.rules.example import THIRD
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from audit.rules.wording import seconds
from ingest.events import NO_TIME, NOBODY, STREET
from ingest.model import Hand

RULE = Rule(
    "clock-runs-backwards",
    EVERY_GAME,
    EVERYONE,
    summary="An event is timed before the one that it follows.",
    clause="Within a hand, no event's time is earlier than the last one recorded. Equal times are "
    "in order.",
    why="Either the events are out of order or the clock was set back, which would hide a late "
    "action or an early time-out.",
    severity=WARNING,
    needs=(needs.TIMES,),
)


@RULE.at(moments.SEATING)
def check(table: Table, hand: Hand) -> Answer:
    """A hand has one clock, so only its first step back is reported."""
    latest, street = NO_TIME, ""
    for index, event in enumerate(hand.events):
        if event.kind == STREET:
            street = event.name
        if event.at >= latest:
            latest = event.at
        elif event.at != NO_TIME:
            at, before = seconds(event.at), seconds(latest)
            message = f"This event is timed at {at}, but follows one at {before}."
            player = max(event.player, NOBODY)
            return Breach(player, message, f"{before} or later", at, event=index, street=street)
    return CannotTell("the record gives no times") if latest == NO_TIME else None


_TIMED = THIRD + "ana bring_in 3 @8; bo fold @{}; cy fold @9; ana wins"

RULE.trips("ana brings in at 8 seconds, and bo then folds at 2.", _TIMED.format(2))
RULE.near_miss("bo's fold was waiting, and is also timed at 8.", _TIMED.format(8))
