"""Faults in how a hand starts: seats, buy-ins, and what it takes over from the hand before."""

from audit.settings import NOT_APPLICABLE, Settings
from ingest.events import BUY_IN, NOBODY, Event
from ingest.model import Seat
from poker.games import STUD, ULTIMATE
from simulator.dealer import Dealer, chips
from simulator.faults.fault import SEATS, Fault
from simulator.lineup import next_seat
from simulator.plan import TablePlan, least_bet
from simulator.styles import OUTSIDER


def faults(plan: TablePlan, settings: Settings) -> list[Fault]:
    found = [
        Fault("duplicate-seat", SEATS, _two_seats, "a player holds a second seat"),
        Fault("duplicate-seat", SEATS, _shared_seat, "two players hold one seat"),
    ]
    if plan.as_text:
        return found
    found += [
        Fault("buy-in-over-maximum", SEATS, _large_buy, "a buy-in is over the maximum"),
        Fault("buy-in-over-maximum", SEATS, _large_top_up, "a top-up passes the maximum"),
        Fault("stack-discontinuity", SEATS, _stack_grows, "a stack grows between hands"),
        Fault("stack-discontinuity", SEATS, _stack_shrinks, "a stack shrinks between hands"),
    ]
    if settings.short_buys != NOT_APPLICABLE:
        found += [
            Fault("short-buy", SEATS, _half_buy, "a buy-in is half the minimum"),
            Fault("short-buy", SEATS, _nearly_full_buy, "a buy-in is one chip short"),
        ]
    if settings.button_moves and plan.game.family != STUD:
        found += [
            Fault("button-not-moved", SEATS, _button_stays, "the button stays where it was"),
            Fault("button-not-moved", SEATS, _button_skips, "the button skips a player"),
        ]
    if plan.game.blind_round:
        found += [
            Fault("carry-over-mismatch", SEATS, _carry_lost, "the carried pot vanishes"),
            Fault("carry-over-mismatch", SEATS, _carry_grows, "more is carried in than was left"),
        ]
    return found


def _add_idle_seat(dealer: Dealer, buys: list[Event], number: int, name: str) -> int:
    seats = dealer.hand.seats
    place = sum([seat.number <= number for seat in seats])
    seat = Seat(number, name, dealer.stakes.min_buy_in, 0)
    seat.dealt_in = False
    seats.insert(place, seat)
    for buy in buys:
        buy.player += buy.player >= place
    return place


def _two_seats(dealer: Dealer, buys: list[Event]) -> int | None:
    taken = [seat.number for seat in dealer.hand.seats]
    free = [number for number in range(1, dealer.plan.seats + 1) if number not in taken]
    holder = dealer.dice.pick(dealer.hand.seats)
    if not (free and holder.dealt_in):
        return None
    return _add_idle_seat(dealer, buys, dealer.dice.pick(free), holder.name)


def _shared_seat(dealer: Dealer, buys: list[Event]) -> int | None:
    _add_idle_seat(dealer, buys, dealer.dice.pick(dealer.hand.seats).number, OUTSIDER)
    return NOBODY


def _buy_short(dealer: Dealer, buys: list[Event], amount: int) -> int | None:
    for buy in buys:
        seat = dealer.hand.seats[buy.player]
        if seat.stack or dealer.lineup.must_bring_back(seat.name):
            continue
        if dealer.lineup.must_buy_in_full(seat.name):
            buy.amount = amount
            return buy.player
    return None


def _half_buy(dealer: Dealer, buys: list[Event]) -> int | None:
    return _buy_short(dealer, buys, dealer.stakes.min_buy_in // 2)


def _nearly_full_buy(dealer: Dealer, buys: list[Event]) -> int | None:
    return _buy_short(dealer, buys, dealer.stakes.min_buy_in - dealer.stakes.chip)


def _large_buy(dealer: Dealer, buys: list[Event]) -> int | None:
    if not (buys and dealer.lineup.is_plain_buy(dealer.hand.seats[buys[0].player].name)):
        return None
    buys[0].amount = dealer.stakes.max_buy_in + dealer.stakes.min_buy_in
    return buys[0].player


def staying(dealer: Dealer, buys: list[Event]) -> int | None:
    """Someone who keeps a good stack from the hand before."""
    index = dealer.dice.below(len(dealer.hand.seats))
    buying = index in [buy.player for buy in buys]
    return None if buying or dealer.hand.seats[index].stack < dealer.stakes.min_buy_in else index


def _large_top_up(dealer: Dealer, buys: list[Event]) -> int | None:
    index = staying(dealer, buys)
    if index is not None:
        room = max(dealer.stakes.max_buy_in - dealer.hand.seats[index].stack, 0)
        buys.append(chips(BUY_IN, index, room + dealer.stakes.chip))
    return index


def _change_stack(dealer: Dealer, buys: list[Event], change: int) -> int | None:
    index = None if dealer.previous is None else staying(dealer, buys)
    if index is not None:
        dealer.hand.seats[index].stack += change
    return index


def _stack_grows(dealer: Dealer, buys: list[Event]) -> int | None:
    return _change_stack(dealer, buys, dealer.dice.between(1, 9) * least_bet(dealer.stakes))


def _stack_shrinks(dealer: Dealer, buys: list[Event]) -> int | None:
    return _change_stack(dealer, buys, -dealer.dice.between(1, 9) * dealer.stakes.chip)


def _button_is_bound(dealer: Dealer) -> bool:
    """Once Ultimate Hold'em's line-up changes, the button may go anywhere."""
    before = dealer.previous
    if before is None:
        return False
    return dealer.game.family != ULTIMATE or _playing(before.seats) == _playing(dealer.hand.seats)


def _playing(seats: list[Seat]) -> list[tuple[int, str]]:
    return [(seat.number, seat.name) for seat in seats if seat.dealt_in]


def _button_stays(dealer: Dealer, buys: list[Event]) -> int | None:
    if not _button_is_bound(dealer):
        return None
    dealer.hand.button = dealer.lineup.button
    return NOBODY


def _button_skips(dealer: Dealer, buys: list[Event]) -> int | None:
    if not _button_is_bound(dealer):
        return None
    hand = dealer.hand
    hand.button = next_seat([number for number, _ in _playing(hand.seats)], hand.button)
    return NOBODY


def _carry_lost(dealer: Dealer, buys: list[Event]) -> int | None:
    if dealer.previous is None or not dealer.hand.carried_in:
        return None
    dealer.hand.carried_in = 0
    return NOBODY


def _carry_grows(dealer: Dealer, buys: list[Event]) -> int | None:
    if dealer.previous is None:
        return None
    dealer.hand.carried_in += dealer.stakes.ante
    return NOBODY
