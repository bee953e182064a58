"""Who sits at a table from hand to hand: sessions, buy-ins, stacks, the button and the clock."""

from typing import Final

from audit.settings import NEVER, ONE_PER_FULL, Settings
from audit.spanning import MAX_REACH
from ingest import events as ev
from ingest.events import NOBODY, SECOND, Event
from ingest.model import (
    AWARDS,
    BURNS,
    BUY_INS,
    DEALS,
    LOOKS,
    PROCEDURE,
    RAKE_STATED,
    UP_CARDS,
    Hand,
    Seat,
)
from ingest.money import UNIT
from poker.games import STUD, ULTIMATE
from simulator.chance import Dice
from simulator.plan import TablePlan, least_bet
from simulator.rulebook import RATHOLING_MINUTES
from simulator.styles import HANDLES, HERO, STYLE_OF, Style

RECORDS: Final = PROCEDURE | DEALS | UP_CARDS | BURNS | LOOKS | BUY_INS | AWARDS | RAKE_STATED
HOUR: Final = 3600
DAY: Final = 24 * HOUR
USUAL_HAND: Final = 75  # seconds
# An Ante, a Blind and the largest Play bet, with something to spare.
ULTIMATE_ANTES: Final = 8


class Regular:
    """A player of this table, seated or not."""

    seat: int = 0  # 0 while he is away
    stack: int = 0  # what he has, or last left with
    hands_left: int = 0  # in this session
    resting: int = 0  # hands that he will still sit out
    protections: int = 0
    last_seen: int = -1  # the number of the last hand in which he held a seat
    seen_at: int = 0  # when that hand began
    last_buy: int = 0  # the number of the hand of his last buy-in
    bought_short: bool = False

    def __init__(self, name: str, style: Style) -> None:
        self.name = name
        self.style = style


