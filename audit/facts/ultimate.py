"""The facts of an Ultimate Hold'em hand."""

from functools import lru_cache

from audit.facts.record import ANTES, BILLION, DEALT_IN, SPOTS, TAKEN, SeatFacts
from audit.ultimate.layout import ANTE, Wager
from audit.ultimate.paytable import trips_edge
from audit.ultimate.replay import UltimateReplay
from audit.ultimate_settings import UltimateSettings
from ingest.events import NOBODY


def note_ultimate(facts: list[SeatFacts], replay: UltimateReplay) -> None:
    for index, box in enumerate(replay.boxes):
        if box.in_hand():
            seat = facts[index]
            seat.packed[TAKEN] = DEALT_IN
            seat.unit = box.ante or box.placed(ANTE)
            if seat.unit:
                seat.unit_kind = ANTES
        for wager in box.wagers:
            if wager.payer != NOBODY:
                _note_wager(facts[wager.payer], wager, replay.layout.terms)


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
