from audit import remedies
from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.stacks import Departure
from audit.engine.state import Table
from audit.rules.example import THIRD
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from audit.spanning.link import (
    CANCELLED,
    RECORDS_BUY_INS,
    Link,
)
from audit.spanning.moments import STACKS, Earlier
from audit.spanning.summary import why_unlinked
from ingest.model import UNSTATED, Hand
from ingest.money import money_text

RULE = Rule(
    "stack-discontinuity",
    EVERY_GAME,
    EVERYONE,
    summary="A player starts with a stack other than the one he finished the last hand with.",
    clause="A player starts each hand with the stack that he finished the last one with. Chips "
    "are added only by a recorded buy-in or payment, and whoever leaves takes exactly his stack.",
    why="Chips that come or go between hands were credited or removed off the record. If the log "
    "does not record buy-ins, only a fall counts, and as a warning.",
    spans_hands=True,
    remedy=remedies.RESTORED,
)


@RULE.at(moments.SEATING)
def check_unlinked(table: Table, hand: Hand) -> Answer:
    reason = why_unlinked(hand, table.settings)
    return CannotTell(reason) if reason else None


@RULE.at(moments.LEAVING)
def check_leaving(table: Table, departure: Departure) -> Answer:
    event, index, held, took = departure
    if took == held or held < 0:
        return None
    name, had, gone = table.players[index].name, money_text(held), money_text(took)
    message = f"{name} left the table with {gone}, but had {had}."
    return Breach(index, message, had, gone, held - took, event=event, owed=((name, held - took),))


@RULE.at(STACKS)
def check(link: Link, earlier: Earlier) -> Answer:
    if earlier.doubt:
        return CannotTell(earlier.doubt)
    before = earlier.links[0]
    found: list[Breach | CannotTell] = []
    for index, name in enumerate(link.names):
        seat = before.place_of(name)
        if seat < 0:
            continue
        stack, left = link.opening[index], before.closing[seat]
        # A closing stack below zero comes of a bet over the stack, which was reported there.
        if stack == UNSTATED or left < 0:
            found.append(CannotTell("a stack in this hand or the last is not known"))
        elif stack != left and not (before.has(CANCELLED) and stack == before.opening[seat]):
            found.append(_change(link, before, index, left))
    return found or None


def _change(link: Link, before: Link, index: int, left: int) -> Breach | CannotTell:
    name, stack = link.names[index], link.opening[index]
    recorded = link.has(RECORDS_BUY_INS) and before.has(RECORDS_BUY_INS)
    if stack > left and not recorded:
        return CannotTell("a stack rose, in a log that does not record buy-ins")
    had, has = money_text(left), money_text(stack)
    message = f"{name} starts with {has}, but finished hand {before.hand_id} with {had}."
    return Breach(
        index, message, had, has, left - stack,
        line=link.lines[index], owed=((name, left - stack),), warning=not recorded,
        doubt="" if recorded else "the log does not record chips that are taken off the table",
    )  # fmt: skip


_PLAY = THIRD + "ana bring_in 3; bo fold; cy fold; ana wins"

RULE.trips(
    "bo ends one hand with 499 and starts the next with 450.",
    _PLAY,
    _PLAY,
    records=["buy_ins"],
    last={"stacks": {"ana": 502, "bo": 450, "cy": 499}},
)
RULE.near_miss(
    "bo starts with his 499, and buys 50 more on the record.",
    _PLAY,
    "bo buy_in 50;" + _PLAY,
    records=["buy_ins"],
    last={"stacks": {"ana": 502, "bo": 499, "cy": 499}},
)
RULE.trips(
    "bo ends the second hand with 498, and is given 490 when he leaves.",
    _PLAY,
    _PLAY + "; bo leave 490",
    last={"stacks": {"ana": 502, "bo": 499, "cy": 499}},
)
