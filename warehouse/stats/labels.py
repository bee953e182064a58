"""A row's rates beside their names, for a terminal or a page."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from audit.facts.statistic import Statistic
from audit.facts.statistics import STATISTICS
from warehouse.stats.results import Rate


class NamedRate(NamedTuple):
    key: str  # as the filters `did` and `could` take it
    label: str
    rate: Rate
    statistic: Statistic


def rates_of(row: Mapping[str, Any]) -> Iterator[NamedRate]:
    """Of a player, a position or a door card. The cards drawn are left to a table of their own."""
    for one in STATISTICS:
        found = row.get(one.key, {})
        if "count" in found:
            yield NamedRate(one.key, one.label, found, one)
        elif "{}" in one.label:
            for street, rate in found.items():
                yield NamedRate(f"{one.key}.{street}", one.label.format(street), rate, one)
