from audit import remedies
from audit.checks import AT_FAULT, Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.state import Table
from audit.engine.subjects import Showing
from audit.rules.example import HOLDEM, PREFLOP
from audit.rules.rule import EVERY_GAME, THOSE_WHO_SAW, Rule
from ingest.cards import cards_text

RULE = Rule(
    "shown-cards-differ",
    EVERY_GAME,
    THOSE_WHO_SAW,
    summary="A player shows a card that he does not hold.",
    clause="A player shows only cards that he was dealt. He need not show them all.",
    why="Either a card was switched or the record of the deal is wrong.",
    remedy=remedies.REFUND,
)


@RULE.at(moments.SHOW)
def check(table: Table, showing: Showing) -> Answer:
    player = showing.player
    if not showing.new or len(showing.new) <= player.hidden_cards():
        return None
    if player.cards_in_doubt:
        return CannotTell(AT_FAULT)
    dealt, shown = cards_text(player.down + player.up), cards_text(showing.cards)
    message = f"{player.name} showed {shown}, but was dealt {dealt}."
    return Breach(player.index, message, dealt, shown)


_WALK = PREFLOP + "cy fold; ana fold; bo show {}; bo wins"

RULE.trips("bo is dealt Ks Kh and shows Ks Ad.", _WALK.format("Ks Ad"), **HOLDEM)
RULE.near_miss("bo shows only Ks.", _WALK.format("Ks"), **HOLDEM)
