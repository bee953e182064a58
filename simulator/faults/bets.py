"""Faults in the amounts of calls, bets and raises."""

from typing import Final

from audit.engine import limits
from audit.engine.double_bet import shows_pair
from audit.settings import NO_CAP, Settings
from ingest import events as ev
from ingest.events import Event
from ingest.model import FIXED_LIMIT, NO_LIMIT, SPREAD_LIMIT
from poker.games import STUD
from simulator.dealer import Dealer, chips
from simulator.faults.fault import TURN, Fault, actor, instead
from simulator.plan import TablePlan, least_bet

SIZE: Final = "bet-wrong-size"
DOUBLE: Final = "double-bet-not-allowed"


def faults(plan: TablePlan, settings: Settings) -> list[Fault]:
    found = [
        Fault("check-facing-bet", TURN, _free_card, "a player passes with a bet to call"),
        Fault("call-wrong-amount", TURN, _short_call, "a call is one chip short"),
        Fault("call-wrong-amount", TURN, _long_call, "a call is too large"),
        Fault("bet-over-stack", TURN, _calls_on_credit, "a call is more than the stack"),
        Fault("bet-over-stack", TURN, _bets_on_credit, "a bet or raise is more than the stack"),
        Fault(SIZE, TURN, _too_small, "a bet or raise is too small"),
    ]
    if plan.limit != NO_LIMIT:
        found.append(Fault(SIZE, TURN, _too_large, "a bet or raise is too large"))
    if plan.limit != SPREAD_LIMIT:
        what = "a player who has acted raises a short all-in"
        found.append(Fault("raise-not-reopened", TURN, _raises_short_all_in, what))
    if plan.limit != FIXED_LIMIT:
        return found
    found.append(Fault(SIZE, TURN, _wrong_street, "a bet has the size of another street"))
    if settings.raise_cap != NO_CAP:
        found.append(Fault("raise-over-cap", TURN, _over_cap, "a raise follows the cap"))
    if plan.game.family == STUD:
        found += [
            Fault(DOUBLE, TURN, _doubles, "fourth street is opened big without the right to"),
            Fault(DOUBLE, TURN, _raises_double, "fourth street is raised big without the right to"),
        ]
    if settings.double_bet and plan.game.family == STUD:
        what = "a small raise follows a double bet"
        found.append(Fault("small-bet-after-double", TURN, _small_after_double, what))
        if settings.double_bet_opener_needs_pair:
            what = "fourth street is opened big on another player's pair"
            found.append(Fault(DOUBLE, TURN, _borrows_pair, what))
    return found


def _owed(dealer: Dealer) -> int:
    """What the player must call, where a smaller amount would not do as well."""
    table, player = dealer.pot_table, actor(dealer)
    level = table.round.level
    return level - player.bet if limits.most_contested(table, player) >= level else 0


def _free_card(dealer: Dealer, planned: list[Event]) -> int | None:
    return instead(planned, chips(ev.CHECK, dealer.actor)) if _owed(dealer) else None


def _miscall(dealer: Dealer, planned: list[Event], error: int) -> int | None:
    call = planned[-1]
    if call.kind != ev.CALL or call.amount != _owed(dealer):
        return None
    if not 0 < call.amount + error < actor(dealer).stack:
        return None
    call.amount += error
    return call.player


def _short_call(dealer: Dealer, planned: list[Event]) -> int | None:
    return _miscall(dealer, planned, -dealer.stakes.chip)


