"""Who reached the showdown, and what he won there."""

from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.facts.record import HIGH_ONLY, LOW_ONLY, SCOOP, SHOWDOWN, WON_AT_SHOWDOWN, SeatFacts
from ingest.events import FOLD


def note_showdown(facts: list[SeatFacts], table: PotTable) -> None:
    stayed = _still_in_after_round_one(table)
    if len(stayed) < 2:
        return
    for player in stayed:
        seat = facts[player.index]
        reached = table.showdown and not player.folded
        seat.note(SHOWDOWN, reached)
        if reached:
            won = player.won > 0 or (player.cashed_out and _would_have_won(table, player.index))
            seat.note(WON_AT_SHOWDOWN, won)
            if table.game.split:
                seat.chances |= SCOOP | HIGH_ONLY | LOW_ONLY
                seat.taken |= _split_result(table, player)


def _still_in_after_round_one(table: PotTable) -> list[Player]:
    out = [not player.dealt_in for player in table.players]
    for decision in table.decisions:
        if decision.round:
            break
        if decision.kind == FOLD:
            out[decision.player] = True
    if table.street_index == 0:  # the hand ended there, whoever left without a turn
        return []
    return [player for player in table.players if not out[player.index]]


def _would_have_won(table: PotTable, index: int) -> bool:
    return any([index in winners for pot in table.pots for winners in pot.high + pot.low])


def _split_result(table: PotTable, player: Player) -> int:
    """SCOOP, HIGH_ONLY, LOW_ONLY, or 0 for nothing and for a part of each."""
    index = player.index
    high = low = False
    alone = True
    for pot in table.pots:
        if len(pot.contenders) < 2 or index not in pot.contenders:
            continue
        if not pot.high:  # the cards are not known, so only the payments can speak
            return SCOOP if [other for other in table.players if other.won > 0] == [player] else 0
        high = high or any([index in winners for winners in pot.high])
        low = low or any([index in winners for winners in pot.low])
        alone = alone and all([one == index for run in pot.high + pot.low for one in run])
    if high and alone:
        return SCOOP
    if high == low:
        return 0
    return HIGH_ONLY if high else LOW_ONLY
