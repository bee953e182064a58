"""The small blind that goes with BetOnline's `post dead`, whose figure is only the live part."""

from typing import Final

from ingest.events import DEAD_BLIND, POST, SMALL_BLIND
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.posted_stakes import whole_blind

UNPRINTED_DEAD_BLIND: Final = Inference(
    "unprinted-dead-blind", "a player who posts dead is taken to pay a small blind besides"
)


def post_dead(builder: HandBuilder, player: int, live: int, small_blind: int) -> None:
    dead = builder.pay(DEAD_BLIND, player, whole_blind(builder, SMALL_BLIND) or small_blind)
    dead.inferred = builder.hand.infer(UNPRINTED_DEAD_BLIND)
    if live:
        builder.pay(POST, player, live)
