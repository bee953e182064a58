"""The second pass over one table's links."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Final

from audit.checks import CURRENT, Breach, Check, Checklist, each
from audit.result import NO_EVENT, Finding, Unchecked
from audit.settings import OFF
from audit.spanning.link import MAX_REACH, NUMBERED, Link
from audit.spanning.moments import HAND_BEGINS, STACKS, Earlier
from audit.spanning.summary import NOT_CONSECUTIVE

Judged = tuple[Link, list[Finding], list[Unchecked]]

NO_HAND_BEFORE: Final = "the hand before is missing, was not audited, or has differing records"
SHARED_NUMBER: Final = "different hands at this table have the same number"


def judge_links(links: Iterable[Link], checklist: Checklist) -> Iterator[Judged]:
    """Judge links sorted by `table_key` and `order`, and yield each in the order given."""
    checks = checklist.at[STACKS.index] + checklist.at[HAND_BEGINS.index]
    earlier: deque[Link] = deque(maxlen=MAX_REACH)  # an unbroken run, newest first
    place: Link | None = None  # the first link of the order being gathered
    copies: list[Link] = []  # records of that one hand
    shared = False
    for link in links:
        if place is None or link.order != place.order or link.table_key != place.table_key:
            yield from _judge_copies(checks, copies, earlier)
            if place is None or not _follows(place, link):
                earlier.clear()
            place, copies, shared = link, [], False
        copies.append(link)
        shared = shared or link.hand_id != place.hand_id
        if shared:
            # Nothing says which of them followed the hand before, so none is compared with it.
            earlier.clear()
            for copy in copies:
                yield _judge(checks, copy, earlier, SHARED_NUMBER)
            copies = []
    yield from _judge_copies(checks, copies, earlier)


def _follows(before: Link, link: Link) -> bool:
    if before.table_key != link.table_key or before.currency != link.currency:
        return False
    return link.order == before.order + 1 or not link.has(NUMBERED)


def _judge_copies(checks: list[Check], copies: list[Link], earlier: deque[Link]) -> list[Judged]:
    judged = [_judge(checks, copy, earlier, NO_HAND_BEFORE) for copy in copies]
    if len(copies) == 1 or (copies and all(copies[0].ends_like(copy) for copy in copies)):
        earlier.appendleft(copies[0])
    else:
        earlier.clear()
    return judged


def _judge(checks: list[Check], link: Link, links: deque[Link], why_alone: str) -> Judged:
    doubt = NOT_CONSECUTIVE if not link.has(NUMBERED) else "" if links else why_alone
    earlier = Earlier(links, doubt)
    findings: list[Finding] = []
    gaps: list[Unchecked] = []
    for check in checks:
        answer = check.function(link, earlier)
        if not answer or link.severities.get(check.rule) == OFF:
            continue
        for item in each(answer):
            if isinstance(item, Breach):
                findings.append(_finding(check, link, item))
            elif Unchecked(check.rule, item.reason) not in gaps:
                gaps.append(Unchecked(check.rule, item.reason))
    return link, findings, gaps


def _finding(check: Check, link: Link, breach: Breach) -> Finding:
    severity = check.severity_of(breach, link.severities)
    name = link.names[breach.player] if breach.player >= 0 else ""
    event = NO_EVENT if breach.event == CURRENT else breach.event
    assumed = breach.setting in link.assumed
    remedy = breach.remedy(check.rule, check.remedy, link.remedies)
    line = breach.line or link.line
    return breach.finding(check.rule, severity, "", name, line, event, assumed, remedy)
