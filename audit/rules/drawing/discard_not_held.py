from audit import remedies
from audit.checks import AT_FAULT, Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.pot_table import PotTable
from audit.rules import needs
from audit.rules.example import ALL_CHECK, PREDRAW
from audit.rules.rule import DRAW_GAMES, THOSE_WHO_SAW, Rule
from ingest.cards import UNKNOWN, cards_text
from ingest.events import Event

RULE = Rule(
    "discard-not-held",
    DRAW_GAMES,
    THOSE_WHO_SAW,
    summary="A player discards a card that is not in his hand.",
    clause="A player discards only cards that are in his hand.",
    why="The record cannot then say what he really holds.",
    needs=(needs.DRAWS,),
    remedy=remedies.REFUND,
)


@RULE.at(moments.DISCARD)
def check(table: PotTable, event: Event) -> Answer:
    player = table.players[event.player]
    foreign = player.not_held(event.cards)[player.down.count(UNKNOWN) :]  # beyond his hidden ones
    if not foreign:
        return None
    if player.cards_in_doubt:
        return CannotTell(AT_FAULT)
    held = cards_text(player.down + player.up)
    message = f"{player.name} discarded {cards_text(foreign)}, but held {held}."
    thrown = cards_text(event.cards)
    return Breach(player.index, message, f"cards from {held}", thrown)


_DRAW = PREDRAW + "draw; ana discard {}; ana gets 2d; bo discard;" + ALL_CHECK

RULE.trips("ana discards 3c, which was dealt to bo.", _DRAW.format("3c"), game="blind-draw")
RULE.near_miss("ana discards her own 2c.", _DRAW.format("2c"), game="blind-draw")
