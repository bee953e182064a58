"""Following one deck: where each card is, and the names of those that were hidden."""

from audit.engine import moments
from audit.engine.state import IN_DECK, Player, Table
from audit.engine.subjects import Repeat, Showing
from ingest.cards import UNKNOWN, Cards
from ingest.events import HOUSE, NOBODY


def note_cards(table: Table, cards: Cards, holder: int) -> None:
    """Record where cards went. If one was already out, both its holders are in doubt."""
    holders = table.holders
    fresh = True
    for card in cards:
        if card == UNKNOWN:
            continue
        if holders[card] != IN_DECK:
            if fresh:
                table.ask(moments.CARD_SEEN_AGAIN, Repeat(card, holders[card], holder))
            fresh = False
            _doubt(table, card, holders[card])
            _doubt(table, card, holder)
        holders[card] = holder


def _doubt(table: Table, card: int, holder: int) -> None:
    for player in table.players:
        if holder in (player.index, NOBODY, HOUSE):
            player.cards_in_doubt = True
            if holder < 0 or card in player.up:
                player.board_in_doubt = True


def reuse(table: Table, holder: int) -> None:
    """These cards have been shuffled back into the deck."""
    table.holders = [IN_DECK if held_by == holder else held_by for held_by in table.holders]


def show(table: Table, player: Player, cards: Cards) -> None:
    """Learn the hidden cards among those that he turns over, if he can have held them all."""
    if not cards:
        return
    showing = Showing(player, cards)
    table.ask(moments.SHOW, showing)
    if showing.new and len(showing.new) > player.hidden_cards():
        player.cards_in_doubt = True
    else:
        for card in showing.new:
            learn(table, player, card)


def learn(table: Table, player: Player, card: int) -> None:
    """Put a name to one of his hidden cards."""
    # After a draw that hid which cards he threw, he may prove to have kept this one.
    kept = table.holders[card] == player.index
    if not kept or card in player.down or card in player.up:
        note_cards(table, (card,), player.index)
    if UNKNOWN in player.down:
        player.down[player.down.index(UNKNOWN)] = card
    else:
        player.up[player.up.index(UNKNOWN)] = card
