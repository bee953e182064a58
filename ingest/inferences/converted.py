"""What `convert` must work out, where a format demands a fact that the first record lacks."""

from typing import Final

from ingest.inference import Inference

BRING_IN_AS_POSTED: Final = Inference(
    "bring-in-as-posted",
    "the first record did not state the bring-in, so its size is taken from the play",
    ("bring-in-wrong-amount",),
)
CALLS_FROM_BETS: Final = Inference(
    "calls-from-bets",
    "the first record gave no amount for a call, so each is taken to match the bet",
    ("call-wrong-amount", "check-facing-bet"),
)
DEAD_BLINDS_AS_ANTES: Final = Inference(
    "dead-blinds-as-antes",
    "the format has no dead blinds, so those of the first record are among the antes",
    ("ante-wrong",),
)
DEAL_IN_ORDER: Final = Inference(
    "deal-in-order",
    "the first record did not say how the cards were dealt, so that is taken to be by the rules",
    ("deal-out-of-order", "card-wrong-face", "timeout-mishandled"),
)
RAKE_FROM_AWARDS: Final = Inference(
    "rake-from-awards",
    "the first record printed no rake, so it is taken to be what the awards leave over",
    ("pot-mismatch",),
)
RETURN_FROM_BETS: Final = Inference(
    "return-from-bets",
    "the first record printed no uncalled bet, so it is taken to be what nobody matched",
    ("uncalled-bet-wrong",),
)
TABLE_SIZE_FROM_SEATS: Final = Inference(
    "table-size-from-seats",
    "the first record gave no size that fits its seat numbers, so the smallest usual one is taken",
)
