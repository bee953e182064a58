"""Whose turn it is."""

from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from ingest.events import NOBODY


def next_pending(table: PotTable, after: int) -> int:
    """The next player clockwise who is owed a turn."""
    players = table.players
    count = len(players)
    index = after
    for _ in range(count):
        index += 1
        if index >= count:
            index = 0
        player = players[index]
        if player.pending and not player.may_sit_by:
            return index
    return NOBODY


def must_act(table: PotTable, player: Player) -> bool:
    """Whether the round cannot end without him: he faces a bet, or has someone to bet against."""
    if not player.pending or player.may_sit_by:
        return False
    round_ = table.round
    if round_.out_of_order and 0 < round_.level <= player.bet:
        return False  # he has paid already, out of turn
    for other in table.players:
        if other is player or other.folded or other.may_be_out:
            continue
        if round_.drawing or other.bet > player.bet or not (other.all_in or other.may_sit_by):
            return True
    return False


def due(table: PotTable) -> int:
    """Who is next in the order of play, even if the round could end without him."""
    round_ = table.round
    if round_.first_actor == NOBODY and round_.openers:
        return round_.openers[0]
    return next_pending(table, round_.cursor)


def to_act(table: PotTable) -> int:
    round_ = table.round
    if round_.closed:
        return NOBODY
    index = due(table)
    if index == NOBODY or must_act(table, table.players[index]):
        return index
    # Once the order is broken, one who need not act may sit before those who must.
    waiting = round_.out_of_order and any([must_act(table, player) for player in table.players])
    return index if waiting else NOBODY


def is_his_turn(table: PotTable, player: Player) -> bool:
    if not player.pending:
        return False
    round_ = table.round
    if round_.first_actor == NOBODY:
        return player.index in round_.openers or player.may_sit_by
    if next_pending(table, round_.cursor) == player.index:
        return True
    if player.may_sit_by or player.passed_over:
        return True
    if not round_.out_of_order:
        return False
    return _is_next_after(table, round_.cursor, player) or _is_next_after(
        table, round_.second_cursor, player
    )


def _is_next_after(table: PotTable, cursor: int, player: Player) -> bool:
    """Once the order is broken, those passed over and those who have paid may be skipped."""
    for other in table.clockwise(cursor):
        if other is player:
            return True
        if not other.passed_over and must_act(table, other):
            return False
    return False
