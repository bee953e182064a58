"""Short buys that only the earlier hands can prove."""

from collections import deque
from typing import Final

from audit.result import ERROR, NO_EVENT, WARNING
from audit.spanning.link import (
    CANCELLED,
    ONE_SHORT_BUY,
    RECORDS_BUY_INS,
    SHORT_BUY_RULE,
    Judgement,
    Link,
)
from ingest.money import money_text

JOIN_REACH: Final = 20  # hands that a newcomer may wait before he is dealt in
LONGEST_HAND: Final = 600  # seconds

LAST_BUY_UNKNOWN: Final = "the earlier hands do not show the buy-in before a short one"


def check_recorded_buys(judgement: Judgement, earlier: deque[Link]) -> None:
    """One short buy may follow each full one. `earlier` is unbroken, and newest first."""
    link = judgement.link
    if link.has(ONE_SHORT_BUY) and not link.has(CANCELLED):
        for name, buy in link.buys.items():
            if not link.minimum:
                judgement.cannot_check(SHORT_BUY_RULE, "no minimum buy-in is stated")
            elif buy[0] < link.minimum:
                _judge_short_buy(judgement, earlier, name, buy)


def _judge_short_buy(judgement: Judgement, earlier: deque[Link], name: str, buy: list[int]) -> None:
    if earlier and not any([name in before.names for before in earlier]):
        why = "a first buy-in must be full"
    else:
        last = _last_buy(earlier, name)
        if last is None:
            judgement.cannot_check(SHORT_BUY_RULE, LAST_BUY_UNKNOWN)
            return
        if last.buys[name][0] >= last.minimum:
            return
        why = f"the last buy-in, in hand {last.hand_id}, was short too"
    amount, minimum = money_text(buy[0]), money_text(judgement.link.minimum)
    message = f"{name} bought in for {amount}, under the minimum of {minimum}, and {why}."
    _report(judgement, ERROR, message, name, buy[0], buy[1], buy[2])


def _last_buy(earlier: deque[Link], name: str) -> Link | None:
    later_stack = 0
    for before in earlier:
        # A cancelled hand's buy-in may have gone back with the stakes.
        if name in before.buys and not (before.has(CANCELLED) and later_stack == 0):
            return before if before.minimum else None
        if not before.has(RECORDS_BUY_INS):
            return None
        if name in before.names:
            later_stack = before.opening[before.names.index(name)]
    return None


def check_implied_buys(judgement: Judgement, earlier: deque[Link]) -> None:
    """In site text, the first stack after a join line or a bust is what the player bought."""
    link = judgement.link
    for index, stack in enumerate(link.opening):
        if 0 < stack < link.minimum:
            name = link.names[index]
            arrival = _arrival(link, earlier, name, link.minimum - stack)
            if arrival:
                message = (
                    f"{name} {arrival} and has only {money_text(stack)}, "
                    f"under the minimum buy-in of {money_text(link.minimum)}."
                )
                _report(judgement, WARNING, message, name, stack, link.lines[index], NO_EVENT)


def _arrival(link: Link, earlier: deque[Link], name: str, shortfall: int) -> str:
    """How he came by this stack, if it is sure that he has not played since; else nothing."""
    later = link
    for distance, before in enumerate(earlier):
        gained = _gained_between(before, later, name)
        shortfall -= gained
        if distance == JOIN_REACH or gained < 0 or shortfall <= 0:
            break
        seat = before.names.index(name) if name in before.names else -1
        if seat < 0 or before.closing[seat] == 0:
            if seat < 0 and name in before.joined:
                return f"joined during hand {before.hand_id}"
            if seat >= 0 and before.opening[seat] > 0:
                # One short buy may follow a bust where the rulebook allows it.
                return "" if link.has(ONE_SHORT_BUY) else f"went broke in hand {before.hand_id}"
        else:
            break
        later = before
    return ""


def _gained_between(before: Link, later: Link, name: str) -> int:
    """What the others' stacks rose by between two hands, or -1 if a hand may be missing.

    A rise is a top-up, or what the named player lost in a missing hand.
    """
    if later.order - before.order > LONGEST_HAND:
        return -1
    gained, compared = 0, 0
    for index, other in enumerate(later.names):
        if other == name or other not in before.names:
            continue
        seat = before.names.index(other)
        left, stack = before.closing[seat], later.opening[index]
        if left == 0 or before.seats[seat] != later.seats[index]:
            continue
        if left < 0 or stack < left:
            return -1
        gained += stack - left
        if stack == left and before.seats[seat] in before.seated:
            compared += 1
    return gained if compared else -1


def _report(
    judgement: Judgement, severity: str, message: str, name: str, bought: int, line: int, event: int
) -> None:
    minimum = judgement.link.minimum
    judgement.report(
        SHORT_BUY_RULE,
        severity,
        message,
        expected=f"at least {money_text(minimum)}",
        actual=money_text(bought),
        amount=minimum - bought,
        player=name,
        line=line,
        event=event,
        setting="short_buys",
    )
