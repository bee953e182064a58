"""The ledger: balances, the payments file, and recording what was paid or decided."""

from decimal import Decimal
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel, ConfigDict, Field

from api.context import TheDatabase, TheScope, TheViewer
from api.filters import filtered
from api.triage import LONGEST_NOTE
from ingest.money import MAX_DIGITS, PLACES, UNIT
from warehouse.filters import LEDGER, Filters
from warehouse.ledger import decisions, payments, payments_file, reading
from warehouse.ledger.decisions import Decidable
from warehouse.ledger.payments import Receipt, Shown
from warehouse.ledger.reading import Balance, Entry, Part, Payment, Sums, matching
from warehouse.queries.paging import Options, Page, Paging

router = APIRouter(prefix="/ledger", tags=["ledger"])

Paged = Annotated[tuple[Filters, Paging], filtered(LEDGER, Paging)]
Amount = Annotated[Decimal, Field(max_digits=MAX_DIGITS + PLACES, decimal_places=PLACES)]
Note = Annotated[str, Form(max_length=LONGEST_NOTE)]


class Entries(Paging):
    part: Part = "all"


class Due(Options):
    part: Literal["to-pay", "to-claw-back"] = "to-pay"


class Noted(BaseModel):
    model_config = ConfigDict(extra="forbid")

    note: str = Field(default="", max_length=LONGEST_NOTE)


class Paid(BaseModel):
    reference: str
    amount: Amount = Field(description="As you were shown it, and never negative.")


class PaidList(Noted):
    payments: list[Paid] = Field(min_length=1)
    as_shown: bool = Field(default=False, description="The money has moved, whatever is due today.")


class Decision(Noted):
    site: str
    hand_id: str
    owed: dict[str, Amount] = Field(description="By player; negative if he was overpaid.")
    seen: int | None = Field(
        default=None, description="The `decision` that you read. If it differs, the answer is 409."
    )


@router.get("/totals")
def ledger_totals(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Options], filtered(LEDGER)],
) -> Page[Sums]:
    """The sums for each currency, in one page."""
    with database.read() as connection:
        return Page(items=reading.totals(connection, matching(search[0], scope)), next=None)


@router.get("/balances")
def list_balances(database: TheDatabase, scope: TheScope, search: Paged) -> Page[Balance]:
    """What is owed, confirmed and paid, by currency, site and player."""
    wanted, paging = search
    with database.read() as connection:
        return reading.balances(connection, matching(wanted, scope), paging)


@router.get("/entries")
def list_entries(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Entries], filtered(LEDGER, Entries)],
) -> Page[Entry]:
    """The same for each hand, with the reference of what is due."""
    wanted, asked = search
    with database.read() as connection:
        return reading.entries(connection, matching(wanted, scope), asked.part, asked)


@router.get("/payments")
def list_payments(database: TheDatabase, scope: TheScope, search: Paged) -> Page[Payment]:
    """The payments, claw-backs and reversals on record, the latest first."""
    with database.read() as connection:
        return reading.payments(connection, scope, *search)


@router.post("/payments")
def record_payments(database: TheDatabase, viewer: TheViewer, paid: PaidList) -> Receipt:
    """Record them all, each once. If any is not what is due, the answer is 409. For auditors."""
    viewer.scope.require_auditor("record payments")
    shown = [Shown(one.reference, int(one.amount * UNIT)) for one in paid.payments]
    return payments.record(database, shown, viewer.name, paid.note, paid.as_shown)


@router.post("/payments/{reference}/reversal")
def reverse_payment(
    database: TheDatabase, viewer: TheViewer, reference: str, why: Noted
) -> Receipt:
    """Cancel a record that was made in error. It needs a note. For auditors."""
    viewer.scope.require_auditor("reverse payments")
    return payments.reverse(database, reference, viewer.name, why.note)


@router.get(
    "/payments-file", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
def download_payments_file(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Due], filtered(LEDGER, Due)],
) -> Response:
    """What is confirmed and unpaid, or else what is to be clawed back. For auditors."""
    scope.require_auditor("download the payments file")
    wanted, asked = search
    with database.read() as connection:
        due = reading.entries(connection, matching(wanted, scope), asked.part).items
    name = "payments" if asked.part == "to-pay" else "claw-backs"
    saved = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(payments_file.written(due), media_type="text/csv", headers=saved)


@router.post("/payments-file")
def record_payments_file(
    database: TheDatabase,
    viewer: TheViewer,
    file: UploadFile,
    note: Note = "",
    as_shown: Annotated[bool, Form()] = False,
) -> Receipt:
    """Record every row of a payments file, as `POST payments` would. For auditors."""
    viewer.scope.require_auditor("record payments")
    shown = payments_file.read(file.filename or "the file", file.file)
    return payments.record(database, shown, viewer.name, note, as_shown)


@router.get("/undetermined")
def list_undetermined(database: TheDatabase, scope: TheScope, search: Paged) -> Page[Decidable]:
    """The settlements that wait for a person, and then those that one has decided. For auditors."""
    scope.require_auditor("list undetermined settlements")
    wanted, paging = search
    with database.read() as connection:
        return decisions.decidable(connection, matching(wanted, scope), paging)


@router.post("/decisions")
def decide_settlement(database: TheDatabase, viewer: TheViewer, decision: Decision) -> Decidable:
    """Say what is owed in an undetermined settlement. It needs a note. For auditors."""
    viewer.scope.require_auditor("decide settlements")
    owed = {player: int(amount * UNIT) for player, amount in decision.owed.items()}
    return decisions.decide(
        database, decision.site, decision.hand_id, owed, viewer.name, decision.note, decision.seen
    )
