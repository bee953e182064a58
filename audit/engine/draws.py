"""Following discards and their replacements."""

from audit.engine import moments
from audit.engine.cards import learn, reuse
from audit.engine.dealing import DECK, ask_faces
from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.engine.subjects import DISCARDED, DealOrder
from ingest.cards import UNKNOWN
from ingest.events import Event
from ingest.model import DEALS, PROCEDURE


def discard(table: PotTable, player: Player, event: Event) -> None:
    table.ask(moments.DISCARD, event)
    cards = event.cards
    table.draws.append((table.draw_number, player.index, len(cards)))
    table.deal.drawers.append(player.index)
    player.discarded += len(cards)
    for card in cards:
        if card != UNKNOWN:
            _throw(table, player, card)
    hidden = cards.count(UNKNOWN)
    if hidden:  # which cards he kept is no longer known
        player.down = [UNKNOWN] * max(len(player.down) - hidden, 0)
    table.cards_out += len(cards)
    # A burn for each draw and the last card may be held back, so the deck can run out early.
    if table.cards_out + table.draw_number + 1 >= DECK:
        reuse(table, DISCARDED)
        for other in table.players:
            if other.folded or UNKNOWN in other.down:
                _forget_thrown(table, other)


def pass_unseen(table: PotTable) -> None:
    """A draw that the format leaves out: any card may have been changed."""
    for player in table.players:
        player.pending = False
        if not player.folded:
            player.down = [UNKNOWN] * len(player.down)


def _throw(table: PotTable, player: Player, card: int) -> None:
    if card not in player.down and card not in player.up:
        if UNKNOWN not in player.down:
            player.cards_in_doubt = True
            return
        learn(table, player, card)
    (player.down if card in player.down else player.up).remove(card)
    table.holders[card] = DISCARDED


def _forget_thrown(table: PotTable, player: Player) -> None:
    """Cards that he folded, or may have thrown unseen, can come back after a reshuffle."""
    reuse(table, player.index)
    if not player.folded:
        for card in player.down:
            if card != UNKNOWN:
                table.holders[card] = player.index


def close_draw(table: PotTable) -> None:
    deal, records = table.deal, table.hand.records
    for player in table.players:
        if player.folded or not (player.dealt or records & DEALS):
            # The record leaves his replacements out.
            player.down += [UNKNOWN] * (player.discarded - player.dealt)
            player.dealt = player.discarded
    for breach in table.ask(moments.DRAW_COUNTED, deal):
        table.players[breach.player].cards_in_doubt = True
    if records & PROCEDURE:
        deal.down = DECK  # however many he gets
        ask_faces(table)
        if not table.round.out_of_order:
            # Each player gets all his replacements at once, so only his first card is placed.
            firsts: dict[int, tuple[int, Event]] = {}
            for index, event in deal.events:
                firsts.setdefault(event.player, (index, event))
            table.ask(moments.DEAL_ORDER, DealOrder(list(firsts.values()), deal.drawers))
