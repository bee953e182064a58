"""A street's deal: how many cards, which way up, and after a burn."""

from typing import Final

from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.games import STUD
from audit.result import NO_EVENT
from audit.rules.cards import BURNT, note_cards, show
from audit.rules.deal_order import check_deal_order
from ingest.cards import UNKNOWN
from ingest.events import NOBODY, Event
from ingest.model import BURNS, DEALS, PROCEDURE, UP_CARDS

DECK: Final = 52
STUD_BURNS: Final = 4


class Deal:
    """The cards of one street. It yields at most one finding for each rule."""

    burnt: bool = False  # before its first card
    board: int = 0
    board_event: int = NO_EVENT
    miscounted: bool = False

    def __init__(self) -> None:
        self.events: list[tuple[int, Event]] = []


def burn(table: PotTable, deal: Deal, event: Event) -> None:
    note_cards(table, event.cards, BURNT)
    if not (deal.events or deal.board):
        deal.burnt = True
    if table.game.blind_round and table.street_index == 0:
        message = "A card was burnt, but this game is dealt with no burns."
        table.report("deal-out-of-order", NOBODY, message, "no burn", "a burn")


def deal_to(table: PotTable, deal: Deal, event: Event) -> None:
    player = table.players[event.player]
    if table.round.begun and not table.round.drawing and not player.folded:
        _deal_late(table, deal, player, event)
        return
    if table.street_index == 4 and not deal.events and _deck_is_short(table):
        reuse(table, BURNT)
    player.down.extend(event.cards)
    player.up.extend(event.up)
    note_cards(table, event.cards, player.index)
    note_cards(table, event.up, player.index)
    if player.may_be_out:
        player.may_be_out = player.may_sit_by = False
    if player.folded:
        table.cards_out += len(event.cards) + len(event.up)
        drew = (table.draw_number, player.index) in [draw[:2] for draw in table.draws]
        if not (drew and table.round.drawing):  # else his discard has been reported
            why = " after folding" if player.dealt_in else " while sitting out"
            _miscount(table, deal, player, len(event.cards) + len(event.up), 0, why)
    else:
        deal.events.append((table.event, event))


def _deal_late(table: PotTable, deal: Deal, player: Player, event: Event) -> None:
    """Cards that are named once the betting has begun: hidden ones, or too many."""
    cards = event.cards + event.up
    if len(cards) <= player.down.count(UNKNOWN) + player.up.count(UNKNOWN):
        show(table, player, cards)
        return
    note_cards(table, cards, player.index)
    player.down.extend(event.cards)
    player.up.extend(event.up)
    _miscount(table, deal, player, len(cards), 0, " after the deal was over")


def deal_board(table: PotTable, deal: Deal, event: Event) -> None:
    if table.game.family == STUD and _deck_is_short(table):
        reuse(table, BURNT)
    note_cards(table, event.cards, NOBODY)
    if event.run:
        table.reruns.setdefault(event.run, []).extend(event.cards)
        return
    table.board.extend(event.cards)
    deal.board += len(event.cards)
    deal.board_event = table.event
    if table.round.begun:
        _miscount(table, deal, None, len(event.cards), 0, " after the deal was over")


def reuse(table: PotTable, holder: int) -> None:
    """These cards have been shuffled back into the deck."""
    for card in [card for card, held_by in table.holders.items() if held_by == holder]:
        del table.holders[card]


def _deck_is_short(table: PotTable) -> bool:
    """Houses differ on dealing the burns and the last card, so any of them may tip it."""
    return DECK - table.cards_out - STUD_BURNS <= table.live()


def close_deal(table: PotTable, deal: Deal) -> None:
    """Judge the street's cards, and give unknown ones to players whom the record leaves out."""
    due = table.due
    down, up, board = due.down, due.up, due.board
    now, line = table.event, table.line
    short = table.game.family == STUD and table.street_index == 4 and _deck_is_short(table)
    if table.game.family == STUD and table.street_index == 4 and deal.board and not deal.events:
        down, board = 0, 1
        if not short:
            table.point_at(deal.board_event)
            _miscount(table, deal, None, deal.board, 0, " although the deck held enough for all")
    # Once the hand is decided, a dealer need not finish the street.
    if deal.board != board and (deal.board or table.live() > 1):
        table.point_at(deal.board_event if deal.board else table.street_event)
        _miscount(table, deal, None, deal.board, board, "")
    if down or up or deal.events:
        _check_players(table, deal, down, up)
    records = table.hand.records
    if records & PROCEDURE and (deal.events or deal.board):
        if records & BURNS and due.burn and not deal.burnt and not (short and deal.events):
            table.point_at(deal.events[0][0] if deal.events else deal.board_event)
            message = f"No card was burnt before the cards of the {due.name} were dealt."
            if table.game.family == STUD:
                message = f"No card was burnt before {due.name} street was dealt."
            table.report("burn-missing", NOBODY, message, "a burn", "none")
        if deal.events and not deal.miscounted:
            check_faces(table, deal, down)
            if table.first != NOBODY:
                order = [p.index for p in table.clockwise(table.first - 1) if not p.folded]
                check_deal_order(table, deal.events, order)
    table.event, table.line = now, line


def _check_players(table: PotTable, deal: Deal, down: int, up: int) -> None:
    records = table.hand.records
    promised = records & DEALS or (up and records & UP_CARDS)
    for player in table.players:
        if player.folded:
            continue
        got, last = 0, table.street_event
        for index, event in deal.events:
            if event.player == player.index:
                got += len(event.cards) + len(event.up)
                last = index
        table.cards_out += got or down + up
        if got == down + up:
            continue
        if got or (promised and not player.may_be_out and table.live() > 1):
            table.point_at(last)
            _miscount(table, deal, player, got, down + up, "")
            if not (got or table.street_index):
                player.may_sit_by = player.may_be_out = True
        if not got:
            for _ in range(down):
                player.down.append(UNKNOWN)
            for _ in range(up):
                player.up.append(UNKNOWN)


def check_faces(table: PotTable, deal: Deal, down: int) -> None:
    """Each player's first `down` cards of the street are face down, and the rest face up."""
    reported = False
    got = [0] * len(table.players)
    for index, event in deal.events:
        still_down = min(max(down - got[event.player], 0), len(event.cards) + len(event.up))
        got[event.player] += len(event.cards) + len(event.up)
        if len(event.cards) == still_down:
            continue
        player = table.players[event.player]
        player.board_in_doubt = True
        if not reported:
            reported = True
            due, actual = ("up", "down") if len(event.cards) > still_down else ("down", "up")
            table.point_at(index)
            message = f"{player.name} was dealt a card face {actual} that goes face {due}."
            table.report("card-wrong-face", player.index, message, f"face {due}", f"face {actual}")


def _miscount(
    table: PotTable, deal: Deal, player: Player | None, got: int, due: int, why: str
) -> None:
    for other in table.players:
        if player is None or other is player:
            other.cards_in_doubt = True
            # Site text gives faces only by position, so a miscount hides which card was up.
            if player is None or not table.hand.records & PROCEDURE:
                other.board_in_doubt = True
    if deal.miscounted:
        return
    deal.miscounted = True
    who = "The board" if player is None else player.name
    table.report(
        "deal-wrong-count",
        NOBODY if player is None else player.index,
        f"{who} was dealt {count_cards(got)}{why or f' instead of {due}'}.",
        count_cards(due),
        count_cards(got),
    )


def count_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"
