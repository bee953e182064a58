"""Ending the results of some stored texts, and putting right what rested on them."""

from itertools import groupby
from typing import Final

import polars as pl

from warehouse.database import Connection
from warehouse.evidence import chain
from warehouse.frames import fetch
from warehouse.load import derive
from warehouse.load.neighbours import LINK_COLUMNS
from warehouse.load.results import with_new_neighbours, withdrawals
from warehouse.load.rollups import TALLIED_BY, tallies

_KEYS: Final = 40_000  # at a time

_EMPTY_TALLIES: Final = f"""
SELECT batch_id, ordinal FROM derived_tallies
QUALIFY sum(hands) OVER (PARTITION BY hour, {", ".join(TALLIED_BY)}) = 0 ORDER BY ALL
"""
# A verdict that rested on a hand that has gone lies within reach of the next one at its table.
_NEXT_LINKS: Final = f"""
SELECT {", ".join(f"l.{name}" for name in LINK_COLUMNS)},
    l.place IS NOT DISTINCT FROM hand_number AS numbered
FROM derived_links l JOIN standing_hands USING (hand_key)
WHERE hand_key IN (
    SELECT near.hand_key FROM gone ASOF JOIN (
        SELECT hand_key, table_key, place FROM derived_links
        WHERE table_key IN (SELECT table_key FROM places)
    ) near ON near.table_key = gone.table_key AND near.place >= gone.place
)
"""


def retire(connection: Connection, keys: pl.DataFrame) -> pl.DataFrame:
    """Gives the places that these hands had at their tables."""
    sql = "SELECT table_key, place FROM derived_links WHERE hand_key IN (FROM asked)"
    places = fetch(connection, sql, asked=keys)
    for some in keys.sort("hand_key").iter_slices(_KEYS):
        hands, aside = (
            fetch(connection, f"FROM {view} WHERE hand_key IN (FROM asked)", asked=some)
            for view in ("standing_hands", "standing_set_aside")
        )
        derive.remove(connection, dict.fromkeys(derive.BY_HAND, some["hand_key"]))
        ended = pl.concat([withdrawals(hands), withdrawals(aside)])
        chain.append(
            connection,
            {"stored_withdrawals": ended, "derived_tallies": tallies(hands.clear(), hands)},
        )
    return places


def close_gaps(connection: Connection, places: pl.DataFrame) -> None:
    """Judge again the hands that followed these places."""
    links = fetch(connection, _NEXT_LINKS, gone=places, places=places)
    for some in links.iter_slices(_KEYS):
        tables = with_new_neighbours(connection, some)
        chain.append(
            connection, tables | derive.finding_seats(connection, tables["stored_findings"])
        )


def drop_empty_tallies(connection: Connection) -> None:
    """Rows that add up to no hands would still name their table and hour in lists and charts."""
    rows = connection.execute(_EMPTY_TALLIES).fetchall()
    for batch_id, empty in groupby(rows, lambda row: row[0]):
        ordinals = pl.Series("ordinal", [ordinal for _, ordinal in empty])
        left = chain.take_out(connection, "derived_tallies", batch_id, ordinals)
        chain.reseal(connection, batch_id, {"derived_tallies": left}, {})
