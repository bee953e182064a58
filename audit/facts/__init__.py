"""Each hand's facts for the player statistics, drawn from the replay that audited it."""

from typing import Final

from audit.engine.pot_replay import PotReplay
from audit.facts.all_in import AllIn, all_in_of
from audit.facts.pot_games import note_pot_game
from audit.facts.record import SeatFacts
from audit.facts.starting import note_starting
from audit.facts.statistic import Play
from audit.facts.statistics import STATISTICS
from audit.facts.ultimate import note_ultimate
from audit.outcome import Outcome
from audit.ultimate.replay import UltimateReplay
from poker.games import GAMES

_COUNTERS: Final = {
    name: list(dict.fromkeys([one.count for one in STATISTICS if one.games(game)]))
    for name, game in GAMES.items()
}


def seat_facts(outcome: Outcome) -> tuple[list[SeatFacts], AllIn | None]:
    """One record for each of `outcome.hand.seats`, and any all-in that is still to be settled.

    The hand must have been replayed with a trace. A hand with no replay counts toward nothing.
    """
    replay = outcome.replay
    if replay is None:
        return [SeatFacts() for _ in outcome.hand.seats] if outcome.hand else [], None
    facts: list[SeatFacts] = []
    for player in replay.table.players:
        seat = SeatFacts()
        seat.all_in_net = player.net
        facts.append(seat)
    note_starting(facts, replay.table, GAMES[outcome.game])
    if isinstance(replay, PotReplay):
        note_pot_game(facts, replay)
        _count(facts, outcome.game, Play(replay.table))
        return facts, all_in_of(facts, replay.table, replay.rake + replay.fees)
    if isinstance(replay, UltimateReplay):
        note_ultimate(facts, replay)
        _count(facts, outcome.game, replay)
    return facts, None


def _count(facts: list[SeatFacts], game: str, play: Play | UltimateReplay) -> None:
    for count in _COUNTERS[game]:
        count(facts, play)
