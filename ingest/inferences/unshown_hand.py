"""A player who "does not show", which sites say both of a winner and of a loser who mucks."""

from typing import Final

from ingest.inference import Inference

UNSHOWN_HAND: Final = Inference(
    "unshown-hand",
    "a player who does not show, and wins none of a contested pot, is taken to have mucked",
    ("wrong-winner",),
)
