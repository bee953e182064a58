"""Settlements as rows, made afresh from a hand's findings whenever the hand is stored."""

from collections import defaultdict
from typing import Any, Final

import polars as pl

from audit.remedies import REFUND
from audit.result import NO_EVENT, Finding
from audit.settling.combine import settle
from warehouse.database import Connection
from warehouse.frames import fetch, text_column
from warehouse.load.packing import pack_owed, unpack_owed

_NETS: Final = ("hand_key", "player", "net")
_COLUMNS: Final = {
    "hand_key": pl.Int64, "edition": pl.Int64, "basis": pl.String, "reason": pl.String,
    "house": pl.Int64, "owed": pl.String, "rules": pl.String,
}  # fmt: skip


def settled(
    connection: Connection, findings: pl.DataFrame, new_seats: pl.DataFrame | None
) -> dict[str, pl.DataFrame]:
    """`findings` are all of their hands', in order of hand. Their `owed` follows the settlement."""
    by_hand: dict[tuple[int, int], list[dict[str, Any]]] = defaultdict(list)
    for row in findings.iter_rows(named=True):
        by_hand[row["hand_key"], row["edition"]].append(row)
    nets = _nets(connection, findings.filter(remedy=REFUND)["hand_key"].unique(), new_seats)
    owed: list[str] = []
    settlements = []
    for (key, edition), rows in by_hand.items():
        if not all(row["remedy"] for row in rows):  # stored before there were settlements
            owed += [row["owed"] for row in rows]
            continue
        found, one = settle([_finding(row) for row in rows], nets[key])
        owed += [pack_owed(finding.owed) for finding in found]
        if one is not None:
            rules = "".join(f"{rule}\n" for rule in one.rules)
            packed = pack_owed(one.owed)
            settlements.append((key, edition, one.basis, one.reason, one.house, packed, rules))
    return {
        "stored_findings": findings.with_columns(text_column("owed", owed)),
        "stored_settlements": pl.DataFrame(settlements, _COLUMNS, orient="row"),
    }


def _finding(row: dict[str, Any]) -> Finding:
    """As much of it as bears on the settlement."""
    bare = Finding(row["rule"], row["severity"], "", "", 0, NO_EVENT, "", "", 0, "")
    return bare._replace(remedy=row["remedy"], claim=unpack_owed(row["claim"]), doubt=row["doubt"])


def _nets(
    connection: Connection, keys: pl.Series, new: pl.DataFrame | None
) -> dict[int, dict[str, int]]:
    nets: dict[int, dict[str, int]] = defaultdict(dict)
    if keys.is_empty():
        return nets
    wanted = pl.col("hand_key").is_in(keys.implode())
    rows = [] if new is None else new.filter(wanted).select(_NETS).rows()
    stored = keys.filter(~keys.is_in([row[0] for row in rows]))
    if stored.len():
        sql = "FROM derived_seats SELECT hand_key, player, net WHERE hand_key IN (FROM asked)"
        rows += fetch(connection, f"{sql} ORDER BY seat_index", asked=stored.to_frame()).rows()
    for key, player, net in rows:
        nets[key][player] = net
    return nets
