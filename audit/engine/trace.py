"""What a replay leaves behind for statistics: each decision, and each pot with its winners."""

from mypy_extensions import mypyc_attr

from ingest.events import BET, CALL, RAISE


@mypyc_attr(acyclic=True)
class Decision:
    """One turn, with the choice that the player faced."""

    pot: int = 0  # before he acted, with the bets of this round
    left: int = 0  # players still in, himself among them
    can_raise: bool = False  # a bet, completion or raise was legal
    forced: bool = False  # he was due to bring in
    either_size: bool = False  # fourth street, with both the small and the big bet legal
    big: bool = False  # he used the big one

    def __init__(self, event: int, player: int, round_: int, kind: int, owed: int, bets: int):
        self.event = event
        self.player = player
        self.round = round_  # betting rounds count from 0
        # What it amounted to: FOLD, CHECK, CALL, BRING_IN, BET (the round's first full bet, so
        # also a completion or a full-bet bring-in), RAISE, or TIMEOUT for a protected all-in.
        # Outside a betting round: DISCARD, LOOK, or STAKE for Ultimate Hold'em's Play bet.
        self.kind = kind
        self.owed = owed
        self.bets = bets  # before he acted; the big blind or the completion is the first

    def has_choice(self) -> bool:
        """False for a bring-in that cannot be more, and for a check with nobody left to bet at."""
        return self.can_raise or (self.owed > 0 and not self.forced)

    def raises(self) -> bool:
        return self.kind == BET or self.kind == RAISE

    def pays(self) -> bool:
        return self.kind == CALL or self.raises()


@mypyc_attr(acyclic=True)
class Pot:
    """The main pot or a side pot, before rake."""

    def __init__(self, amount: int, contenders: list[int]) -> None:
        self.amount = amount
        self.contenders = contenders  # seat indexes of those who paid for it and did not fold
        self.high: list[list[int]] = []  # the winners on each board run; empty if unknown
        self.low: list[list[int]] = []  # likewise; an empty run has no qualifying low
