"""The choices that players made, out of all the turns that a replay traced."""

from audit.engine.pot_replay import PotReplay
from audit.engine.replay import Replay
from audit.engine.trace import Decision
from audit.ultimate.replay import UltimateReplay
from ingest.events import BRING_IN, CHECK, LOOK


def choices(replay: Replay | None) -> dict[int, Decision]:
    """By their events' indexes. A turn with only one legal action is no choice."""
    made: dict[int, Decision] = {}
    if isinstance(replay, PotReplay):
        table = replay.table
        for turn in table.decisions:
            if (turn.kind != BRING_IN and turn.kind != CHECK) or turn.has_choice():
                made[turn.event] = turn
        for turn in table.card_choices:
            if turn.kind == LOOK:  # only the first player could have opened instead
                turn.can_raise = turn.player == table.blind_opener
            if turn.kind != LOOK or turn.can_raise:
                made[turn.event] = turn
    elif isinstance(replay, UltimateReplay):
        for turn in replay.decisions:
            made[turn.event] = turn
    return made
