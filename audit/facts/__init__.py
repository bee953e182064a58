"""Each hand's facts for the player statistics, drawn from the replay that audited it."""

from audit.engine.pot_replay import PotReplay
from audit.facts.pot_games import note_pot_game
from audit.facts.record import SeatFacts
from audit.facts.ultimate import note_ultimate
from audit.outcome import Outcome
from audit.ultimate.replay import UltimateReplay


def seat_facts(outcome: Outcome) -> list[SeatFacts]:
    """One record for each of `outcome.hand.seats`, in that order.

    The hand must have been replayed with a trace. A hand with no replay counts toward nothing.
    """
    replay = outcome.replay
    if replay is None:
        return [SeatFacts() for _ in outcome.hand.seats] if outcome.hand else []
    facts: list[SeatFacts] = []
    for player in replay.table.players:
        seat = SeatFacts()
        seat.all_in_net = player.net
        facts.append(seat)
    if isinstance(replay, PotReplay):
        note_pot_game(facts, replay)
    elif isinstance(replay, UltimateReplay):
        note_ultimate(facts, replay)
    return facts
