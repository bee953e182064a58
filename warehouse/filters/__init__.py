"""What a list can be narrowed by, for the command line, the API, the pages and the report.

To add a filter, add a field in `model.py` or `play.py`. Commands import this package as they start,
so it must not import DuckDB, Pydantic or the rules.
"""

from warehouse.filters.declaring import About, Filter
from warehouse.filters.lists import (
    BUNDLE,
    EXPORT,
    FINDINGS,
    HANDS,
    LEDGER,
    OVERVIEW,
    PLAYERS,
    REPORT,
    SET_ASIDE,
    STATS,
    TOURNAMENTS,
    BadFilter,
    Offered,
    read_filters,
)
from warehouse.filters.model import FILTERS, Filters

__all__ = [
    "BUNDLE",
    "EXPORT",
    "FILTERS",
    "FINDINGS",
    "HANDS",
    "LEDGER",
    "OVERVIEW",
    "PLAYERS",
    "REPORT",
    "SET_ASIDE",
    "STATS",
    "TOURNAMENTS",
    "About",
    "BadFilter",
    "Filter",
    "Filters",
    "Offered",
    "read_filters",
]  # fmt: skip
