"""The ledger, and its forms. Each write ends in a redirect, so reloading repeats nothing."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated, Final, Literal

from fastapi import APIRouter, Form, Response, UploadFile
from fastapi.responses import RedirectResponse

from api.problems import problem_of
from api.routes.ledger import Note, record_payments_file
from dashboards.visit import Context, TheVisit, Visit
from warehouse.errors import BadEntry, StaleDecision
from warehouse.filters import LEDGER, Filters
from warehouse.ledger import decisions, payments, reading
from warehouse.ledger.payments import Receipt
from warehouse.ledger.typed import amount_in, shown_in
from warehouse.queries.overview import choices
from warehouse.queries.paging import Paging
from warehouse.sql import Where

router = APIRouter()

Texts = Annotated[list[str], Form(default_factory=list)]
Text = Annotated[str, Form()]

_DONE: Final = ("recorded", "already", "decided")


class Tab(Paging):
    tab: reading.Part | Literal["balances", "payments"] = "balances"


@router.get("/ledger")
def ledger_page(visit: TheVisit) -> Response:
    return _page(visit)


def _page(visit: Visit, refusal: str = "") -> Response:
    counts = {name: visit.given.pop(name, "") for name in _DONE}
    done = {name: int(text[:9]) for name, text in counts.items() if text.isdecimal()}
    with visit.read() as connection:

        def results(wanted: Filters) -> Context:
            asked, where = visit.paging(Tab), reading.matching(wanted, visit.scope)
            page: object
            if asked.tab == "balances":
                page = reading.balances(connection, where, asked)
            elif asked.tab == "payments":
                page = reading.payments(connection, visit.scope, wanted, asked)
            elif asked.tab == "undetermined" and visit.is_auditor:
                page = decisions.decidable(connection, where, asked)
            else:
                page = reading.entries(connection, where, asked.tab, asked)
            return {"page": page, "tab": asked.tab, "totals": reading.totals(connection, where)}

        known = choices(connection, visit.scope)
        return visit.filtered(
            "ledger/ledger.html", LEDGER, results, choices=known, done=done, refusal=refusal
        )


def _written(visit: Visit, write: Callable[[], Receipt | decisions.Decidable]) -> Response:
    """A refusal is shown above the ledger as it stands."""
    visit.scope.require_auditor("write in the ledger")
    visit.path = "/ledger"
    try:
        result = write()
    except (BadEntry, StaleDecision) as error:
        problem = problem_of(error)
        response = _page(visit, problem.detail)
        response.status_code = problem.status
        return response
    done = {"decided": 1}
    if isinstance(result, Receipt):
        done = {"recorded": len(result.recorded), "already": len(result.already_recorded)}
    return RedirectResponse(visit.here(**done), HTTPStatus.SEE_OTHER)


@router.post("/ledger/pay")
def pay(visit: TheVisit, paid: Texts, note: Note = "") -> Response:
    def write() -> Receipt:
        if not paid:
            raise BadEntry("nothing was ticked, so nothing was recorded")
        shown = [shown_in(text) for text in paid]
        return payments.record(visit.service.database, shown, visit.viewer.name, note)

    return _written(visit, write)


@router.post("/ledger/file")
def hand_back(
    visit: TheVisit, file: UploadFile, note: Note = "", as_shown: Annotated[bool, Form()] = False
) -> Response:
    database, viewer = visit.service.database, visit.viewer
    return _written(visit, lambda: record_payments_file(database, viewer, file, note, as_shown))


@router.post("/ledger/reverse")
def reverse(visit: TheVisit, reference: Text, note: Note = "") -> Response:
    database, who = visit.service.database, visit.viewer.name
    return _written(visit, lambda: payments.reverse(database, reference, who, note))


@router.post("/ledger/decide")
def decide(
    visit: TheVisit,
    hand_key: Annotated[int, Form(ge=0, lt=2**62)],
    seen: Annotated[int, Form()],
    amount: Texts,
    note: Note = "",
) -> Response:
    """The amounts come in the order of the seats, since a form would alter some names."""

    def write() -> decisions.Decidable:
        with visit.read() as connection:
            hand = decisions.only(connection, Where().equal(hand_key=hand_key))
        owed = dict(zip(hand.players, (amount_in(text or "0") for text in amount), strict=False))
        database, who = visit.service.database, visit.viewer.name
        return decisions.decide(database, hand.site, hand.hand_id, owed, who, note, seen)

    return _written(visit, write)
