"""The half of the hand builder that keeps the seats and the money.

A method raises ValueError for what cannot be recorded. It never judges the play.
"""

from mypy_extensions import mypyc_attr

from ingest.events import (
    ANTE,
    AWARD,
    BET,
    BIG_BLIND,
    BRING_IN,
    CALL,
    CASH_OUT,
    DEAD_BLIND,
    FEE,
    FOLD,
    FORFEIT,
    HOUSE_MONEY,
    NOBODY,
    POST,
    RAISE,
    RAKE,
    RETURN,
    SMALL_BLIND,
    TIMEOUT,
    Event,
)
from ingest.limits import MAX_EVENTS, MAX_SEATS, TOO_MANY_EVENTS, TOO_MANY_SEATS
from ingest.model import SILENT_RETURNS, UNSTATED, Hand, Seat
from ingest.money import money_text
from ingest.readers.shared.names import Names


@mypyc_attr(acyclic=True)
class PlayerState:
    """What the text has said so far about one player."""

    bet: int = 0  # live chips on this street
    put_in: int = 0  # in the whole hand, less returns
    won: int = 0
    all_in: bool = False
    folded: bool = False
    took_part: bool = False
    in_summary: bool = False  # the summary gives a result for him
    cards: tuple[int, ...] = ()  # those the text has named, in the order dealt
    shown: tuple[int, ...] = ()
    muck: Event | None = None

    def __init__(self, seat: Seat) -> None:
        self.seat = seat


