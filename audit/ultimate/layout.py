"""The Ultimate Hold'em table: each player's betting spots, and the house's own hand."""

from typing import Final, NamedTuple

from audit.checks import Checklist
from audit.engine.state import Player, Table
from audit.result import NO_EVENT
from audit.settings import Settings
from ingest.events import HOUSE, NOBODY, STAKE, TIMEOUT, Event
from ingest.model import UNSTATED, Hand, Seat
from ingest.money import CENT

ANTE: Final = "ante"
BLIND: Final = "blind"
PLAY: Final = "play"
TRIPS: Final = "trips"
SPOTS: Final = (ANTE, BLIND, PLAY, TRIPS)
SPOT_TITLES: Final = {ANTE: "Ante", BLIND: "Blind", PLAY: "Play bet", TRIPS: "Trips bet"}

# Stages of a hand.
NEVER: Final = -1
PREFLOP: Final = 0
FLOP: Final = 1
RIVER: Final = 2
SHOWDOWN: Final = 3
STAGES: Final = ("preflop", "flop", "river", "showdown")

STAGE_WORDS: Final = ("before the flop", "on the flop", "after the river", "at the showdown")
BOARD_WORDS: Final = ("the first decisions", "the flop", "the turn and river", "the showdown")

HOLE_CARDS: Final = 2
FULL_BOARD: Final = 5
BOARD_SIZES: Final = (0, 3, FULL_BOARD, FULL_BOARD)  # by the end of each stage


class Place(NamedTuple):
    """Where in the record something happened, so that it can be reported there later."""

    event: int
    street: str


class Wager:
    """All that one person has on one of a player's spots, and what the house did with it."""

    def __init__(self, spot: str, payer: int, payer_name: str) -> None:
        self.spot = spot
        self.payer = payer  # a seat index, or NOBODY for a backer with no seat
        self.payer_name = payer_name
        self.stakes: list[int] = []
        self.staked = 0
        self.net = 0  # as settled, rightly or not
        self.settled_at: Place | None = None


class Box:
    """One seat's bets and decisions."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.wagers: list[Wager] = []
        self.ante = 0  # this and `blind` are as they stood when the deal began
        self.blind = 0
        self.staked_at: Place | None = None  # his last Ante or Blind before the deal
        self.dealt_at: Place | None = None
        self.last_late_stake = NO_EVENT
        self.checked_on = NEVER  # the latest stage with a recorded check
        self.played_on = NEVER
        self.play_bet = 0  # the first, if he made several
        self.folded_on = NEVER
        self.overdrawn = False

    def on(self, spot: str) -> list[Wager]:
        return [wager for wager in self.wagers if wager.spot == spot]

    def placed(self, spot: str) -> int:
        """The chips on a spot, whoever owns them."""
        total = 0
        for wager in self.wagers:
            if wager.spot == spot:
                total += wager.staked
        return total

    def in_hand(self) -> bool:
        return self.dealt_at is not None or (self.ante > 0 and self.blind > 0)

    def is_unequal(self) -> bool:
        """Whether Ante and Blind differed at the deal, and no late stake made them equal."""
        differed = self.ante > 0 and self.blind > 0 and self.ante != self.blind
        return differed and self.placed(ANTE) != self.placed(BLIND)

    def undecided(self) -> bool:
        return self.played_on == NEVER and self.folded_on == NEVER


class Layout(Table):
    def __init__(self, hand: Hand, settings: Settings, checklist: Checklist) -> None:
        super().__init__(hand, settings, checklist)
        self.terms = settings.ultimate
        self.chip = hand.stakes.chip or CENT
        self.boxes = [Box(player) for player in self.players]
        self.house = Player(HOUSE, Seat(0, "the house", 0, hand.line))
        self.stage = PREFLOP
        self.board_stage = PREFLOP  # the last stage on which board cards came
        self.stakes_closed = False
        self.showdown_at: Place | None = None
        self.deals: list[tuple[int, Event]] = []  # before the flop, each with its event index
        self.miscounted: list[int] = []  # holders whose number of cards has been reported
        self.burns = 0  # cards burnt on this street
        self.board_at: Place | None = None  # this street's last board cards
        self.board_is_wrong = False

    def here(self) -> Place:
        return Place(self.event, self.street)

    def play_multiples(self) -> tuple[int, ...]:
        """The Play bets allowed now, in antes."""
        if self.stage == PREFLOP:
            return (3, 4)
        return self.terms.flop_bets if self.stage == FLOP else (1,)

    def button_decides(self) -> bool:
        """Whether the button says who gets the first card."""
        return self.settings.button_moves and self.hand.button != UNSTATED

    def holder(self, index: int) -> Player:
        return self.house if index == HOUSE else self.players[index]

    def wager_for(self, event: Event) -> Wager:
        """The wager that a stake or a settlement belongs to, opened if it is new."""
        box = self.boxes[event.player]
        payer = event.backer if event.backer != NOBODY or event.backer_name else event.player
        name = event.backer_name if payer == NOBODY else self.players[payer].name
        for wager in box.wagers:
            if wager.spot == event.name and wager.payer_name == name:
                return wager
        box.wagers.append(Wager(event.name, payer, name))
        return box.wagers[-1]

    def clockwise_from(self, seat_number: int) -> list[Box]:
        """Every box, beginning with the first after this seat."""
        first = 0
        for seat in self.hand.seats:
            if seat.number <= seat_number:
                first += 1
        return self.boxes[first:] + self.boxes[:first]


class Stake:
    """Chips that are being put on a spot."""

    def __init__(self, layout: Layout, event: Event) -> None:
        self.box = layout.boxes[event.player]
        self.wager = layout.wager_for(event)
        self.amount = event.amount
        self.consent = event.consent


def is_decision(event: Event) -> bool:
    return event.kind <= TIMEOUT or (event.kind == STAKE and event.name == PLAY)


def held(holder: Player) -> int:
    return len(holder.down) + len(holder.up)
