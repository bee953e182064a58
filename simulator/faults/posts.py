"""Faults in antes, blinds and the bring-in."""

from typing import Final

from ingest import events as ev
from ingest.events import NOBODY, Event
from ingest.model import FIXED_LIMIT
from poker.games import STUD
from simulator.dealer import Dealer, chips
from simulator.faults.fault import POSTS, TURN, Fault, actor, instead, of_kind
from simulator.plan import TablePlan, least_bet

BRING_IN: Final = "bring-in-wrong-amount"


def faults(plan: TablePlan) -> list[Fault]:
    found: list[Fault] = []
    if plan.stakes.ante:
        found += [
            Fault("ante-wrong", POSTS, _no_ante, "a player is dealt in with no ante"),
            Fault("ante-wrong", POSTS, _short_ante, "an ante is too small"),
            Fault("ante-wrong", POSTS, _double_ante, "an ante is doubled"),
        ]
    if plan.stakes.big_blind:
        found += [
            Fault("blind-wrong", POSTS, _short_big_blind, "the big blind is too small"),
            Fault("blind-wrong", POSTS, _large_big_blind, "the big blind is too large"),
        ]
    if plan.stakes.small_blind:
        found += [
            Fault("blind-wrong", POSTS, _no_big_blind, "nobody posts the big blind"),
            Fault("blind-wrong", POSTS, _late_big_blind, "the big blind comes from the wrong seat"),
        ]
    if plan.game.family == STUD:
        # A site's history does not state the bring-in, so any up to a full bet passes there.
        found += [
            Fault(BRING_IN, TURN, _small_bring_in, "the bring-in is too small", in_text=False),
            Fault(BRING_IN, TURN, _odd_bring_in, "the bring-in is between sizes", in_text=False),
            Fault(BRING_IN, TURN, _folded_bring_in, "the player due to bring in gives up instead"),
        ]
        if plan.limit == FIXED_LIMIT:
            found.append(Fault(BRING_IN, TURN, _big_bring_in, "the bring-in is a big bet"))
    return found


def _everyone_can_pay(dealer: Dealer) -> bool:
    """With three or more who can, the others' posts show what was due."""
    live = dealer.live()
    return len(live) > 2 and all([p.stack > 3 * least_bet(dealer.stakes) for p in live])


def _change(dealer: Dealer, posts: list[Event], kind: int, amount: int) -> int | None:
    if not _everyone_can_pay(dealer) or of_kind(posts, ev.STRADDLE):
        return None
    post = dealer.dice.pick(of_kind(posts, kind))
    post.amount = amount
    if not amount:
        posts.remove(post)
    return post.player


def _no_ante(dealer: Dealer, posts: list[Event]) -> int | None:
    return _change(dealer, posts, ev.ANTE, 0)


def _short_ante(dealer: Dealer, posts: list[Event]) -> int | None:
    return _change(dealer, posts, ev.ANTE, dealer.stakes.ante - dealer.stakes.chip)


def _double_ante(dealer: Dealer, posts: list[Event]) -> int | None:
    return _change(dealer, posts, ev.ANTE, 2 * dealer.stakes.ante)


def _short_big_blind(dealer: Dealer, posts: list[Event]) -> int | None:
    return _change(dealer, posts, ev.BIG_BLIND, dealer.stakes.big_blind * 4 // 5)


def _large_big_blind(dealer: Dealer, posts: list[Event]) -> int | None:
    return _change(dealer, posts, ev.BIG_BLIND, dealer.stakes.big_blind * 3 // 2)


def _no_big_blind(dealer: Dealer, posts: list[Event]) -> int | None:
    return None if _change(dealer, posts, ev.BIG_BLIND, 0) is None else NOBODY


def _late_big_blind(dealer: Dealer, posts: list[Event]) -> int | None:
    if len(dealer.live()) < 4 or not _everyone_can_pay(dealer) or posts[-1].kind != ev.BIG_BLIND:
        return None
    posts[-1].player = dealer.from_button()[2].index
    return posts[-1].player


def _bring_in_for(dealer: Dealer, planned: list[Event], amount: int) -> int | None:
    if not dealer.pot_table.round.bring_in_open or not _everyone_can_pay(dealer):
        return None
    kind = ev.BRING_IN if amount else ev.FOLD
    return instead(planned, chips(kind, actor(dealer).index, amount))


def _small_bring_in(dealer: Dealer, planned: list[Event]) -> int | None:
    return _bring_in_for(dealer, planned, dealer.stakes.bring_in - dealer.stakes.chip)


def _odd_bring_in(dealer: Dealer, planned: list[Event]) -> int | None:
    return _bring_in_for(dealer, planned, 2 * dealer.stakes.bring_in)


def _big_bring_in(dealer: Dealer, planned: list[Event]) -> int | None:
    return _bring_in_for(dealer, planned, dealer.stakes.big_bet)


def _folded_bring_in(dealer: Dealer, planned: list[Event]) -> int | None:
    return _bring_in_for(dealer, planned, 0)
