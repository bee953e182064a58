from audit import remedies
from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.state import Table
from audit.engine.subjects import BURNT, DISCARDED, Repeat
from audit.rules.example import HOLDEM, PREFLOP
from audit.rules.rule import EVERY_GAME, THOSE_WHO_SAW, Rule
from audit.ultimate import moments as ultimate
from audit.ultimate.layout import (
    Layout,
)
from audit.ultimate.showdown import Showdown
from ingest.cards import UNKNOWN, card_text
from ingest.events import HOUSE, NOBODY

RULE = Rule(
    "duplicate-card",
    EVERY_GAME,
    THOSE_WHO_SAW,
    summary="The same card turns up twice in one hand.",
    clause="A hand is dealt from one deck, so no card is out twice. Once the deck runs short, "
    "burns and discards may be shuffled back in.",
    why="The deck or the record is false, so no result of the hand can be trusted.",
    remedy=remedies.REFUND,
)


@RULE.at(moments.CARD_SEEN_AGAIN)
def check(table: Table, repeat: Repeat) -> Answer:
    card, here, there = (
        card_text(repeat.card),
        _place(table, repeat.second),
        _place(table, repeat.first),
    )
    if repeat.first == repeat.second:
        message, actual = f"{card} turned up twice {here}.", f"{card} twice {here}"
    else:
        message = f"{card} turned up {here}, but it had already been {there}."
        actual = f"{card} {there} and {here}"
    return Breach(max(repeat.second, NOBODY), message, f"one {card} in the deck", actual)


def _place(table: Table, holder: int) -> str:
    if holder >= 0:
        return f"in {table.players[holder].name}'s hand"
    if holder == HOUSE:
        return "in the house's hand"
    if holder == BURNT:
        return "among the burns"
    return "among the discards" if holder == DISCARDED else "on the board"


@RULE.at(ultimate.HAND_OVER)
def check_all_seen(layout: Layout, showdown: Showdown) -> Answer:
    hands = [layout.board, layout.house.down] + [player.down for player in layout.players]
    hidden = any([UNKNOWN in cards for cards in hands])
    return CannotTell("some of the cards are hidden") if hidden else None


_FLOP = PREFLOP + "cy fold; ana call 1; bo check; flop; board {} 7d 9h; ana fold; bo wins"

RULE.trips("Kh is in bo's hand and on the board.", _FLOP.format("Kh"), **HOLDEM)
RULE.near_miss("The king on the board is Kd.", _FLOP.format("Kd"), **HOLDEM)
