"""Disconnection protection at a site that does not say how many a player has."""

from typing import Final

from ingest.inference import Inference

PROTECTION_LEFT: Final = Inference(
    "protection-left",
    "a player whom the site treats as all-in is taken to have had a protection left",
    ("timeout-mishandled",),
)
