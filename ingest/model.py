"""The one hand model that every reader yields. It records; it never judges or repairs."""

from typing import Final, NamedTuple

from mypy_extensions import mypyc_attr

from ingest.cards import Cards
from ingest.events import NOBODY, Event
from ingest.inference import Inference, PassedOver

# What a record promises, as bits of Hand.records. A missing fact is a finding only if promised.
PROCEDURE: Final = 1  # the order and faces of the deal, and event indexes worth quoting
DEALS: Final = 2  # every card dealt to every player has an event, if only as UNKNOWN
UP_CARDS: Final = 4  # every stud up-card has an event
BURNS: Final = 8
LOOKS: Final = 16
BUY_INS: Final = 32
AWARDS: Final = 64  # without it, nets are what the rules award
RAKE_STATED: Final = 128  # without it, what the awards leave over is taken to be rake
SILENT_RETURNS: Final = 256  # an uncalled bet may go back with no RETURN and outside the award
UNSEEN_DRAWS: Final = 512  # a draw has no events, not even how many cards were taken
IMPLIED_CALLS: Final = 1024  # a call states no amount, so its amount cannot be wrong
SMALL_BLIND_ON_BUTTON: Final = 2048  # as heads-up, it may stay there when a third player joins
RAKE_BY_PLAYER: Final = 4096  # winners who share a pot may be raked at different rates
STACK_CHANGES: Final = 8192  # every change to a stack between hands is in `Seat.kept`
BOMB_POT: Final = 16384  # all ante, and the betting begins on the flop

# Hand.limit
FIXED_LIMIT: Final = "fixed"
SPREAD_LIMIT: Final = "spread"
POT_LIMIT: Final = "pot"
NO_LIMIT: Final = "none"

# Hand.currency is an ISO 4217 code or one of these. No two currencies are ever added together.
CHIPS: Final = "chips"
PLAY_MONEY: Final = "play"
TOURNAMENT_CHIPS: Final = "tournament"

# Hand.kill
HALF_KILL: Final = "half"
FULL_KILL: Final = "full"

UNSTATED: Final = -1
HERO: Final = "Hero"  # what many exports call whoever made them


@mypyc_attr(acyclic=True)
class Stakes:
    """The table's stakes as the record states them; 0 where it does not."""

    ante: int = 0
    bring_in: int = 0
    small_blind: int = 0
    big_blind: int = 0
    small_bet: int = 0
    big_bet: int = 0
    min_bet: int = 0
    max_bet: int = 0
    min_buy_in: int = 0
    max_buy_in: int = 0
    chip: int = 0
    cap: int = 0  # the most that one player can put into a hand
    inferred: str = ""  # the inference that took the sizes from the play, if the record has none
    guessed: bool = False  # the sizes only let the play be followed, and are not the table's stakes
    dead_antes: bool = False  # antes all go to the main pot, so a short one wins them in full

    def copy(self) -> "Stakes":
        other = Stakes()
        other.ante, other.bring_in = self.ante, self.bring_in
        other.small_blind, other.big_blind = self.small_blind, self.big_blind
        other.small_bet, other.big_bet = self.small_bet, self.big_bet
        other.min_bet, other.max_bet = self.min_bet, self.max_bet
        other.min_buy_in, other.max_buy_in = self.min_buy_in, self.max_buy_in
        other.chip, other.cap, other.dead_antes = self.chip, self.cap, self.dead_antes
        other.inferred, other.guessed = self.inferred, self.guessed
        return other


@mypyc_attr(acyclic=True)
class Seat:
    dealt_in: bool = True  # a tournament player who sits out is still dealt in
    protections: int = 0
    kept: int | None = None  # his stack less recorded changes since the last hand, or UNSTATED
    anonymous: bool = False  # the name is a position or an alias, and not a person's account
    inferred: str = ""  # the inference that placed him, or that says whether he is dealt in

    def __init__(self, number: int, name: str, stack: int, line: int) -> None:
        self.number = number
        self.name = name
        self.stack = stack  # before the hand's first event, or UNSTATED
        self.line = line

    def is_person(self) -> bool:
        """Whether this name stands for the same one player in every hand at the site."""
        return not self.anonymous and self.name != HERO


class RunHand(NamedTuple):
    """A player's hand on one run of a draw that is run more than once.

    The events give him a single hand, and so name only the cards that every run shares.
    """

    player: int
    run: int
    cards: Cards
    shown: bool  # to the table, and not only dealt to him
    line: int


@mypyc_attr(acyclic=True)
class Hand:
    """One hand. Text that does not apply, or is not stated, is empty."""

    written_site: str = ""  # as an open format spells it; older databases hold the hand under this
    table: str = ""
    number: int = UNSTATED  # counts up by one at the table
    started_at: int | None = None  # whole seconds since 1970, UTC
    game: str = ""  # a table-log game name
    limit: str = ""
    currency: str = CHIPS
    tournament: str = ""
    rulebook: str = "standard"  # the built-in rulebook that governs it unless the user gives one
    button: int = UNSTATED  # a seat number, perhaps of an empty seat
    hero: int = NOBODY  # the seat index of the player whose history this is
    other_heroes: tuple[int, ...] = ()  # those whose own copies have been merged with his
    carried_in: int = 0
    kill: str = ""  # this hand is played for more than `stakes`, which stay the table's own
    records: int = 0
    stated_pot: int = UNSTATED  # as printed, but restated as awards + rake + fees
    stated_pot_line: int = 0
    joined: tuple[str, ...] = ()  # players who join the table during this hand
    # Where the text disagrees with itself about money or cards (a summary against the play).
    # If the replay finds no error that explains it, the hand is unreadable for this reason.
    contradiction: str = ""
    contradiction_line: int = 0
    run_hands: tuple[RunHand, ...] = ()
    inferences: tuple[Inference, ...] = ()
    passed_over: tuple[PassedOver, ...] = ()

    def __init__(self, site: str, hand_id: str, line: int) -> None:
        self.site = site
        self.hand_id = hand_id
        self.line = line
        self.stakes = Stakes()
        self.seats: list[Seat] = []  # in clockwise order, which is by rising number
        self.events: list[Event] = []

    def infer(self, inference: Inference) -> str:
        """Note that the hand rests on this inference. Returns the mark for what it makes."""
        if inference not in self.inferences:
            self.inferences += (inference,)
        return inference.name