class MoneyBuilder:
    def __init__(self, site: str, line: int) -> None:
        self.hand = Hand(site, "", line)
        self.line = line  # the line being read; each event takes it
        self.names = Names()
        self.states: list[PlayerState] = []
        self.standing = 0  # the bet to match on this street
        self.odd_blinds = False  # the blinds are not simply one small and then one big
        self._blinds = 0

    def seat(self, number: int, name: str, stack: int, dealt_in: bool = True) -> Seat:
        """Seats may come in any order, but all before the first event."""
        seats = self.hand.seats
        if self.hand.events:
            raise ValueError("a seat is listed after play has begun")
        if len(seats) >= MAX_SEATS:
            raise ValueError(TOO_MANY_SEATS)
        seat = Seat(number, name, stack, self.line)
        seat.dealt_in = dealt_in
        place = len(seats)
        if (place == 0 or seats[place - 1].number <= number) and self.names.find(name) == NOBODY:
            seats.append(seat)
            self.states.append(PlayerState(seat))
            self.names.add(name, place)
            return seat
        while place > 0 and seats[place - 1].number > number:
            place -= 1
        seats.insert(place, seat)
        self.states.insert(place, PlayerState(seat))
        self.names = Names()
        for playing in (True, False):  # so a name that is seated twice means the seat in play
            for player, seated in enumerate(seats):
                if seated.dealt_in == playing:
                    self.names.add(seated.name, player)
        return seat

    def player(self, name: str) -> int:
        player = self.names.find(name)
        if player == NOBODY:
            raise ValueError(f"{name[:40]} is not in the seat list")
        return player

    def add(self, kind: int, player: int = NOBODY, amount: int = 0) -> Event:
        """Record an event that needs no bookkeeping: CHECK, RAKE, FEE, CASH_OUT, CANCEL..."""
        events = self.hand.events
        if len(events) >= MAX_EVENTS:
            raise ValueError(TOO_MANY_EVENTS)
        event = Event(kind, player, amount, self.line)
        events.append(event)
        if player >= 0:
            self.states[player].took_part = True
        return event

    def pay(self, kind: int, player: int, amount: int, all_in: bool = False) -> Event:
        """Any ante, blind, bring-in, call, bet or raise, by the chips that it adds."""
        event = self.add(kind, player, amount)
        state = self.states[player]
        state.put_in += amount
        if all_in:
            event.all_in = True
        if all_in or state.put_in == state.seat.stack:
            state.all_in = True
        if kind != ANTE and kind != DEAD_BLIND:
            state.bet += amount
            if state.bet > self.standing:
                self.standing = state.bet
        if kind == SMALL_BLIND or kind == BIG_BLIND:  # noqa: SIM109
            if self._blinds != (0 if kind == SMALL_BLIND else 1):
                self.odd_blinds = True
            self._blinds += 1
        return event

    def pay_to(self, kind: int, player: int, total: int, all_in: bool = False) -> Event:
        """The same, by the player's whole stake on this street afterwards."""
        added = total - self.states[player].bet
        if added < 0:
            raise ValueError("the total is less than the player had already bet")
        return self.pay(kind, player, added, all_in)

    def raise_by_to(self, player: int, stated: int, total: int, all_in: bool = False) -> Event:
        """`raises X to Y`. Y decides; X must be the rise or the chips added."""
        base = total - stated
        if base != self.standing and not self._is_level(base, player):
            self.contradict(
                f"a raise of {money_text(stated)} over {money_text(self.standing)} "
                f"does not come to {money_text(total)}"
            )
        return self.pay_to(RAISE, player, total, all_in)

    def raise_adding(self, player: int, added: int, total: int, all_in: bool = False) -> Event:
        """`raises X to Y` where X is the chips added. X decides; Y may count his dead money."""
        state = self.states[player]
        if total - added != state.bet and total - added != state.put_in:
            self.contradict(
                f"adding {money_text(added)} to {money_text(state.bet)} "
                f"does not come to {money_text(total)}"
            )
        return self.pay(RAISE, player, added, all_in)

    def _is_level(self, base: int, player: int) -> bool:
        if base == self.states[player].bet:
            return True
        # After a short all-in, sites count the rise from the full bet above it or below it.
        stakes = self.hand.stakes
        ceiling = max(self.standing, stakes.big_blind, stakes.small_bet)
        return 0 <= base <= ceiling and any(state.all_in for state in self.states)

    def post_both(self, player: int, amount: int, all_in: bool = False) -> None:
        """Both blinds in one sum: a big blind's worth is live and the rest is dead."""
        live = min(amount, self.hand.stakes.big_blind or self.hand.stakes.small_bet or amount)
        if amount > live:
            self.pay(DEAD_BLIND, player, amount - live)
        self.pay(POST, player, live, all_in)

    def all_in(self, player: int, amount: int) -> Event:
        """An all-in that the text does not call a bet, call or raise; `amount` is added."""
        if self.states[player].bet + amount <= self.standing:
            return self.pay(CALL, player, amount, True)
        return self.pay(RAISE if self.standing else BET, player, amount, True)

    def bring_in(self, player: int, amount: int, all_in: bool = False) -> Event:
        return self.pay(BRING_IN, player, amount, all_in)

    def fold(self, player: int) -> Event:
        """An all-in player has no turn to fold in: the house has killed his hand."""
        state = self.states[player]
        state.folded = True
        return self.add(FORFEIT if state.all_in else FOLD, player)

    def protect(self, player: int) -> Event:
        """Disconnection protection: he is all-in for what he has put in, and keeps the rest."""
        state = self.states[player]
        state.all_in = True
        state.seat.protections = 1
        event = self.add(TIMEOUT, player)
        event.name = "all_in"
        return event

    def give_back(self, player: int, amount: int) -> Event:
        state = self.states[player]
        state.put_in -= amount
        state.bet -= min(amount, state.bet)
        return self.add(RETURN, player, amount)

    def award(self, player: int, amount: int) -> Event:
        self.states[player].won += amount
        return self.add(AWARD, player, amount)

    def state_pot(self, amount: int) -> None:
        """`amount` must be restated to cover awards, rake and fees, and no returned bet."""
        self.hand.stated_pot = amount
        self.hand.stated_pot_line = self.line

    def check_winnings(self, player: int, amount: int) -> None:
        """A summary's account of what one player won in all."""
        state = self.states[player]
        if amount != state.won:
            self.contradict(
                f"the summary says that {state.seat.name} won {money_text(amount)}, "
                f"but the play awards {money_text(state.won)}"
            )

    def contradict(self, reason: str) -> None:
        """The text disagrees with itself at this line. The first such place is kept."""
        if not self.hand.contradiction:
            self.hand.contradiction = reason
            self.hand.contradiction_line = self.line

    def stack_left(self, player: int) -> int:
        state = self.states[player]
        return UNSTATED if state.seat.stack == UNSTATED else state.seat.stack - state.put_in

    def total_put_in(self) -> int:
        return sum(state.put_in for state in self.states)

    def total_won(self) -> int:
        return sum(state.won for state in self.states)

    def total_of(self, kind: int) -> int:
        return sum(event.amount for event in self.hand.events if event.kind == kind)

    def total_paid_out(self) -> int:
        return self.total_won() + sum(e.amount for e in self.hand.events if e.kind in (RAKE, FEE))

    def money_adds_up(self) -> bool:
        """Whether the printed awards, rake and fees account for every chip in the pot."""
        paid = self.total_paid_out()
        if self.total_of(CASH_OUT):  # what the seller's cards won is in the pot line alone
            paid = self.hand.stated_pot
        left = self.total_put_in() + self.total_of(HOUSE_MONEY) - paid
        stakes = sorted([0, 0, *[state.put_in for state in self.states]])
        silent = self.hand.records & SILENT_RETURNS != 0
        return left == 0 or (silent and left == stakes[-1] - stakes[-2])

    def still_in(self) -> int:
        """How many players were dealt in and have not folded."""
        return len(
            [
                state
                for state in self.states
                if (state.seat.dealt_in or state.took_part) and not state.folded
            ]
        )
