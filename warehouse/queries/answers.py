"""Every hand's verdict and findings, for scoring an audit against an answer key."""

from collections.abc import Iterator
from typing import Final

from warehouse.database import Connection

ROWS_AT_ONCE: Final = 10_000

_ANSWERS: Final = """
    WITH found AS (
        SELECT site, hand_id, list((rule, coalesce(player, ''))) AS findings
        FROM findings
        GROUP BY ALL
    )
    SELECT site, hand_id, verdict, coalesce(findings, [])
    FROM hands LEFT JOIN found USING (site, hand_id)
    UNION ALL
    SELECT site, hand_id, verdict, []
    FROM set_aside
    WHERE verdict <> 'conflicting' AND NOT resolved
"""


def answers(connection: Connection) -> Iterator[tuple[str, str, str, list[tuple[str, str]]]]:
    """Site, hand id, verdict, and the rule and player of each finding."""
    connection.execute(_ANSWERS)
    while rows := connection.fetchmany(ROWS_AT_ONCE):
        yield from rows
