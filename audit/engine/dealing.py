"""Following a street's deal, and standing in unknown cards for those that a record leaves out."""

from typing import Final

from audit.checks import Breach
from audit.engine import moments
from audit.engine.cards import note_cards, reuse, show
from audit.engine.pot_table import PotTable
from audit.engine.subjects import BURNT, DealOrder
from ingest.cards import UNKNOWN
from ingest.events import NOBODY, Event
from ingest.model import PROCEDURE
from poker.games import STUD

DECK: Final = 52
STUD_BURNS: Final = 4
SEVENTH_STREET: Final = 4


def burn(table: PotTable, event: Event) -> None:
    note_cards(table, event.cards, BURNT)
    table.ask(moments.BURN, event)
    deal = table.deal
    deal.burns += len(event.cards) or 1
    if not (deal.events or deal.board):
        deal.burnt = True


def deal_to(table: PotTable, event: Event) -> None:
    player, deal = table.players[event.player], table.deal
    count = len(event.cards) + len(event.up)
    late = table.round.begun and not table.round.drawing and not player.folded
    if late and count <= player.hidden_cards():  # the record only now names them
        show(table, player, event.cards + event.up)
        return
    if table.street_index == SEVENTH_STREET and not (late or deal.events) and _deck_is_short(table):
        reuse(table, BURNT)
    if table.round.drawing:
        deal.burns = 0  # a deck that is reshuffled in the middle of a draw is burnt again
    player.take(event.cards, event.up)
    note_cards(table, event.cards, player.index)
    note_cards(table, event.up, player.index)
    if late or player.folded:
        _doubt_count(table, table.ask(moments.EXTRA_CARDS, event))
    if late:
        return
    if player.may_be_out:
        player.may_be_out = player.may_sit_by = False
    if player.folded:
        table.cards_out += count
    else:
        deal.events.append((table.event, event))
        player.dealt += count
        player.dealt_at = table.event


def deal_board(table: PotTable, event: Event) -> None:
    if table.game.family == STUD and _deck_is_short(table):
        reuse(table, BURNT)
    note_cards(table, event.cards, NOBODY)
    if event.run:
        table.reruns.setdefault(event.run, []).extend(event.cards)
        return
    table.board.extend(event.cards)
    table.deal.board += len(event.cards)
    table.deal.board_event = table.event
    if table.round.begun:
        _doubt_count(table, table.ask(moments.EXTRA_CARDS, event))


def _deck_is_short(table: PotTable) -> bool:
    """Houses differ on dealing the burns and the last card, so any of them may tip it."""
    return DECK - table.cards_out - STUD_BURNS <= table.live()


def close_deal(table: PotTable) -> None:
    deal, due = table.deal, table.due
    if table.game.family == STUD and table.street_index == SEVENTH_STREET:
        deal.deck_short = _deck_is_short(table)
        deal.common_card = deal.board > 0 and not deal.events
    deal.down = 0 if deal.common_card else due.down
    breaches = table.ask(moments.DEAL_COUNTED, deal)
    _doubt_count(table, breaches)
    for breach in breaches:
        if breach.player != NOBODY and table.street_index == 0 and table.live() > 1:
            player = table.players[breach.player]
            if not player.dealt:  # he may never have been in the hand
                player.may_sit_by = player.may_be_out = True
    if deal.down or due.up or deal.events:
        _fill_in(table, deal.down, due.up)
    if not (deal.events or deal.board):
        return
    table.ask(moments.DEAL_OVER, deal)
    if not (table.hand.records & PROCEDURE and deal.events):
        return
    if deal.miscounted:
        table.ask_in_doubt(moments.DEAL_FACES, deal)
    else:
        ask_faces(table)
    if table.first != NOBODY:
        order = [p.index for p in table.clockwise(table.first - 1) if not p.folded]
        if deal.miscounted:
            table.ask_in_doubt(moments.DEAL_ORDER, DealOrder(deal.events, order))
        else:
            table.ask(moments.DEAL_ORDER, DealOrder(deal.events, order))


def _fill_in(table: PotTable, down: int, up: int) -> None:
    for player in table.players:
        if player.folded:
            continue
        table.cards_out += player.dealt or down + up
        if not player.dealt:
            for _ in range(down):
                player.down.append(UNKNOWN)
            for _ in range(up):
                player.up.append(UNKNOWN)


def ask_faces(table: PotTable) -> None:
    for breach in table.ask(moments.DEAL_FACES, table.deal):
        table.players[breach.player].board_in_doubt = True


def _doubt_count(table: PotTable, breaches: tuple[Breach, ...]) -> None:
    for breach in breaches:
        table.deal.miscounted = True
        for player in table.players:
            if breach.player in (player.index, NOBODY):
                player.cards_in_doubt = True
                # Site text gives faces only by position, so a miscount hides which card was up.
                if breach.player == NOBODY or not table.hand.records & PROCEDURE:
                    player.board_in_doubt = True
