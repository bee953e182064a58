"""The selected rows, read once into temporary tables, and lists that know when they are cut."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Generic, TypeVar

from warehouse.database import Connection, records
from warehouse.queries.search import PACKED_HANDS
from warehouse.report.request import Selection
from warehouse.sql import Sql, bind, joined

Row = TypeVar("Row")

_HANDS: Final = f"""
    SELECT ? AS earlier, site, game, table_name, currency, verdict, reason, unchecked,
        run_id, named_rulebook, rulebook, count(*) AS hands, count(started_at) AS dated,
        count(hand_number) FILTER (hero = '') AS numbered,
        min(started_at) AS first_at, max(started_at) AS last_at,
        sum(rake) * 0.0001 AS rake, sum(fees) * 0.0001 AS fees
    FROM {PACKED_HANDS} WHERE ?
    GROUP BY ALL
"""
_FINDINGS: Final = """
    SELECT ? AS earlier, site, game, table_name, currency, rule, severity, status, amount,
        decided_by, started_at, run_id, hand_key, ordinal
    FROM findings WHERE ?
"""


@dataclass(frozen=True)
class Listed(Generic[Row]):
    """The first rows of a list that may be far longer."""

    rows: list[Row]
    total: int

    @property
    def left_out(self) -> int:
        return self.total - len(self.rows)

    def __bool__(self) -> bool:
        return self.total > 0


def listed(
    connection: Connection,
    kind: Callable[..., Row],
    sql: Sql,
    order: str,
    limit: int,
) -> Listed[Row]:
    counted = f"SELECT *, count(*) OVER () AS listed FROM (?) ORDER BY {order} LIMIT {limit}"
    rows = records(connection, *bind(counted, sql))
    return Listed([kind(**row) for row in rows], rows[0]["listed"] if rows else 0)


def stage(connection: Connection, selection: Selection) -> None:
    """Make `played` (groups of hands) and `found` (findings), which last as the connection does.

    `all_played` and `all_found` also have the span before, marked `earlier`. The hourly tallies
    would not do: a period may end on the half hour, and they do not know what has just arrived.
    """
    spans = {False: selection.span, True: selection.before}
    for name, sql, narrow in (
        ("played", _HANDS, selection.hands),
        ("found", _FINDINGS, selection.findings),
    ):
        parts = [
            bind(sql, earlier, narrow(span)) for earlier, span in spans.items() if span is not None
        ]
        create = f"CREATE OR REPLACE TEMP TABLE all_{name} AS ?"
        connection.execute(*bind(create, joined(" UNION ALL ", parts)))
        connection.execute(
            f"CREATE OR REPLACE TEMP VIEW {name} AS FROM all_{name} WHERE NOT earlier"
        )