class Lineup:
    def __init__(self, plan: TablePlan, settings: Settings, dice: Dice) -> None:
        self.plan = plan
        self.settings = settings
        self.dice = dice
        names = HANDLES[: 2 * plan.seats + 4]
        self.regulars = {name: Regular(name, STYLE_OF[name]) for name in names}
        self.number = 0
        self.last_in_doubt = 0  # the last hand that later ones cannot be compared with
        self.doubt_ended: int | None = 0  # when the hand after it began
        self.button = 0
        self.carried = 0
        self.time = plan.start
        self._day = -1
        self._wanted = plan.seats  # how full the table tends to be just now

    def next_hand(self) -> tuple[Hand, list[Event]]:
        """A hand with its seats filled, and the buy-ins that are about to be made."""
        self.number += 1
        self._keep_time()
        if self.doubt_ended is None:
            self.doubt_ended = self.time
        seated = self._seat_players()
        hand = blank_hand(self.plan, self.number, self.time)
        hand.carried_in = self.carried
        buys: list[Event] = []
        playing = len(seated)
        for index, regular in enumerate(seated):
            arriving = regular.last_seen != self.number - 1
            seat = Seat(regular.seat, regular.name, 0 if arriving else regular.stack, 0)
            seat.protections = regular.protections
            hand.seats.append(seat)
            amount = self._purchase(regular, arriving)
            if amount:
                buys.append(Event(ev.BUY_IN, index, amount, 0))
            elif regular.resting and playing > 3:
                seat.dealt_in = False
                playing -= 1
        if self.plan.game.family != STUD:
            dealt = [seat.number for seat in hand.seats if seat.dealt_in]
            hand.button = next_seat(dealt, self.button)
        return hand, buys

    def must_buy_in_full(self, name: str) -> bool:
        """Whether a short buy by him now would be a fault that the log alone can prove."""
        if self.settings.short_buys != ONE_PER_FULL:
            return self.settings.short_buys == NEVER
        regular = self.regulars[name]
        if regular.last_seen < 0:
            return self.number > self.last_in_doubt + 1
        in_reach = regular.last_buy > max(self.last_in_doubt, self.number - MAX_REACH)
        return regular.bought_short and in_reach

    def must_bring_back(self, name: str) -> int:
        """What he took from the table, if he is coming back within the ratholing period."""
        regular = self.regulars[name]
        returning = regular.last_seen < self.number - 1
        return regular.stack if returning and self._is_recent(regular.seen_at) else 0

    def is_plain_buy(self, name: str) -> bool:
        """Whether the log alone proves that he has nothing to bring back."""
        return not (self.must_bring_back(name) or self._is_recent(self.doubt_ended or 0))

    def _is_recent(self, time: int) -> bool:
        return self.time - time < 60 * RATHOLING_MINUTES

    def log_leaving(self, hand: Hand) -> None:
        """Add to a closed hand those whose session it ends."""
        for index, seat in enumerate(hand.seats):
            regular = self.regulars[seat.name]
            if regular.hands_left <= 0 and regular.stack:
                leaving = Event(ev.LEAVE, index, regular.stack, 0)
                leaving.at = hand.events[-1].at
                hand.events.append(leaving)

    def close(self, hand: Hand) -> None:
        """Go on from the hand as it was played, right or wrong."""
        stacks = [seat.stack for seat in hand.seats]
        self.carried = 0
        for event in hand.events:
            kind = event.kind
            if kind == ev.TIMEOUT and event.name == "all_in":
                regular = self.regulars[hand.seats[event.player].name]
                regular.protections = max(regular.protections - 1, 0)
            elif kind == ev.CARRY:
                self.carried += event.amount
            elif event.amount and event.player != NOBODY:
                if kind == ev.BUY_IN and not stacks[event.player]:
                    self._note_buy(hand.seats[event.player].name, event.amount)
                stacks[event.player if event.backer == NOBODY else event.backer] += _gain(event)
        for index, seat in enumerate(hand.seats):
            seated = self.regulars.get(seat.name)
            if seated is not None and seated.seat == seat.number:
                seated.stack = max(stacks[index], 0)
                seated.last_seen, seated.seen_at = self.number, self.time
                seated.hands_left -= 1
                seated.resting = max(seated.resting - 1, 0)
        self.button = hand.button
        self.time += hand.events[-1].at // SECOND + self.dice.between(4, 12)

    def _note_buy(self, name: str, amount: int) -> None:
        regular = self.regulars[name]
        regular.last_buy = self.number
        regular.bought_short = amount < self.plan.stakes.min_buy_in

    def _keep_time(self) -> None:
        """Each day has its share of the hands, in one sitting that ends late in the evening."""
        plan = self.plan
        day = (self.number - 1) * plan.days // plan.hands
        if day == self._day:
            return
        self._day = day
        length = plan.hands // plan.days * USUAL_HAND
        opens = max(22 * HOUR - length - self.dice.below(4 * HOUR), 0)
        if plan.start + day * DAY + opens > self.time:
            self.time = plan.start + day * DAY + opens
            for regular in self.regulars.values():
                if self.dice.chance(0.5):
                    regular.hands_left = 0

    def _seat_players(self) -> list[Regular]:
        dice, most = self.dice, self.plan.seats
        if dice.chance(0.01):
            self._wanted = dice.between(2, most) if dice.chance(0.25) else most - dice.below(2)
        chairs: list[Regular | None] = [None] * most
        for regular in self.regulars.values():
            if regular.seat and self._leaves(regular):
                regular.seat = 0
            if regular.seat:
                chairs[regular.seat - 1] = regular
        count = most - chairs.count(None)
        fewest = min(self._wanted, 4)
        while count < fewest or (count < self._wanted and (self.number == 1 or dice.chance(0.2))):
            free = [place for place in range(most) if chairs[place] is None]
            place = dice.pick(free)
            chairs[place] = self._arrive(place + 1)
            count += 1
        return [regular for regular in chairs if regular is not None]

    def _leaves(self, regular: Regular) -> bool:
        if self.plan.as_text and regular.name == HERO:
            return False
        if not regular.stack:
            return self.dice.chance(0.3)
        if self.dice.chance(0.003):
            regular.resting = self.dice.between(1, 5)
        return regular.hands_left <= 0

    def _arrive(self, seat: int) -> Regular:
        # Whoever has just stood up misses a hand, or his stack would seem to jump.
        away = [r for r in self.regulars.values() if not r.seat and r.last_seen < self.number - 1]
        hero = self.plan.as_text and away[0].name == HERO
        regular = away[0] if hero else self.dice.pick(away)
        regular.seat = seat
        regular.hands_left = self.dice.between(25, 220)
        regular.resting = 0
        protected = self.settings.time_limit and not self.plan.as_text
        regular.protections = self.dice.below(3) if protected else 0
        return regular

    def _purchase(self, regular: Regular, arriving: bool) -> int:
        stakes, dice = self.plan.stakes, self.dice
        least, most = stakes.min_buy_in, stakes.max_buy_in
        stack = regular.stack
        if arriving and stack >= least:
            return min(stack, most)  # he comes back with what he took away
        if arriving or not stack:
            may_go_short = self.settings.short_buys == ONE_PER_FULL and not regular.bought_short
            if not arriving and may_go_short and dice.chance(0.3):
                return least // 2
            if dice.roll() > regular.style.care + 0.2:
                return least
            return dice.between(most // 2 // least, most // least) * least
        needed = ULTIMATE_ANTES * least_bet(stakes) if self.plan.game.family == ULTIMATE else 0
        if stack < needed or (stack < least and regular.style.care > 0.6 and dice.chance(0.3)):
            return (most // 2 - stack) // UNIT * UNIT
        return 0


def blank_hand(plan: TablePlan, number: int, time: int) -> Hand:
    hand = Hand(plan.site, str(plan.first_id + number - 1), 0)
    hand.table = plan.name
    hand.number = number
    hand.started_at = time
    hand.game = plan.game.name
    hand.limit = plan.limit
    hand.currency = "USD"
    hand.rulebook = plan.rulebook
    hand.records = RECORDS
    hand.stakes = plan.stakes
    return hand


def next_seat(seats: list[int], after: int) -> int:
    """The next of these rising seat numbers, clockwise."""
    for seat in seats:
        if seat > after:
            return seat
    return seats[0]


def _gain(event: Event) -> int:
    if event.kind <= ev.DEAD_BLIND or event.kind == ev.LEAVE:
        return -event.amount
    if event.name == ev.TO_ACCOUNT:
        return 0
    return 0 if event.kind == ev.STAKE else event.amount  # a settlement is net of its stake
