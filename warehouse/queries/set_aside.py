"""How much is still set aside, and so missing from the figures."""

from typing import Final, NamedTuple

from audit.tally import is_many
from warehouse.database import Connection, scalar
from warehouse.filters import About, Filters
from warehouse.filters.model import REASON
from warehouse.remembered import remembered
from warehouse.sql import Where, bind

# To tell which were imported since takes a scan of every hand, so it is asked with no filter.
_RESOLVED: Final = "SELECT list(hand_key) AS keys FROM set_aside WHERE resolved"
_MISSING: Final = """SELECT count(*) FROM standing_set_aside set_aside
    WHERE verdict NOT IN ('summary', 'conflicting') AND coalesce(?, true)
        AND hand_key NOT IN (SELECT unnest(?::BIGINT[]))"""


class Reason(NamedTuple):
    reason: str
    items: int


def still_aside(wanted: Filters) -> Where:
    return wanted.where(About.SET_ASIDE).add("NOT resolved")


def perhaps_aside(wanted: Filters) -> Where:
    """With the items that are too damaged to say whether they pass the filters."""
    return Where().add("coalesce(?, true) AND NOT resolved", wanted.where(About.SET_ASIDE))


def count_set_aside(connection: Connection, where: Where) -> dict[str, int]:
    """By verdict, the commonest first."""
    sql = "SELECT verdict, count(*) AS n FROM set_aside WHERE ? GROUP BY ALL ORDER BY 2 DESC, 1"
    return {row["verdict"]: row["n"] for row in remembered(connection, *bind(sql, where))}


def count_unplaced(connection: Connection, wanted: Filters) -> int:
    """Those too damaged to say whether they pass the filters."""
    sql = "SELECT count(*) AS n FROM set_aside WHERE (?) IS NULL AND NOT resolved"
    return int(remembered(connection, *bind(sql, wanted.where(About.SET_ASIDE)))[0]["n"])


def leading_reason(connection: Connection, where: Where, seen: int) -> Reason | None:
    """The commonest, if many of the hands `seen` share it."""
    sql = f"SELECT {REASON}, count(*) FROM set_aside WHERE ? GROUP BY ALL ORDER BY 2 DESC, 1"
    found = [
        Reason(*row.values()) for row in remembered(connection, *bind(f"{sql} LIMIT 1", where))
    ]
    return found[0] if found and is_many(found[0].items, seen) else None


def missing_from_totals(connection: Connection, wanted: Filters) -> int:
    """The items that may be a player's hands. Who sat in them is not known, so his site's count.

    A conflicting copy is not among them, since its hand is counted from the first.
    """
    [resolved] = remembered(connection, _RESOLVED)
    sql = bind(_MISSING, wanted.where(About.SET_ASIDE), resolved["keys"])
    return int(scalar(connection, *sql))
