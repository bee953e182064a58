"""The rules, and the rulebooks that set them."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field

from api.context import TheService
from audit.rules.catalogue import RULES
from warehouse.queries.errors import NotFound
from warehouse.queries.paging import (
    Item,
    Page,
    Paging,
    bad_cursor,
    page_of,
    place_in,
)
from warehouse.queries.values import Record, Severity

router = APIRouter(tags=["rules"])


class Rule(Record):
    id: str
    topic: str
    severity: Severity = Field(description="The default, which a rulebook may change.")
    games: list[str]
    summary: str
    why: str
    trips: str = Field(description="Play that breaks it.")
    near_miss: str = Field(description="Play that looks alike and is legal.")
    settings: list[str] = Field(description="The rulebook keys that it reads.")
    spans_hands: bool


class Rulebook(Record):
    name: str
    built_in: bool = Field(description="False for one given to `serve --rulebook`.")
    settings: dict[str, Any] = Field(description="Fully resolved.")


_RULES = {
    name: Rule.model_validate(rule._asdict() | {"games": sorted(rule.games)})
    for name, rule in RULES.items()
}


@router.get("/rules")
async def list_rules(paging: Annotated[Paging, Query()]) -> Page[Rule]:
    """Every rule, explained."""
    return _paged("rules", list(_RULES.values()), paging)


@router.get("/rules/{rule:name}")
async def get_rule(rule: str) -> Rule:
    """One rule."""
    if rule not in _RULES:
        raise NotFound("There is no such rule.")
    return _RULES[rule]


@router.get("/rulebooks")
async def list_rulebooks(service: TheService, paging: Annotated[Paging, Query()]) -> Page[Rulebook]:
    """The rulebooks that this server judges uploads by. Each run records its own."""
    shelf = service.options.rulebooks
    own = [book for book in shelf.given if book not in shelf.built_in.values()]
    books = [Rulebook(name=book["name"], built_in=False, settings=book) for book in own]
    books += [Rulebook(name=n, built_in=True, settings=book) for n, book in shelf.built_in.items()]
    return _paged("rulebooks", books, paging)


def _paged(kind: str, items: list[Item], paging: Paging) -> Page[Item]:
    """These lists never change while the server runs, so a position is a stable cursor."""
    (start,) = place_in(paging.cursor, kind, int) or (0,)
    if start < 0:
        raise bad_cursor()
    return page_of(items[start:], paging.limit, kind, lambda _: (start + paging.limit,))
