"""How much is still set aside, and so missing from the figures."""

from warehouse.database import Connection, scalar
from warehouse.filters import About, Filters
from warehouse.sql import Where, bind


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
