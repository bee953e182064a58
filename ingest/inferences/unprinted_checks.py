"""The checks that BetOnline's pot-limit hands sometimes leave out."""

from typing import Final

from ingest.events import CHECK, NOBODY, STREET
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

UNPRINTED_CHECKS: Final = Inference(
    "unprinted-checks",
    "this layout drops checks, so a player passed over with no bet to face is taken to check",
    ("wrong-opener", "round-unfinished"),
)


def check_up_to(builder: HandBuilder, actor: int = NOBODY) -> None:
    """Call before each printed action after the flop, and at the end of each such round."""
    if builder.standing:
        return
    states, events, button = builder.states, builder.hand.events, builder.hand.button
    street = max([at for at, event in enumerate(events) if event.kind == STREET])
    acted = {event.player for event in events[street:]}
    most = max([state.put_in for state in states])
    able = [at for at, s in enumerate(states) if s.put_in == most and not (s.folded or s.all_in)]
    able.sort(key=lambda player: states[player].seat.number <= button)
    for player in able if len(able) > 1 else []:
        if player == actor:
            return
        if player not in acted:
            builder.add(CHECK, player).inferred = builder.hand.infer(UNPRINTED_CHECKS)
