"""What one step of a replay holds. Money is in the integers of `ingest.money`."""

from typing import Final, NamedTuple

from audit.result import Finding

# SeatShown.status
PLAYING: Final = "playing"
FOLDED: Final = "folded"
MUCKED: Final = "mucked"
ALL_IN: Final = "all_in"
SITTING_OUT: Final = "sitting_out"


class Card(NamedTuple):
    text: str  # `As`, or `??` when the record does not name it
    public: bool  # dealt face up, or shown by now; any other is its holder's secret
    up: bool  # dealt face up


class Spot(NamedTuple):
    """One of Ultimate Hold'em's betting spots, backers' chips included."""

    name: str  # ante, blind, trips or play
    staked: int
    result: int | None  # the net result, once settled


class SeatShown(NamedTuple):
    number: int
    player: str
    stack: int | None  # None when the record does not state it
    bet: int  # in front of him in this round
    won: int  # awarded so far
    net: int | None  # on the last step of a finished hand only
    status: str
    cards: tuple[Card, ...]
    runs: tuple[tuple[Card, ...], ...]  # his hand on each run, if the draw is run more than once
    holdings: tuple[str, ...]  # what his cards make on each board or run, once they are public
    spots: tuple[Spot, ...]
    inferred: str  # the inference that seated him, if the record does not

    @property
    def holding(self) -> str:
        return " / ".join(self.holdings)


class PotShown(NamedTuple):
    amount: int
    players: tuple[str, ...]  # who can win it


class Share(NamedTuple):
    """The part of a pot that one hand, or several tied ones, can win."""

    pot: int  # 0 for the main pot, then the side pots from 1
    run: int | None  # the board, from 1; None if there is only one
    half: str  # high, low or badugi; empty if the pot is not halved


class Award(NamedTuple):
    player: str
    amount: int
    shares: tuple[Share, ...]  # none if he won nothing, or the record cannot say what
    uncalled: int  # his own uncalled bet, where the site pays it as part of the award


class Legal(NamedTuple):
    """A legal action, with the least and most chips that it may add (cards, for a discard)."""

    action: str  # fold, check, call, bring_in, bet, complete, raise, discard, look, play
    low: int
    high: int | None  # None when only an unstated stack limits it

    def allows(self, amount: int) -> bool:
        return self.low <= amount and (self.high is None or amount <= self.high)


class Price(NamedTuple):
    """What it costs a player to stay in, and what he then plays for if nobody adds more."""

    call: int  # 0 if there is no bet to him
    pots: tuple[PotShown, ...]  # those that he could win, with his call in them

    @property
    def pot(self) -> int:
        """What he could win, his call aside."""
        return sum([pot.amount for pot in self.pots]) - self.call

    @property
    def break_even(self) -> float:
        """The equity at which the call neither wins nor loses."""
        return self.call / (self.pot + self.call) if self.call else 0.0


class Taken(NamedTuple):
    """The action that a step's event really was, beside the choice that the player had."""

    player: str
    action: str  # as in Legal, or timeout
    amount: int  # chips added, or cards discarded
    bet_before: int
    legal: bool
    choices: tuple[Legal, ...]  # none when it was not his turn
    due: str  # whose turn it was; empty for nobody's, or if the record cannot say
    price: Price | None  # None out of turn, at a draw, and where there is no pot


class Step(NamedTuple):
    """The table just after one event. The first step comes before any, the last after all."""

    number: int  # its place in the list, so one more than `event`
    event: int | None  # an index into Hand.events; None on the first and last steps
    kind: str  # one of ingest.events.KIND_NAMES, start, end, or stopped for a broken record
    player: str  # whom the event concerns, if anyone
    line: int
    street: str
    sentence: str  # names public cards only, so anyone may read it
    seats: tuple[SeatShown, ...]  # in the order of Hand.seats
    boards: tuple[tuple[str, ...], ...]  # one for each run; none until a card is out
    pot: int  # everything not yet paid out, this round's bets included
    pots: tuple[PotShown, ...]  # the same money: the main pot, then the side pots
    house: tuple[Card, ...]
    house_holding: str
    may_act: tuple[str, ...]  # everyone who could be next
    to_act: str  # whose turn it is now; empty for nobody's, or if the record cannot say
    legal: tuple[Legal, ...]  # what he may do
    price: Price | None  # and what it would cost him
    taken: Taken | None  # when this step's event was a player's decision
    awards: tuple[Award, ...]
    inferred: str  # the inference that made or changed this step's event
    unprinted: tuple[str, ...]  # a sentence for each sum that moves here with no line of its own
    findings: tuple[Finding, ...]
