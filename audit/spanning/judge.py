"""The second pass over one table's links."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Final

from audit.result import Finding, Unchecked
from audit.spanning.continuity import check_button, check_carry, check_stacks, continuity_rules
from audit.spanning.gaps import NOT_CONSECUTIVE
from audit.spanning.link import (
    BUTTON_MOVES,
    MAX_REACH,
    NUMBERED,
    Judgement,
    Link,
)
from audit.spanning.short_buys import check_implied_buys, check_recorded_buys

Judged = tuple[Link, list[Finding], list[Unchecked]]

NO_HAND_BEFORE: Final = "the hand before is missing, was not audited, or has differing records"
SHARED_NUMBER: Final = "different hands at this table have the same number"


def judge_links(links: Iterable[Link]) -> Iterator[Judged]:
    """Judge links sorted by `table_key` and `order`, and yield each in the order given."""
    earlier: deque[Link] = deque(maxlen=MAX_REACH)  # an unbroken run, newest first
    place: Link | None = None  # the first link of the order being gathered
    copies: list[Link] = []  # records of that one hand
    shared = False
    for link in links:
        if place is None or link.order != place.order or link.table_key != place.table_key:
            yield from _judge_copies(copies, earlier)
            if place is None or not _follows(place, link):
                earlier.clear()
            place, copies, shared = link, [], False
        copies.append(link)
        shared = shared or link.hand_id != place.hand_id
        if shared:
            # Nothing says which of them followed the hand before, so none is compared with it.
            earlier.clear()
            for copy in copies:
                yield _judge(copy, earlier, SHARED_NUMBER)
            copies = []
    yield from _judge_copies(copies, earlier)


def _follows(before: Link, link: Link) -> bool:
    if before.table_key != link.table_key or before.currency != link.currency:
        return False
    return link.order == before.order + 1 or not link.has(NUMBERED)


def _judge_copies(copies: list[Link], earlier: deque[Link]) -> list[Judged]:
    judged = [_judge(copy, earlier, NO_HAND_BEFORE) for copy in copies]
    if copies and all([copies[0].ends_like(copy) for copy in copies[1:]]):
        earlier.appendleft(copies[0])
    else:
        earlier.clear()
    return judged


def _judge(link: Link, earlier: deque[Link], why_alone: str) -> Judged:
    judgement = Judgement(link)
    if not link.has(NUMBERED):
        _leave_unchecked(judgement, NOT_CONSECUTIVE)
        check_implied_buys(judgement, earlier)
        return link, judgement.findings, judgement.unchecked
    if earlier:
        check_stacks(judgement, earlier[0])
        check_button(judgement, earlier[0])
        check_carry(judgement, earlier[0])
    else:
        _leave_unchecked(judgement, why_alone)
    check_recorded_buys(judgement, earlier)
    return link, judgement.findings, judgement.unchecked


def _leave_unchecked(judgement: Judgement, reason: str) -> None:
    link = judgement.link
    for rule in continuity_rules(link.game, link.has(BUTTON_MOVES), link.button, link.carried_in):
        judgement.cannot_check(rule, reason)
