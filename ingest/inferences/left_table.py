"""A player who leaves in mid-hand, and whose fold is not printed."""

from typing import Final

from ingest.events import FORFEIT, Event
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

LEFT_TABLE: Final = Inference(
    "left-table", "a player who leaves the table and never acts again is taken to give up his hand"
)


def forfeit_on_leaving(builder: HandBuilder, player: int, at: int, line: int) -> None:
    """`at` is how many events there were when he left."""
    state, events = builder.states[player], builder.hand.events
    if not state.took_part or state.folded or state.all_in:
        return
    if not any([event.player == player for event in events[at:]]):
        forfeit = Event(FORFEIT, player, 0, line)
        forfeit.inferred = builder.hand.infer(LEFT_TABLE)
        events.insert(at, forfeit)
        state.folded = True
