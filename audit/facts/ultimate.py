"""The facts of an Ultimate Hold'em hand."""

from functools import lru_cache
from typing import Final

from audit.facts.record import (
    ANTES,
    BILLION,
    DEALT_IN,
    GAVE_UP,
    KNOWN_DECISIONS,
    MISTAKES,
    PLAY_FLOP,
    PLAY_PREFLOP,
    PLAY_RIVER,
    SPOTS,
    SeatFacts,
)
from audit.ultimate.layout import ANTE, NEVER, RIVER, Box, Wager
from audit.ultimate.mistakes import count_mistakes
from audit.ultimate.paytable import trips_edge
from audit.ultimate.replay import UltimateReplay
from audit.ultimate_settings import UltimateSettings
from ingest.events import NOBODY

_PLAYS: Final = (PLAY_PREFLOP, PLAY_FLOP, PLAY_RIVER)


def note_ultimate(facts: list[SeatFacts], replay: UltimateReplay) -> None:
    for index, box in enumerate(replay.boxes):
        if box.in_hand():
            _note_play(facts[index], box)
            mistakes, decisions = count_mistakes(replay, index)
            facts[index].tally(MISTAKES, mistakes)
            facts[index].tally(KNOWN_DECISIONS, decisions)
        for wager in box.wagers:
            if wager.payer != NOBODY:
                _note_wager(facts[wager.payer], wager, replay.layout.terms)


def _note_play(seat: SeatFacts, box: Box) -> None:
    seat.taken |= DEALT_IN
    seat.chances |= PLAY_PREFLOP | PLAY_FLOP | PLAY_RIVER
    if box.played_on != NEVER:
        seat.taken |= _PLAYS[min(box.played_on, RIVER)]
    seat.note(GAVE_UP, box.folded_on != NEVER)
    seat.unit = box.ante or box.placed(ANTE)
    if seat.unit:
        seat.unit_kind = ANTES


def _note_wager(seat: SeatFacts, wager: Wager, terms: UltimateSettings) -> None:
    """A stake counts for whoever's money it is, so that his four bets add up to his net."""
    if seat.spots is None:
        seat.spots = [0] * (2 * len(SPOTS)) + [_trips_expectation(terms)]
    column = 2 * SPOTS.index(wager.spot)
    seat.spots[column] += wager.staked
    seat.spots[column + 1] += wager.net


@lru_cache(maxsize=64)
def _trips_expectation(terms: UltimateSettings) -> int:
    return round(-trips_edge(terms) * BILLION)
