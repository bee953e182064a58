from audit.checks import Answer, Breach
from audit.engine import moments
from audit.engine.pot_table import Deal, PotTable
from audit.rules import needs
from audit.rules.example import FOURTH
from audit.rules.rule import EVERYONE, Games, Rule
from audit.ultimate import moments as ultimate
from audit.ultimate.layout import (
    BOARD_WORDS,
    FLOP,
    RIVER,
    Layout,
)
from ingest.events import NOBODY, Event
from poker.games import STUD

RULE = Rule(
    "burn-missing",
    Games("games with burns", lambda game: any(street.burn for street in game.streets)),
    EVERYONE,
    summary="A street is dealt without its burn card.",
    clause="A card is burnt before each street after the first. A stud deck that has run short "
    "may be dealt without.",
    why="The burn protects against a marked or glimpsed top card.",
    needs=(needs.BURNS,),
)


@RULE.at(moments.DEAL_OVER)
def check(table: PotTable, deal: Deal) -> Answer:
    if deal.burnt or not table.due.burn or (deal.deck_short and deal.events):
        return None
    message = f"No card was burnt before the cards of the {table.due.name} were dealt."
    if table.game.family == STUD:
        message = f"No card was burnt before {table.due.name} street was dealt."
    first_card = deal.events[0][0] if deal.events else deal.board_event
    return Breach(NOBODY, message, "a burn", "none", event=first_card)


@RULE.at(ultimate.BOARD_CARDS)
def check_board(layout: Layout, event: Event) -> Answer:
    if layout.burns or layout.board_at is not None or not FLOP <= layout.stage <= RIVER:
        return None
    message = f"No card was burnt before {BOARD_WORDS[layout.stage]}."
    return Breach(NOBODY, message, "a burn", "none")


_NO_BURN = FOURTH + "bo bet 10; cy fold; ana fold; bo wins"

RULE.trips("The log promises burns, and fourth street has none.", _NO_BURN, records=["burns"])
RULE.near_miss(
    "A card is burnt, though the log does not say which.",
    _NO_BURN.replace("fourth;", "fourth; burn;"),
    records=["burns"],
)
