"""What a finding leads to, and a hand's one settlement."""

from typing import Final, NamedTuple

Owed = tuple[tuple[str, int], ...]  # who was underpaid (positive) or overpaid (negative)

# A rule's remedy, and a settlement's basis.
REFUND: Final = "refund"
UNDETERMINED: Final = "undetermined"
RECOMPUTED: Final = "recomputed"
STANDS: Final = "stands"
BASES: Final = {
    REFUND: "whoever lost in the hand gets that back from the house, and winners keep theirs",
    UNDETERMINED: "the record cannot say, and a person decides",
    RECOMPUTED: "each player is due what a correct settlement gives",
    STANDS: "play went on after the fault, and the result holds",
}
# A remedy only. Chips that were no part of the hand's result are put back, on top of a refund too.
RESTORED: Final = "restored"
REMEDIES: Final = BASES | {RESTORED: "chips that left or joined a stack between hands are put back"}

# Rule.corrects: what the recount of a pot puts right for a finding, in the order that it does so.
DIVISION: Final = "division"
RETURN: Final = "return"
CARRY: Final = "carry"
BALANCE: Final = "balance"
ANTE: Final = "ante"
OVERCALL: Final = "overcall"
RAKE: Final = "rake"
FEES: Final = "fees"
CORRECTIONS: Final = (DIVISION, RETURN, CARRY, BALANCE, ANTE, OVERCALL, RAKE, FEES)


class Settlement(NamedTuple):
    basis: str
    owed: Owed  # each player's due result less his recorded one
    house: int  # with this, `owed` adds up to zero
    reason: str  # why it is undetermined
    rules: tuple[str, ...]  # those whose findings it rests on
