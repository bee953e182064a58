"""Stakes with no sign at a real-money table of a site that plays only for euros."""

from typing import Final

from ingest.inference import Inference

ASSUMED_EUROS: Final = Inference(
    "assumed-euros", "the stakes name no currency, so they are taken to be in the site's own"
)
