"""Recording that money has moved. A reference is recorded once, however often it is sent."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Final, NamedTuple

import polars as pl

from ingest.money import UNIT, money_text
from warehouse.database import Connection, Database, records
from warehouse.errors import BadEntry, StaleDecision
from warehouse.evidence import chain
from warehouse.frames import now, one_row, storable
from warehouse.queries.values import Record
from warehouse.schema.ledger import DEBT_ID
from warehouse.sql import bind

REFERENCE: Final = re.compile(r"(PAY|CLAW)-[0-9A-F]{16}-[1-9][0-9]{0,5}")
MOST_NAMED: Final = 5

_DUE: Final = """SELECT reference, hand_key, player, currency, to_pay + to_claw_back AS amount
    FROM ledger WHERE reference IN (SELECT unnest(?::VARCHAR[]))"""
_RECORDED: Final = """SELECT reference, hand_key, player, currency, amount, reverses
    FROM stored_payments WHERE reference IN (SELECT unnest(?::VARCHAR[]))"""
# Whoever sat in a hand that has ever had a finding, since a settlement may have gone altogether.
_ONCE_DUE: Final = f"""
SELECT {DEBT_ID} AS debt, max(hand_key) AS hand_key, player, currency
FROM (SELECT DISTINCT hand_key, site, hand_id, currency FROM stored_findings)
JOIN (SELECT hand_key, player FROM stored_nets UNION ALL SELECT hand_key, player FROM stored_seats)
    USING (hand_key)
WHERE debt IN (SELECT unnest(?::VARCHAR[])) GROUP BY ALL
"""


class Shown(NamedTuple):
    """A payment as a file or a page showed it. The reference says which way the money goes."""

    reference: str
    amount: int


class Receipt(Record):
    recorded: list[str]
    already_recorded: list[str]


def record(
    database: Database, shown: Sequence[Shown], who: str, note: str = "", as_shown: bool = False
) -> Receipt:
    """All of them or none. One that is not what is due refuses them all, unless `as_shown`."""
    amounts = _by_reference(shown)
    with database.write() as connection:
        before = _rows(connection, _RECORDED, amounts)
        _refuse(
            f"{reference} is on record as {money_text(abs(row['amount']))},"
            f" not {money_text(amounts[reference])}"
            for reference, row in before.items()
            if abs(row["amount"]) != amounts[reference]
        )
        new = {one: amount for one, amount in amounts.items() if one not in before}
        due = _rows(connection, _DUE, new)
        debts = due | _once_due(connection, [one for one in new if one not in due])
        if not as_shown:
            _refuse_stale(new, {one: int(row["amount"] * UNIT) for one, row in due.items()})
        rows = [
            _row(one, debts[one], amount if one.startswith("PAY") else -amount)
            for one, amount in new.items()
        ]
        _append(connection, rows, who, note)
    return Receipt(recorded=list(new), already_recorded=sorted(before))


def reverse(database: Database, reference: str, who: str, note: str) -> Receipt:
    """Cancel a record that was made in error. Both stay, and the money is due again."""
    if not note.strip():
        raise BadEntry("a reversal needs a note that says why")
    reference = reference.strip().upper()
    reversal = f"UNDO-{reference}"
    with database.write() as connection:
        found = _rows(connection, _RECORDED, [reference, reversal])
        if reference not in found or found[reference]["reverses"]:
            raise BadEntry(f"no payment or claw-back is on record as {reference[:60]}")
        if reversal in found:
            return Receipt(recorded=[], already_recorded=[reversal])
        wrong = found[reference]
        _append(connection, [_row(reversal, wrong, -wrong["amount"], reference)], who, note)
    return Receipt(recorded=[reversal], already_recorded=[])


def _by_reference(shown: Sequence[Shown]) -> dict[str, int]:
    amounts: dict[str, int] = {}
    for written, amount in shown:
        reference = written.strip().upper()
        if not REFERENCE.fullmatch(reference):
            raise BadEntry(f"{written[:60]!r} is not a reference such as PAY-3F9C0A1B2C3D4E5F-1")
        if amount <= 0:
            raise BadEntry(f"the amount of {reference} must be more than nothing")
        if amounts.setdefault(reference, amount) != amount:
            raise BadEntry(f"{reference} is given twice, with different amounts; keep one")
    return amounts


def _rows(connection: Connection, sql: str, references: Iterable[str]) -> dict[str, dict[str, Any]]:
    rows = records(connection, *bind(sql, [storable(one) for one in references]))
    return {row["reference"]: row for row in rows}


def _once_due(connection: Connection, references: list[str]) -> dict[str, dict[str, Any]]:
    if not references:
        return {}
    debt_of = {reference: reference.split("-")[1] for reference in references}
    rows = records(connection, *bind(_ONCE_DUE, list(debt_of.values())))
    debts = {row["debt"]: row for row in rows}
    for reference, debt in debt_of.items():
        if debt not in debts:
            raise BadEntry(
                f"{reference} is no reference of this database, so nothing was recorded;"
                " check that it was not edited, and is not another database's"
            )
    return {reference: debts[debt] for reference, debt in debt_of.items()}


def _refuse_stale(shown: dict[str, int], due: dict[str, int]) -> None:
    _refuse(
        (
            f"{reference} shows {money_text(amount)}, but"
            f" {money_text(due[reference]) if reference in due else 'nothing'} is due under it"
            for reference, amount in shown.items()
            if due.get(reference) != amount
        ),
        "Take a new list, or, if the money has already moved, record it as shown.",
    )


def _refuse(faults: Iterable[str], way_out: str = "Correct the amount, or leave it out.") -> None:
    if found := list(faults):
        more = f"; and {len(found) - MOST_NAMED:,} more" if found[MOST_NAMED:] else ""
        raise StaleDecision(
            f"Nothing was recorded: {'; '.join(found[:MOST_NAMED])}{more}. {way_out}"
        )


def _row(reference: str, debt: dict[str, Any], amount: int, reverses: str = "") -> dict[str, Any]:
    whose = {name: debt[name] for name in ("hand_key", "player", "currency")}
    return {"reference": reference, "reverses": reverses, **whose, "amount": amount}


def _append(connection: Connection, rows: list[dict[str, Any]], who: str, note: str) -> None:
    if not who.strip():
        raise BadEntry("a payment must say who recorded it")
    if rows:
        numbered = pl.DataFrame(rows).with_columns(ordinal=pl.int_range(pl.len()))
        signed = numbered.join(one_row(note=note, who=who, recorded_at=now()), how="cross")
        chain.append(connection, {"stored_payments": signed})