def _long_call(dealer: Dealer, planned: list[Event]) -> int | None:
    return _miscall(dealer, planned, least_bet(dealer.stakes) // 2)


def _calls_on_credit(dealer: Dealer, planned: list[Event]) -> int | None:
    owed = _owed(dealer)
    if owed <= actor(dealer).stack:
        return None
    return instead(planned, chips(ev.CALL, dealer.actor, owed))


def _put_in(dealer: Dealer, planned: list[Event], total: int) -> int:
    kind = ev.RAISE if dealer.pot_table.round.level else ev.BET
    return instead(planned, chips(kind, dealer.actor, total - actor(dealer).bet))


def _may_raise(dealer: Dealer) -> bool:
    table = dealer.pot_table
    return not table.round.bring_in_open and limits.can_raise(table, actor(dealer))


def _spans(dealer: Dealer) -> list[limits.Span]:
    return limits.raise_spans(dealer.pot_table, actor(dealer))


def _bets_on_credit(dealer: Dealer, planned: list[Event]) -> int | None:
    player = actor(dealer)
    least, most = _spans(dealer)[0]
    total = max(least, player.bet + player.stack + least_bet(dealer.stakes) // 2)
    if planned[-1].amount < player.stack or not _may_raise(dealer):
        return None
    return _put_in(dealer, planned, min(total, most)) if most > player.bet + player.stack else None


def _raise_to(dealer: Dealer, planned: list[Event], total: int) -> int | None:
    """Only where neither his stack nor his opponents' could excuse the amount."""
    table, player = dealer.pot_table, actor(dealer)
    within = min(player.bet + player.stack, limits.most_contested(table, player))
    return _put_in(dealer, planned, total) if table.round.level < total < within else None


def _missize(dealer: Dealer, planned: list[Event], total: int) -> int | None:
    round_ = dealer.pot_table.round
    # A short all-in or an open pair allows further sizes, and those have faults of their own.
    plain = round_.level == round_.last_full and not round_.open_pair
    if planned[-1].kind not in (ev.BET, ev.RAISE) or not (plain and _may_raise(dealer)):
        return None
    return _raise_to(dealer, planned, total)


def _too_small(dealer: Dealer, planned: list[Event]) -> int | None:
    error = dealer.dice.pick((dealer.stakes.chip, least_bet(dealer.stakes) // 2))
    return _missize(dealer, planned, _spans(dealer)[0][0] - error)


def _too_large(dealer: Dealer, planned: list[Event]) -> int | None:
    error = dealer.dice.pick((dealer.stakes.chip, least_bet(dealer.stakes) // 2))
    return _missize(dealer, planned, _spans(dealer)[0][1] + error)


def _shows_two_cards(dealer: Dealer) -> bool:
    return dealer.game.family == STUD and dealer.pot_table.street_index == 1


def _wrong_street(dealer: Dealer, planned: list[Event]) -> int | None:
    if _shows_two_cards(dealer):
        return None
    size = dealer.stakes.small_bet if dealer.street.big else dealer.stakes.big_bet
    return _missize(dealer, planned, dealer.pot_table.round.level + size)


def _one_more_raise(dealer: Dealer, planned: list[Event]) -> int | None:
    round_ = dealer.pot_table.round
    return _raise_to(dealer, planned, round_.level + round_.size)


def _raises_short_all_in(dealer: Dealer, planned: list[Event]) -> int | None:
    table = dealer.pot_table
    if limits.is_reopened(table, actor(dealer)) or limits.is_capped(table):
        return None
    return _one_more_raise(dealer, planned)


def _over_cap(dealer: Dealer, planned: list[Event]) -> int | None:
    return _one_more_raise(dealer, planned) if limits.is_capped(dealer.pot_table) else None


def _goes_big(dealer: Dealer, planned: list[Event], raising: bool) -> int | None:
    level = dealer.pot_table.round.level
    if not _shows_two_cards(dealer) or raising != (level > 0):
        return None
    return _missize(dealer, planned, level + dealer.stakes.big_bet)


def _doubles(dealer: Dealer, planned: list[Event]) -> int | None:
    return _goes_big(dealer, planned, False)


def _raises_double(dealer: Dealer, planned: list[Event]) -> int | None:
    return _goes_big(dealer, planned, True)


def _borrows_pair(dealer: Dealer, planned: list[Event]) -> int | None:
    round_ = dealer.pot_table.round
    if not round_.double or round_.level or shows_pair(actor(dealer)):
        return None
    return _raise_to(dealer, planned, round_.double)


def _small_after_double(dealer: Dealer, planned: list[Event]) -> int | None:
    round_ = dealer.pot_table.round
    if not (round_.doubled and round_.level == round_.last_full and _may_raise(dealer)):
        return None
    return _raise_to(dealer, planned, round_.level + dealer.stakes.small_bet)
