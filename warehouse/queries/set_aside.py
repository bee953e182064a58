"""How much is still set aside, and so missing from the figures."""

from typing import NamedTuple

from audit.tally import is_many
from warehouse.database import Connection, scalar
from warehouse.filters import About, Filters
from warehouse.filters.model import REASON
from warehouse.sql import Where, bind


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
    sql = "SELECT verdict, count(*) FROM set_aside WHERE ? GROUP BY ALL ORDER BY 2 DESC, 1"
    return dict(connection.execute(*bind(sql, where)).fetchall())


def count_unplaced(connection: Connection, wanted: Filters) -> int:
    """Those too damaged to say whether they pass the filters."""
    sql = "SELECT count(*) FROM set_aside WHERE (?) IS NULL AND NOT resolved"
    return int(scalar(connection, *bind(sql, wanted.where(About.SET_ASIDE))))


def leading_reason(connection: Connection, where: Where, seen: int) -> Reason | None:
    """The commonest, if many of the hands `seen` share it."""
    sql = f"SELECT {REASON}, count(*) FROM set_aside WHERE ? GROUP BY ALL ORDER BY 2 DESC, 1"
    row = connection.execute(*bind(f"{sql} LIMIT 1", where)).fetchone()
    return Reason(*row) if row and is_many(row[1], seen) else None


def missing_from_totals(connection: Connection, wanted: Filters) -> int:
    """The items that may be a player's hands. Who sat in them is not known, so his site's count.

    A conflicting copy is not among them, since its hand is counted from the first.
    """
    where = perhaps_aside(wanted).add("verdict <> 'conflicting'")
    return sum(count_set_aside(connection, where).values())
