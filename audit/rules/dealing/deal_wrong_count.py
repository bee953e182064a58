from audit import remedies
from audit.checks import CURRENT, Answer, Breach
from audit.engine import moments
from audit.engine.pot_table import Deal, PotTable
from audit.engine.state import Player
from audit.result import NO_EVENT
from audit.rules.example import THIRD
from audit.rules.rule import EVERY_GAME, THOSE_WHO_SAW, Rule
from audit.rules.wording import count_cards
from audit.ultimate import moments as ultimate
from audit.ultimate.layout import BOARD_SIZES, BOARD_WORDS, HOLE_CARDS, Layout, held
from ingest.events import BOARD, HOUSE, NOBODY, Event
from ingest.model import DEALS, UP_CARDS

RULE = Rule(
    "deal-wrong-count",
    EVERY_GAME,
    THOSE_WHO_SAW,
    summary="A player or the board gets the wrong number of cards, or a folded player gets one.",
    clause="Each street brings the game's number of cards to the board and to every player still "
    "in, before its betting. If the deck runs short in stud, seventh street is one common card. A "
    "dealer need not finish a street once the hand is decided.",
    why="An extra or missing card changes that hand, and every card dealt after it.",
    remedy=remedies.REFUND,
)


@RULE.at(moments.EXTRA_CARDS)
def check_extra(table: PotTable, event: Event) -> Answer:
    receiver, why = NOBODY if event.kind == BOARD else event.player, " after the deal was over"
    if receiver != NOBODY and table.players[receiver].folded:
        if receiver in table.deal.drawers:  # his discard has been reported
            return None
        why = " after folding" if table.players[receiver].dealt_in else " while sitting out"
    count = len(event.cards) + len(event.up)
    return _miscount(table, receiver, count, 0, CURRENT, why, table.deal.miscounted)


@RULE.at(moments.DEAL_COUNTED)
def check_counts(table: PotTable, deal: Deal) -> Answer:
    found: list[Breach] = []
    board = 1 if deal.common_card else table.due.board
    if deal.common_card and not deal.deck_short:
        why = " although the deck held enough for all"
        found.append(
            _miscount(table, NOBODY, deal.board, 0, deal.board_event, why, deal.miscounted)
        )
    elif deal.board != board and (deal.board or table.live() > 1):
        event = deal.board_event if deal.board else table.street_event
        found.append(_miscount(table, NOBODY, deal.board, board, event, "", deal.miscounted))
    records, due = table.hand.records, deal.down + table.due.up
    promised = records & DEALS != 0 or (table.due.up > 0 and records & UP_CARDS != 0)
    for player in table.players:
        if player.folded or player.dealt == due:
            continue
        if player.dealt or (promised and not player.may_be_out and table.live() > 1):
            event = table.street_event if player.dealt_at == NO_EVENT else player.dealt_at
            echo = deal.miscounted or bool(found)
            found.append(_miscount(table, player.index, player.dealt, due, event, "", echo))
    return found


def _miscount(
    table: PotTable, receiver: int, got: int, due: int, event: int, why: str, echo: bool
) -> Breach:
    """A street's misdeal is one finding, however many hands it spoils."""
    who = "The board" if receiver == NOBODY else table.players[receiver].name
    message = f"{who} was dealt {count_cards(got)}{why or f' instead of {due}'}."
    expected, actual = count_cards(due), count_cards(got)
    return Breach(receiver, message, expected, actual, event=event, echo=echo)


@RULE.at(ultimate.HOLE_CARD_HELD)
def check_extra_card(layout: Layout, holder: Player) -> Answer:
    return _hole_cards(layout, holder, CURRENT) if held(holder) > HOLE_CARDS else None


@RULE.at(ultimate.HOLE_CARDS_OUT)
def check_hole_cards(layout: Layout, holders: list[Player]) -> Answer:
    # A card that went to the wrong hand is one fault, reported where it landed.
    if sum([held(holder) for holder in holders]) == HOLE_CARDS * len(holders):
        return None
    found: list[Breach] = []
    for holder in holders:
        if held(holder) != HOLE_CARDS:
            deals = [d for d in layout.deals if d[1].player == holder.index] or layout.deals
            found.append(_hole_cards(layout, holder, deals[-1][0] if deals else CURRENT))
    return found


def _hole_cards(layout: Layout, holder: Player, event: int) -> Breach:
    who, got = "The house" if holder.index == HOUSE else holder.name, count_cards(held(holder))
    message = f"{who} was dealt {got} instead of {HOLE_CARDS}."
    echo = holder.index in layout.miscounted
    return Breach(holder.index, message, count_cards(HOLE_CARDS), got, event=event, echo=echo)


@RULE.at(ultimate.BOARD_OUT)
def check_board(layout: Layout, stage: int) -> Answer:
    due, place = BOARD_SIZES[stage], layout.board_at or layout.here()
    if len(layout.board) == due:
        return None
    got = count_cards(len(layout.board))
    message = f"The board had {got} for {BOARD_WORDS[stage]}, where it should have {due or 'none'}."
    return Breach(NOBODY, message, count_cards(due), got, event=place.event, street=place.street)


_CY_FOLDS = THIRD + "ana bring_in 3; bo call 3; cy fold; fourth; ana gets ^3c; bo gets ^Ah;"

RULE.trips(
    "cy folds on third street and is dealt a card on fourth.",
    _CY_FOLDS + "cy gets ^4d; bo bet 10; ana fold; bo wins",
)
RULE.near_miss("cy is passed over.", _CY_FOLDS + "bo bet 10; ana fold; bo wins")
