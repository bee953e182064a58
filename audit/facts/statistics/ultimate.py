"""How a player plays Ultimate Hold'em."""

from typing import Final

from audit.facts.record import SeatFacts
from audit.facts.statistic import Count, Once, Rate, Statistic
from audit.ultimate.layout import NEVER, RIVER
from audit.ultimate.mistakes import count_mistakes
from audit.ultimate.replay import UltimateReplay
from poker.games import ULTIMATE, Game

PLAYS: Final = [Once(16), Once(17), Once(18)]  # before the flop, on it, and after the river
GAVE_UP: Final = Once(19)
MISTAKES: Final = Count("tallies", 37, 3)
KNOWN_DECISIONS: Final = Count("tallies", 40, 3)


def _is_ultimate(game: Game) -> bool:
    return game.family == ULTIMATE


def _plays(seats: list[SeatFacts], replay: UltimateReplay) -> None:
    for index, box in enumerate(replay.boxes):
        if box.in_hand():
            for stage, rate in enumerate(PLAYS):
                rate.note(seats[index], stage == min(box.played_on, RIVER))
            GAVE_UP.note(seats[index], box.folded_on != NEVER)


def _by_street(game: Game) -> dict[str, Rate]:
    return {name: PLAYS[stage] for stage, name in enumerate(game.street_names)}


def _mistakes(seats: list[SeatFacts], replay: UltimateReplay) -> None:
    for index, box in enumerate(replay.boxes):
        if box.in_hand():
            mistakes, decisions = count_mistakes(replay, index)
            MISTAKES.add(seats[index], mistakes)
            KNOWN_DECISIONS.add(seats[index], decisions)


STATISTICS: Final = [
    Statistic("play", "Play bet, {}", "Made the Play bet on this street",
              _by_street, _plays, _is_ultimate),
    Statistic("fold", "Fold", "Gave up the Ante and Blind",
              GAVE_UP, _plays, _is_ultimate, heading="Fold"),
    Statistic("mistakes", "Mistakes", "Clearly left the simple strategy, with the cards known",
              Rate([MISTAKES], [KNOWN_DECISIONS]), _mistakes, _is_ultimate, heading="Mistakes",
              is_flag=True),
]  # fmt: skip
