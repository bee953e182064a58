"""The finding that the bring-in and stud's later streets share."""

from audit.checks import Breach
from audit.engine.pot_table import PotTable, Turn
from audit.engine.state import Player
from ingest.cards import cards_text
from ingest.events import NOBODY


def owner_of_turn(table: PotTable) -> Player:
    """Whose up-cards give the first turn, even if he is all-in and it has passed on."""
    round_ = table.round
    return table.players[round_.openers[0] if round_.owner == NOBODY else round_.owner]


def opened_wrongly(table: PotTable, turn: Turn, verb: str, merit: str) -> Breach:
    player, due, owner = turn.player, table.players[table.round.openers[0]], owner_of_turn(table)
    why = f"{owner.name}'s {cards_text(owner.up)} was {merit}"
    if owner is not due:
        why += f", and with that player all-in the turn passed to {due.name}"
    return Breach(
        player.index,
        f"{player.name} {verb} with {cards_text(player.up)}, but {why}.",
        f"{due.name} ({cards_text(due.up)})",
        f"{player.name} ({cards_text(player.up)})",
        turn.event.amount,
        setting="" if owner is due else "next_best_board_opens",
    )
