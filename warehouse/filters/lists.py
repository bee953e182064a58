"""Which filters each list offers, and reading them from flags or from a query string."""

from collections.abc import Callable, Collection, Mapping
from typing import Final

from warehouse.days import Calendar
from warehouse.filters.declaring import About, Filter
from warehouse.filters.model import FILTERS, Filters
from warehouse.filters.values import states_offset

Offered = Mapping[str, Filter]  # by their fields in `Filters`


class BadFilter(Exception):
    def __init__(self, field: str, reason: str) -> None:
        super().__init__(reason)
        self.field = field


def _about(rows: About) -> Offered:
    offered = {field: one for field, one in FILTERS.items() if one.is_about(rows)}
    return offered | ({"timezone": FILTERS["timezone"]} if "since" in offered else {})


OVERVIEW: Final = _about(About.PLAY)
HANDS: Final = _about(About.PLAY | About.HAND | About.SEAT)
FINDINGS: Final = _about(About.PLAY | About.FINDING)
BUNDLE: Final = _about(About.PLAY | About.HAND | About.SEAT | About.FINDING)
STATS: Final = _about(About.PLAY | About.SUMS)
PLAYERS: Final = _about(About.PLAYER)
SET_ASIDE: Final = _about(About.SET_ASIDE)
LEDGER: Final = {field: FILTERS[field] for field in ("hand_id", "player", *OVERVIEW)}
TOURNAMENTS: Final = {
    field: FILTERS[field]
    for field in (
        "player",
        "person",
        "site",
        "tournament",
        "currency",
        "since",
        "until",
        "timezone",
    )
}
EXPORT: Final = {field: FILTERS[field] for field in ("since", "until")}
# A report's period is in gaming days, or is a run, and so is not a filter.
REPORT: Final = {
    field: one for field, one in FINDINGS.items() if field not in ("since", "until", "timezone")
}


def read_filters(
    offered: Offered,
    given: Mapping[str, str | None],
    room_rules: Callable[[], Collection[str]] = tuple,
) -> Filters:
    """An empty value is the same as none, since a form sends its empty boxes too."""
    found = {}
    for field, one in offered.items():
        if text := given.get(one.name):
            try:
                found[field] = one.read(text, room_rules)
            except ValueError as error:
                raise BadFilter(one.name, str(error)) from None
    for field in ("since", "until") if "timezone" in found else ():
        if (text := given.get(FILTERS[field].name)) and not states_offset(text):
            found[field] = Calendar(found["timezone"]).utc(found[field])
    wanted = Filters(**found)
    backward = wanted.since and wanted.until and wanted.since >= wanted.until
    if backward and given["from"] != given["to"]:
        raise BadFilter("to", "the period ends before it begins")
    return wanted
