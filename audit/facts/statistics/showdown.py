"""Who reached the showdown, and what he won there."""

from typing import Final

from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.facts.record import SeatFacts
from audit.facts.statistic import Once, Play, Statistic
from ingest.events import FOLD
from poker.games import Game

SHOWDOWN: Final = Once(7)
WON_AT_SHOWDOWN: Final = Once(8)
SCOOP: Final = Once(11)
HIGH_ONLY: Final = Once(12)
LOW_ONLY: Final = Once(13)


def _is_split(game: Game) -> bool:
    return game.split


def _showdown(seats: list[SeatFacts], play: Play) -> None:
    table = play.table
    if table.street_index == 0:  # the hand ended there, whoever left without a turn
        return
    folded = [decision.player for decision in play.first_round if decision.kind == FOLD]
    stayed = [one for one in table.players if one.dealt_in and one.index not in folded]
    if len(stayed) < 2:
        return
    for player in stayed:
        seat = seats[player.index]
        reached = table.showdown and not player.folded
        SHOWDOWN.note(seat, reached)
        if reached:
            won = player.won > 0 or (player.cashed_out and _would_have_won(table, player.index))
            WON_AT_SHOWDOWN.note(seat, won)
            if table.game.split:
                result = _split_result(table, player)
                for rate in (SCOOP, HIGH_ONLY, LOW_ONLY):
                    rate.note(seat, rate is result)


def _would_have_won(table: PotTable, index: int) -> bool:
    return any([index in winners for pot in table.pots for winners in pot.high + pot.low])


def _split_result(table: PotTable, player: Player) -> Once | None:
    """None for nothing, and for a part of each half."""
    index = player.index
    high = low = False
    alone = True
    for pot in table.pots:
        if len(pot.contenders) < 2 or index not in pot.contenders:
            continue
        if not pot.high:  # the cards are not known, so only the payments can speak
            return SCOOP if [one for one in table.players if one.won > 0] == [player] else None
        high = high or any([index in winners for winners in pot.high])
        low = low or any([index in winners for winners in pot.low])
        alone = alone and all([one == index for run in pot.high + pot.low for one in run])
    if high and alone:
        return SCOOP
    if high == low:
        return None
    return HIGH_ONLY if high else LOW_ONLY


STATISTICS: Final = [
    Statistic("went_to_showdown", "Went to showdown", "Of the hands held after the first round",
              SHOWDOWN, _showdown, heading="WTSD"),
    Statistic("won_at_showdown", "Won at showdown", "Won any share of the pot",
              WON_AT_SHOWDOWN, _showdown, heading="W$SD"),
    Statistic("scoop", "Scoop", "Won all of every pot, at a hi-lo showdown",
              SCOOP, _showdown, _is_split, heading="Scoop"),
    Statistic("high_only", "High only", "Won only high shares", HIGH_ONLY, _showdown, _is_split),
    Statistic("low_only", "Low only", "Won only low shares", LOW_ONLY, _showdown, _is_split),
]  # fmt: skip
