"""Faults against the house's own limits: its tables, its schedules and its ratholing period."""

from audit.settings import Settings
from ingest import events as ev
from ingest.events import NOBODY, Event
from ingest.model import SPREAD_LIMIT
from poker.games import ULTIMATE
from simulator.dealer import Dealer, chips, named
from simulator.faults.fault import BLIND_OPENING, POSTS, RAKE, SEATS, Fault, actor, instead
from simulator.faults.seats import staying
from simulator.plan import TablePlan
from simulator.rulebook import FEE_CAP, MOST_TRIPS

UNAPPROVED = "table-not-approved"


def faults(plan: TablePlan, settings: Settings) -> list[Fault]:
    if plan.as_text:
        return []
    found = [
        Fault("ratholing", SEATS, _back_with_less, "a player comes back with less than he took"),
        Fault("ratholing", SEATS, _pockets, "a player leaves and at once buys in for less"),
    ]
    if plan.stakes.ante:
        found.append(Fault(UNAPPROVED, SEATS, _high_ante, "the table's ante is tripled"))
    if plan.limit == SPREAD_LIMIT or plan.game.family == ULTIMATE:
        found.append(Fault(UNAPPROVED, SEATS, _wide_range, "the table's largest bet is tripled"))
    if plan.game.family == ULTIMATE:
        return [*found, Fault(UNAPPROVED, POSTS, _large_trips, "a Trips bet is over the limit")]
    if plan.game.blind_round and settings.bet_range[1]:
        what = "a table states no range, and a bet is over the house's"
        found.append(Fault("bet-wrong-size", BLIND_OPENING, _no_range, what))
    return [
        *found,
        Fault("fee-over-schedule", RAKE, _large_fee, "a fee is a chip over its cap"),
        Fault("rake-under-schedule", RAKE, _low_rake, "the rake is a chip short"),
    ]


def _back_with_less(dealer: Dealer, buys: list[Event]) -> int | None:
    lineup, least = dealer.lineup, dealer.stakes.min_buy_in
    for buy in buys:
        name = dealer.hand.seats[buy.player].name
        provable = lineup.regulars[name].last_seen > lineup.last_in_doubt
        if provable and lineup.must_bring_back(name) > least:
            buy.amount = least
            return buy.player
    return None


def _pockets(dealer: Dealer, buys: list[Event]) -> int | None:
    index, least = staying(dealer, buys), dealer.stakes.min_buy_in
    if index is None or dealer.hand.seats[index].stack <= least:
        return None
    buys += [chips(ev.LEAVE, index, dealer.hand.seats[index].stack), chips(ev.BUY_IN, index, least)]
    return index


def _high_ante(dealer: Dealer, buys: list[Event]) -> int | None:
    dealer.stakes = dealer.hand.stakes = dealer.stakes.copy()
    dealer.stakes.ante *= 3
    return NOBODY


def _wide_range(dealer: Dealer, buys: list[Event]) -> int | None:
    dealer.stakes = dealer.hand.stakes = dealer.stakes.copy()
    dealer.stakes.max_bet *= 3
    return NOBODY


def _large_trips(dealer: Dealer, stakes: list[Event]) -> int | None:
    amount = (MOST_TRIPS + 1) * dealer.stakes.min_bet
    for player in dealer.from_button():
        if player.stack > 3 * amount:
            stakes.append(named(ev.STAKE, player.index, "trips", amount))
            return player.index
    return None


def _no_range(dealer: Dealer, planned: list[Event]) -> int | None:
    amount = 2 * dealer.stakes.max_bet
    if actor(dealer).stack <= amount:
        return None
    stated = dealer.hand.stakes = dealer.stakes.copy()
    stated.min_bet = stated.max_bet = 0
    return instead(planned, chips(ev.BET, dealer.actor, amount))


def _large_fee(dealer: Dealer, planned: list[Event]) -> int | None:
    table = dealer.pot_table
    if len(table.pots) > 1 or table.in_pot < 4 * FEE_CAP:
        return None
    planned.append(chips(ev.FEE, NOBODY, FEE_CAP + dealer.stakes.chip))
    return NOBODY


def _low_rake(dealer: Dealer, planned: list[Event]) -> int | None:
    if not planned or planned[0].amount <= dealer.stakes.chip:
        return None
    planned[0].amount -= dealer.stakes.chip
    return NOBODY
