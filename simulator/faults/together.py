"""Which faults can share a hand and still be told apart, so that each must be found."""

from typing import Final, NamedTuple

from simulator.faults.fault import AWARDS, RAKE, RECORD, RETURN, SEATS, SHOWS, Fault

# After these nobody can say who is still in, what he holds, or what he may bet.
_SPOIL_PLAY: Final = (
    "duplicate-seat", "bet-over-stack", "duplicate-card", "deal-wrong-count", "card-wrong-face",
    "discard-not-held", "draw-count-mismatch", "shown-cards-differ", "round-unfinished",
    "check-facing-bet", "dealt-without-stakes", "river-decision-missing", "pot-carry-wrong",
    "table-not-approved",
)  # fmt: skip
# These leave open how large the pots or the shares of them are, and so hide an error in either.
_BLUR_MONEY: Final = (
    "ante-wrong", "blind-wrong", "call-wrong-amount", "uncalled-bet-wrong", "pot-mismatch",
)  # fmt: skip
_DIVISIONS: Final = ("wrong-winner", "payout-wrong-amount", "odd-chip-misplaced")


class Placed(NamedTuple):
    fault: Fault
    player: str  # whom the finding must name, if anyone
    street: str


def may_follow(earlier: Placed, later: Fault, street: str) -> bool:
    first = earlier.fault
    if later.rule == first.rule or later.stage == RECORD:
        return False
    if first.rule in _SPOIL_PLAY:
        return later.stage == RAKE and first.stage < RAKE
    if later.rule in _DIVISIONS:
        blurred = first.rule in _BLUR_MONEY and later.rule != "wrong-winner"
        return not blurred and first.stage != AWARDS
    if later.rule == "pot-mismatch":
        explains = first.stage in (RETURN, AWARDS) or first.rule == "rake-under-schedule"
        return first.rule == "wrong-winner" or not explains
    if later.stage == RETURN:
        return first.rule not in _BLUR_MONEY
    if later.stage == RAKE:
        return first.stage not in (RETURN, RAKE)
    if first.stage == SEATS:
        return later.stage != SEATS
    return later.stage >= SHOWS or street != earlier.street
