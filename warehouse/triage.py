"""Decisions about findings and integrity leads. They are kept by id, so they outlast any run."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Final

from warehouse.database import Connection, Database, records
from warehouse.errors import StaleDecision, UnknownFinding, WarehouseError
from warehouse.filters import About, Filters
from warehouse.sql import bind

STATUSES: Final = ("open", "confirmed", "dismissed")


def decide(
    database: Database,
    finding_ids: Sequence[str],
    status: str,
    note: str,
    who: str,
    seen: Mapping[str, int] | None = None,
    leads: Mapping[str, float] = MappingProxyType({}),
) -> None:
    """Append one decision for each finding, or none if any of them is unknown.

    `seen` is how many decisions the caller knows of, by finding. Any other refuses them all.
    Leads are not stored, so the caller says which ids are those of `leads`, and their evidence.
    """
    import polars as pl  # listing should not wait for it

    from warehouse.evidence import chain
    from warehouse.frames import now, one_row, storable

    if status not in STATUSES:
        raise WarehouseError(f"the status must be one of {', '.join(STATUSES)}")
    if not who.strip():
        raise WarehouseError("a decision must say who made it")
    ids = sorted({storable(one) for one in finding_ids})
    if not ids:
        return
    with database.write() as connection:
        for unknown in sorted(not_findings(connection, ids).difference(leads)):
            raise _unknown(unknown)
        _refuse_stale(connection, seen or {}, leads)
        decision = one_row(status=status, note=note, who=who, decided_at=now())
        rows = pl.DataFrame({"finding_id": ids}).join(decision, how="cross")
        weighed = [(one, leads[one]) for one in ids if one in leads]
        evidence = pl.DataFrame(weighed, ["finding_id", "evidence"], orient="row")
        chain.append(connection, {"stored_triage": rows, "stored_lead_evidence": evidence})


def evidence_then(connection: Connection, lead_ids: list[str]) -> dict[str, float]:
    """Each lead's evidence at the last decision about it."""
    sql = """SELECT finding_id, arg_max(evidence, batch_id) FROM stored_lead_evidence
        WHERE finding_id IN (SELECT unnest(?)) GROUP BY ALL"""
    return dict(connection.execute(*bind(sql, lead_ids)).fetchall()) if lead_ids else {}


def not_findings(connection: Connection, ids: Sequence[str]) -> set[str]:
    sql = "SELECT finding_id FROM stored_findings WHERE finding_id IN (SELECT unnest(?))"
    return set(ids) - {one for (one,) in connection.execute(*bind(sql, list(ids))).fetchall()}


def history(
    database: Database, finding_id: str, leads: Collection[str] = ()
) -> list[dict[str, Any]]:
    """Every decision about a finding or a lead, oldest first."""
    with database.read() as connection:
        past = histories(connection, [finding_id])[finding_id]
        if not past and not_findings(connection, [finding_id]).difference(leads):
            raise _unknown(finding_id)
        return past


def histories(connection: Connection, ids: list[str]) -> defaultdict[str, list[dict[str, Any]]]:
    """Each finding's decisions, oldest first."""
    sql = """SELECT finding_id, status, note, who, decided_at FROM triage_history
        WHERE finding_id IN (SELECT unnest(?)) ORDER BY sequence"""
    past = defaultdict(list)
    for row in records(connection, *bind(sql, ids)) if ids else ():
        past[row.pop("finding_id")].append(row)
    return past


def _refuse_stale(connection: Connection, seen: Mapping[str, int], leads: Collection[str]) -> None:
    past = histories(connection, list(seen))
    stale = [one for one, count in seen.items() if len(past[one]) != count]
    if not stale:
        return
    first = f"{'lead' if stale[0] in leads else 'finding'} {stale[0]}"
    if not past[stale[0]]:
        raise StaleDecision(f"Nobody has decided {first} yet; read it again.")
    last = past[stale[0]][-1]
    noted = f', noting "{last["note"][:200]}"' if last["note"] else ""
    others = f" {len(stale) - 1} more of these changed too." if stale[1:] else ""
    raise StaleDecision(
        f"{last['who']} marked {first} {last['status']} meanwhile, at"
        f" {last['decided_at']:%Y-%m-%d %H:%M} UTC{noted}.{others} Read that, then decide again."
    )


def queue(database: Database, wanted: Filters, page: int = 20_000) -> Iterator[dict[str, Any]]:
    """The current findings that pass the filters, with no lock held between pages."""
    sql = """SELECT finding_id, status, site, hand_id, rule, severity, player, file, line,
            amount, currency, message, note, decided_by, decided_at, hand_key, ordinal
        FROM findings WHERE (hand_key, ordinal) > (?, ?) AND ?
        ORDER BY hand_key, ordinal LIMIT ?"""
    where = wanted.where(About.PLAY | About.FINDING)
    after = [0, 0]
    while True:
        with database.read() as connection:
            rows = records(connection, *bind(sql, *after, where, page))
        for row in rows:
            after = [row.pop("hand_key"), row.pop("ordinal")]
            yield row
        if len(rows) < page:
            return


def _unknown(finding_id: str) -> UnknownFinding:
    return UnknownFinding(
        f"there is no finding {finding_id}; `handaudit triage` lists their ids. Nor is it a lead:"
        " for one that `handaudit integrity` showed under filters, give the same filters"
    )
