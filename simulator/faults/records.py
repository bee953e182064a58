"""A second record of a hand that differs from the first, though each is legal by itself."""

from typing import Final

from ingest import events as ev
from ingest.events import NOBODY, Event
from ingest.model import Hand
from poker.games import ULTIMATE
from simulator.dealer import Dealer, chips, named
from simulator.faults.fault import RECORD, Fault, of_kind
from simulator.lineup import blank_hand
from simulator.plan import TablePlan

CONFLICT: Final = "conflicting-record"
# After these, nobody can say what stacks the next hand should start with.
UNSETTLING: Final = (CONFLICT, "duplicate-seat", "bet-over-stack")


def faults(plan: TablePlan) -> list[Fault]:
    if plan.game.family == ULTIMATE:
        return [Fault(CONFLICT, RECORD, _no_trips, "a second record leaves out a Trips bet")]
    if not plan.as_text:
        return [Fault(CONFLICT, RECORD, _jackpot, "a second record adds a jackpot")]
    return [Fault(CONFLICT, RECORD, _no_rake, "a second record pays the rake to the winner")]


def second_record(plan: TablePlan, hand: Hand, events: list[Event]) -> Hand:
    copy = blank_hand(plan, hand.number, hand.started_at or 0)
    copy.seats, copy.button, copy.carried_in = hand.seats, hand.button, hand.carried_in
    copy.kill = hand.kill
    copy.events = events
    return copy


def _no_rake(dealer: Dealer, events: list[Event]) -> int | None:
    rakes, awards = of_kind(events, ev.RAKE), of_kind(events, ev.AWARD)
    if not rakes or len(awards) > 1:
        return None
    events.remove(rakes[0])
    award = awards[0]
    events[-1] = named(ev.AWARD, award.player, award.name, award.amount + rakes[0].amount)
    events[-1].at = award.at
    return NOBODY


def _jackpot(dealer: Dealer, events: list[Event]) -> int | None:
    events.append(chips(ev.JACKPOT, 0, dealer.stakes.min_buy_in))
    return NOBODY


def _no_trips(dealer: Dealer, events: list[Event]) -> int | None:
    trips = [event for event in events if event.name == "trips"]
    for event in trips:
        if event.player == trips[0].player:
            events.remove(event)
    return NOBODY if trips else None
