"""Moving the turn on, also when a player takes one that is not his."""

from audit.engine import moments, turns
from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from ingest.events import NOBODY, Event
from poker.games import STUD


def take_turn(table: PotTable, player: Player, event: Event) -> bool:
    """Move the turn on, in betting or in a draw. False if it was not his."""
    round_, turn = table.round, table.turn
    turn.player, turn.event = player, event
    turn.is_his = turns.is_his_turn(table, player)
    turn.opens = round_.first_actor == NOBODY and _could_open(table, player)
    table.ask(moments.TURN, turn)
    if turn.opens:
        table.ask(moments.OPENING, turn)
    if turn.is_his:
        if not player.passed_over:
            round_.second_cursor = player.index
        round_.cursor = player.index
    elif player.folded or (player.all_in and not round_.drawing):
        return False
    else:
        _jump_to(table, player)
    if round_.first_actor == NOBODY:
        round_.first_actor = player.index
    player.pending = player.passed_over = False
    if player.may_be_out:
        player.may_be_out = player.may_sit_by = False
    return turn.is_his


def _could_open(table: PotTable, player: Player) -> bool:
    if player.folded or player.all_in or table.round.drawing:
        return False
    third_street = table.street_index == 0 and table.game.family == STUD
    return third_street or (player.pending and len(table.round.openers) > 0)


def _jump_to(table: PotTable, player: Player) -> None:
    """Those whom he jumped keep their turn, and play may go on from either place."""
    round_ = table.round
    due = turns.due(table)
    if due != NOBODY and not player.pending:
        table.players[due].passed_over = True
    elif due != NOBODY:
        for other in table.clockwise(due - 1):
            if other is player:
                break
            other.passed_over = other.pending
    if round_.first_actor == NOBODY:
        round_.cursor = player.index
    round_.second_cursor = player.index
    round_.out_of_order = True
    round_.level_before_jump = round_.level
