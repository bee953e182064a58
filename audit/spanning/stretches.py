"""Sorted links in stretches that can be judged apart, and so by any worker."""

import marshal
from collections.abc import Iterable, Iterator
from typing import Any, Final

from audit.checks import Checklist
from audit.result import Finding, Unchecked
from audit.spanning.judge import judge_links
from audit.spanning.link import MAX_REACH, Link

LENGTH: Final = 20_000  # links
_MARSHAL_VERSION: Final = 2  # later ones spend time looking for repeated values

Row = tuple[Any, ...]  # a link's table key, order and values; once it is spooled, also its number
Stretch = tuple[list[Row], int]  # and how many at its start are there only to be looked back at
Judgement = tuple[int, list[Finding], list[Unchecked]]  # with the number of its link


def row_of(link: Link) -> Row:
    return link.table_key, link.order, marshal.dumps(link.values(), _MARSHAL_VERSION)


def stretches(rows: Iterable[Row], length: int = LENGTH) -> Iterator[Stretch]:
    taken: list[Row] = []
    earlier = 0
    for row in rows:
        if len(taken) - earlier >= length and row[:2] != taken[-1][:2]:
            yield taken, earlier
            taken = _within_reach(taken, row[0])
            earlier = len(taken)
        taken.append(row)
    yield taken, earlier


def _within_reach(rows: list[Row], table_key: str) -> list[Row]:
    """The last rows, as far back as the next hand at this table may look."""
    orders: set[int] = set()
    for start in range(len(rows), 0, -1):
        orders.add(rows[start - 1][1])
        if rows[start - 1][0] != table_key or len(orders) > MAX_REACH:
            return rows[start:]
    return rows[:]


def judge_stretch(stretch: Stretch, checklist: Checklist) -> list[Judgement]:
    """Only for the links that have a finding or an unchecked rule."""
    rows, earlier = stretch
    judgements: list[Judgement] = []
    for place, (_, findings, gaps) in enumerate(judge_links(_links(rows), checklist)):
        if place >= earlier and (findings or gaps):
            judgements.append((rows[place][3], findings, gaps))
    return judgements


def _links(rows: list[Row]) -> Iterator[Link]:
    for row in rows:
        yield Link.of(marshal.loads(row[2]))
