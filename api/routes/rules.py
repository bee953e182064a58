"""The rules, and the rulebooks that set them."""

from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field

from api.context import TheScope, TheService
from audit.examples import worked_examples
from audit.rulebooks.room_rules import TOPIC, RoomRule
from audit.rules.catalogue import RULES
from poker.games import GAMES
from warehouse.queries.errors import NotFound
from warehouse.queries.paging import Item, Page, Paging, bad_cursor, page_of, place_in
from warehouse.queries.values import Record, Severity

router = APIRouter(tags=["rules"])


class Example(Record):
    trips: bool = Field(description="False for a near miss, which is legal.")
    story: str
    table: str = Field(description="The game and stakes, in words.")
    hands: list[list[str]] = Field(description="Each hand's lines: the stacks, then the play.")
    finding: str | None = Field(description="What the audit says of the last hand.")
    table_logs: list[dict[str, Any]] = Field(description="The same hands as table logs.")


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
    clause: str = Field(description="What the rules of the game demand.")
    audience: str = Field(description="Who may read its findings in full, besides auditors.")
    needs: list[str] = Field(description="Without one of these it is listed as unchecked.")
    examples: list[Example]
    sql: str | None = Field(default=None, description="One of the room's own rules; for auditors.")


class Rulebook(Record):
    name: str
    built_in: bool = Field(description="False for one given to `serve --rulebook`.")
    settings: dict[str, Any] = Field(description="Fully resolved.")


@cache
def _explained(name: str) -> Rule:
    rule = RULES[name]
    examples = [Example.model_validate(worked._asdict()) for worked in worked_examples(rule)]
    return Rule.model_validate(
        {
            "id": rule.id,
            "topic": rule.topic,
            "severity": rule.severity,
            "games": sorted(rule.games),
            "summary": rule.summary,
            "why": rule.why,
            "trips": next(example.story for example in examples if example.trips),
            "near_miss": next(example.story for example in examples if not example.trips),
            "settings": list(rule.settings),
            "spans_hands": rule.spans_hands,
            "clause": rule.clause,
            "audience": rule.audience,
            "needs": rule.needs_in_words(),
            "examples": examples,
        }
    )


def _of_the_room(rule: RoomRule) -> Rule:
    return Rule.model_validate(
        dict.fromkeys(("why", "trips", "near_miss", "clause"), "")
        | {name: [] for name in ("settings", "needs", "examples")}
        | rule._asdict()
        | {"topic": TOPIC, "games": sorted(GAMES), "spans_hands": True, "sql": rule.sql or None}
    )


@router.get("/rules")
def list_rules(
    service: TheService, scope: TheScope, paging: Annotated[Paging, Query()]
) -> Page[Rule]:
    """Every rule, explained. The room's own come last."""
    own = service.room_rules(scope).values()
    return _paged("rules", [*map(_explained, RULES), *map(_of_the_room, own)], paging)


@router.get("/rules/{rule:name}")
def get_rule(service: TheService, scope: TheScope, rule: str) -> Rule:
    """One rule."""
    if rule in RULES:
        return _explained(rule)
    if own := service.room_rules(scope).get(rule):
        return _of_the_room(own)
    raise NotFound("There is no such rule.")


@router.get("/rulebooks")
async def list_rulebooks(
    service: TheService, scope: TheScope, paging: Annotated[Paging, Query()]
) -> Page[Rulebook]:
    """The rulebooks that this server judges uploads by. Each run records its own."""
    shelf = service.rulebooks(scope)
    own = [book for book in shelf.given if book not in shelf.built_in.values()]
    books = [Rulebook(name=book["name"], built_in=False, settings=book) for book in own]
    books += [Rulebook(name=n, built_in=True, settings=book) for n, book in shelf.built_in.items()]
    return _paged("rulebooks", books, paging)


def _paged(kind: str, items: list[Item], paging: Paging) -> Page[Item]:
    """These lists hardly change while the server runs, so a position is a stable cursor."""
    (start,) = place_in(paging.cursor, kind, int) or (0,)
    if start < 0:
        raise bad_cursor()
    return page_of(items[start:], paging.limit, kind, lambda _: (start + paging.limit,))
