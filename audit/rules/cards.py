"""One deck: no card is out twice, and players show what they were dealt."""

from typing import Final

from audit.engine.state import Player, Table
from ingest.cards import UNKNOWN, Cards, card_text, cards_text
from ingest.events import HOUSE, NOBODY

# Holders besides a seat index, HOUSE, and NOBODY, which is the board.
BURNT: Final = -3
DISCARDED: Final = -4


def note_cards(table: Table, cards: Cards, holder: int) -> bool:
    """Record where cards went. False if one was already out; both holders are then in doubt."""
    holders = table.holders
    fresh = True
    for card in cards:
        if card == UNKNOWN:
            continue
        if card in holders:
            _duplicate(table, card, holders[card], holder, fresh)
            fresh = False
        holders[card] = holder
    return fresh


def _duplicate(table: Table, card: int, first: int, second: int, report: bool) -> None:
    for holder in (first, second):
        for player in table.players:
            if holder in (player.index, NOBODY, HOUSE):
                player.cards_in_doubt = True
                if holder < 0 or card in player.up:
                    player.board_in_doubt = True
    if report:
        name, here, there = card_text(card), _place(table, second), _place(table, first)
        twice = first == second
        table.report(
            "duplicate-card",
            second if second >= 0 else NOBODY,
            f"{name} turned up twice {here}."
            if twice
            else f"{name} turned up {here}, but it had already been {there}.",
            f"one {name} in the deck",
            f"{name} twice {here}" if twice else f"{name} {there} and {here}",
        )


def _place(table: Table, holder: int) -> str:
    if holder >= 0:
        return f"in {table.players[holder].name}'s hand"
    if holder == HOUSE:
        return "in the house's hand"
    if holder == BURNT:
        return "among the burns"
    return "among the discards" if holder == DISCARDED else "on the board"


def show(table: Table, player: Player, cards: Cards) -> None:
    """Compare the cards that he turns over with those dealt, and learn any that were hidden."""
    unseen = player.down + player.up
    new: list[int] = []
    for card in cards:
        if card in unseen:
            if card != UNKNOWN:
                unseen.remove(card)
        elif card != UNKNOWN:
            new.append(card)
    if not new:
        return
    if len(new) <= unseen.count(UNKNOWN):
        for card in new:
            learn(table, player, card)
    elif not player.cards_in_doubt:
        player.cards_in_doubt = True
        dealt, shown = cards_text(player.down + player.up), cards_text(cards)
        table.report(
            "shown-cards-differ",
            player.index,
            f"{player.name} showed {shown}, but was dealt {dealt}.",
            dealt,
            shown,
        )


def learn(table: Table, player: Player, card: int) -> None:
    """Put a name to one of his hidden cards."""
    # After a draw that hid which cards he threw, he may prove to have kept this one.
    kept = table.holders.get(card, NOBODY) == player.index
    if not kept or card in player.down or card in player.up:
        note_cards(table, (card,), player.index)
    if UNKNOWN in player.down:
        player.down[player.down.index(UNKNOWN)] = card
    else:
        player.up[player.up.index(UNKNOWN)] = card
