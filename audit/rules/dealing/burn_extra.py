from audit import remedies
from audit.checks import Answer, Breach
from audit.engine import moments
from audit.engine.pot_table import PotTable
from audit.rules import needs
from audit.rules.example import FOURTH
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from audit.ultimate import moments as ultimate
from audit.ultimate.layout import Layout
from ingest.events import NOBODY, Event

RULE = Rule(
    "burn-extra",
    EVERY_GAME,
    EVERYONE,
    summary="More than one card is burnt on a street.",
    clause="At most one card is burnt before a street's cards, or before a player's in a draw.",
    why="A dealer who may burn again can pass over cards until the one that he wants is next.",
    partly_needs=(needs.BURNS,),
    remedy=remedies.REFUND,
)


@RULE.at(moments.BURN)
def check(table: PotTable, event: Event) -> Answer:
    if table.game.blind_round and table.street_index == 0:
        return None  # even one is out of order there
    return _second_card(table.deal.burns, event)


@RULE.at(ultimate.BURN)
def check_ultimate(layout: Layout, event: Event) -> Answer:
    return _second_card(layout.burns, event)


def _second_card(burnt: int, event: Event) -> Answer:
    if burnt > 1 or burnt + (len(event.cards) or 1) < 2:
        return None
    return Breach(NOBODY, "A second card was burnt, where one is the most.", "one burn", "more")


_PLAY = FOURTH.replace("fourth;", "fourth; {};") + "bo bet 10; cy fold; ana fold; bo wins"

RULE.trips(
    "Three cards are burnt before fourth street.",
    _PLAY.format("burn 5h; burn 6h; burn 7h"),
    records=["burns"],
)
RULE.near_miss("One is.", _PLAY.format("burn 5h"), records=["burns"])
