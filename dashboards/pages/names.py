"""Joining a player's names, and separating them again."""

import json
from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import RedirectResponse

from dashboards.rendering import link
from dashboards.visit import TheVisit, Visit
from warehouse import names
from warehouse.errors import BadJoin
from warehouse.names import Name
from warehouse.queries.overview import choices

router = APIRouter()

Text = Annotated[str, Form()]
# Each is a Name in JSON, since a form would alter some names.
Ticked = Annotated[list[str], Form(default_factory=list)]


@router.get("/names")
def names_page(visit: TheVisit) -> Response:
    visit.scope.require_auditor("join names")
    return _page(visit)


@router.post("/names/join")
def join(
    visit: TheVisit, name: Ticked, person: Text = "", site: Text = "", player: Text = ""
) -> Response:
    def write() -> str:
        typed = [Name(site=site, player=player)] if player else []
        joined = names.join(visit.service.database, person, _read(name) + typed)
        return link("/player", person=joined.person)

    return _written(visit, write, person=person, site=site, player=player)


@router.post("/names/separate")
def separate(visit: TheVisit, name: Ticked, person: Text = "") -> Response:
    def write() -> str:
        names.separate(visit.service.database, person, _read(name))
        return "/names"

    return _written(visit, write)


def _read(ticked: list[str]) -> list[Name]:
    try:
        return [Name.model_validate(json.loads(text)) for text in ticked]
    except ValueError:
        raise BadJoin("a name was not sent as this page sends it; load the page again") from None


def _written(visit: Visit, write: Callable[[], str], **typed: str) -> Response:
    visit.scope.require_auditor("join or separate names")
    try:
        return RedirectResponse(write(), HTTPStatus.SEE_OTHER)
    except BadJoin as refusal:
        visit.given |= typed
        return _page(visit, HTTPStatus.UNPROCESSABLE_ENTITY, str(refusal))


def _page(visit: Visit, status: int = HTTPStatus.OK, refusal: str = "") -> Response:
    with visit.read() as connection:
        people, own = names.list_people(connection), names.own_names(connection)
        sites = sorted({*choices(connection, visit.scope)["site"], *(name.site for name in own)})
    context = {"people": people, "own": own, "sites": sites, "refusal": refusal}
    return visit.page("player/names.html", status, **context)
