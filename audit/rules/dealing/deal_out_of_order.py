from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.pot_table import PotTable
from audit.engine.state import Table
from audit.engine.subjects import DealOrder
from audit.rules import needs
from audit.rules.example import LIMPED, STAKED, THIRD, ULTIMATE
from audit.rules.rule import EVERY_GAME, THOSE_WHO_SAW, Rule
from audit.ultimate import moments as ultimate
from audit.ultimate.layout import (
    BOARD_SIZES,
    BOARD_WORDS,
    HOLE_CARDS,
    NEVER,
    Layout,
    held,
    is_decision,
)
from ingest.events import HOUSE, NOBODY, Event

RULE = Rule(
    "deal-out-of-order",
    EVERY_GAME,
    THOSE_WHO_SAW,
    summary="Cards go to the players in the wrong order.",
    clause="Cards go round one at a time, clockwise from the button, or in stud from the lowest "
    "seat. In a draw, players are served in the order that they discard. Blind draw is dealt with "
    "no burn. In Ultimate Hold'em nobody acts between the cards of one street.",
    why="A dealer who picks the order picks who gets which card.",
    needs=(needs.PROCEDURE,),
)


@RULE.at(moments.DEAL_ORDER)
def check(table: Table, order: DealOrder) -> Answer:
    """Missing and extra cards are another rule's business, and are passed over."""
    if order.due and _goes_round(order):
        return None
    dealt = [(index, event) for index, event in order.deals if event.player in order.due]
    receivers = [event.player for _, event in dealt]
    counts = [receivers.count(holder) for holder in order.due]
    singly = all(len(event.cards) + len(event.up) == 1 for _, event in dealt)
    in_rounds = len(set(receivers[: len(order.due)])) == len(order.due)
    if (singly or in_rounds) and len(set(counts)) == 1:
        expected = order.due * counts[0]
    elif singly and max(counts, default=0) > 1:
        return None  # a card left out of the first round would look like a wrong order
    else:
        # With several cards to an event, only the order in which players are first served tells.
        dealt = [dealt[receivers.index(holder)] for holder in dict.fromkeys(receivers)]
        expected = [holder for holder in order.due if holder in receivers]
    for position, (index, event) in enumerate(dealt):
        if event.player != expected[position]:
            got, due = _name(table, event.player), _name(table, expected[position])
            message = f"A card went to {got} when {due} was next in the deal."
            return Breach(max(event.player, NOBODY), message, due, got, event=index)
    return None


def _goes_round(order: DealOrder) -> bool:
    due = order.due
    return all(event.player == due[at % len(due)] for at, (_, event) in enumerate(order.deals))


@RULE.at(moments.BURN)
def check_burn(table: PotTable, event: Event) -> Answer:
    if not (table.game.blind_round and table.street_index == 0):
        return None
    message = "A card was burnt, but this game is dealt with no burns."
    return Breach(NOBODY, message, "no burn", "a burn")


def _name(table: Table, holder: int) -> str:
    return "the house" if holder == HOUSE else table.players[holder].name


@RULE.at(ultimate.DEAL_BEGAN)
def check_first_card(layout: Layout, event: Event) -> Answer:
    if layout.button_decides():
        return None
    return CannotTell("nothing fixes who gets the first card, so only the rest is judged")


@RULE.at(ultimate.BOARD_CARDS)
def check_board_together(layout: Layout, event: Event) -> Answer:
    if layout.board_at is None or len(layout.board) >= BOARD_SIZES[layout.stage]:
        return None
    between = layout.hand.events[layout.board_at.event : layout.event]
    return _interrupted(layout, between, BOARD_WORDS[layout.stage])


@RULE.at(ultimate.HOLE_CARD)
def check_hole_cards_together(layout: Layout, event: Event) -> Answer:
    if event.player == HOUSE or held(layout.holder(event.player)) >= HOLE_CARDS:
        return None
    box = layout.boxes[event.player]
    if box.dealt_at is None or (box.undecided() and box.checked_on == NEVER):
        return None
    between = layout.hand.events[box.dealt_at.event : layout.event]
    return _interrupted(layout, [e for e in between if e.player == event.player], "a hand")


def _interrupted(layout: Layout, between: list[Event], cards: str) -> Answer:
    for event in between:
        if is_decision(event):
            name = layout.players[event.player].name
            message = f"{name} acted between the cards of {cards}, which come together."
            return Breach(NOBODY, message, "the cards together", "a decision between them")
    return None


RULE.trips(
    "On fourth street bo gets his card before ana, who sits in the lowest seat.",
    LIMPED
    + "fourth; bo gets ^Ah; ana gets ^3c; cy gets ^4d; bo bet 10; cy fold; ana fold; bo wins",
)
RULE.near_miss(
    "ana has folded, so the deal starts with bo.",
    THIRD
    + "ana bring_in 3; bo raise 10; cy call 10; ana fold;"
    + "fourth; bo gets ^Ah; cy gets ^4d; bo bet 10; cy fold; bo wins",
)
RULE.trips(
    "ana makes her Play bet after the turn, and only then does the river come.",
    STAKED + "flop; board Kh 4s 7c; river; board 8d; ana stakes play=10; board 2h;"
    "ana nets ante=10 blind=0 play=10",
    **ULTIMATE,
)
