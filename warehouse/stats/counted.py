"""Which seats a statistic counts, and conditions on whose they are."""

from collections.abc import Sequence
from typing import Final

from audit.facts.record import DEALT_IN
from ingest.model import TOURNAMENT_CHIPS
from warehouse.sql import Where

Name = tuple[str, str]  # a site and a player there

HANDS: Final = f"sum(taken & {DEALT_IN})::BIGINT"
WINNINGS: Final = f"currency <> '{TOURNAMENT_CHIPS}'"


def among(names: Sequence[Name]) -> Where:
    sql = "(site, player) IN (SELECT unnest(?::VARCHAR[]), unnest(?::VARCHAR[]))"
    return Where().add(sql, [name[0] for name in names], [name[1] for name in names])


def between(first: Name | None, end: Name | None) -> Where:
    """From `first` and short of `end`, by site and name. None leaves that side open."""
    if first and end and first[0] == end[0]:  # plain tests, which are made during the scan
        return Where().add("site = ? AND player >= ? AND player < ?", *first, end[1])
    who = Where()
    if first:
        who.add("site > ? OR site = ? AND player >= ?", first[0], *first)
    if end:
        who.add("site < ? OR site = ? AND player < ?", end[0], *end)
    return who
