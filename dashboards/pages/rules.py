"""What each rule checks, and how the rulebooks differ over it."""

import json
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Final, NamedTuple

from fastapi import APIRouter, Response

from audit.examples import NOTATION, worked_examples
from audit.rulebooks.room_rules import TOPIC
from audit.rules.catalogue import RULES
from audit.rules.rule import Rule
from audit.setting import Book
from dashboards.visit import TheVisit

_NOT_SETTINGS: Final = ("name", "description", "assumed", "base", "extends", "lists", "queries")

router = APIRouter()


class Setting(NamedTuple):
    path: str  # as in a rulebook file, such as games.stud.raise_cap
    values: list[tuple[str, bool]]  # in each rulebook, and whether it is assumed there


@router.get("/rules")
def rules_page(visit: TheVisit) -> Response:
    shelf = visit.service.rulebooks(visit.scope)
    built_in = list(shelf.built_in.values())
    books = [book for book in shelf.given if book not in built_in] + built_in
    settings = settings_in(books)
    topics: dict[str, list[Rule]] = {}
    for rule in RULES.values():
        topics.setdefault(rule.topic, []).append(rule)
    governing = {
        rule.id: [setting for setting in settings if _governs(setting.path, rule)]
        for rule in RULES.values()
    }
    return visit.page(
        "rules.html",
        topics=topics,
        books=books,
        settings=settings,
        governing=governing,
        examples=worked_examples,
        notation=NOTATION,
        room_topic=TOPIC,
        room_rules=list(visit.service.room_rules(visit.scope).values()),
    )


def settings_in(books: list[Book]) -> list[Setting]:
    stated = [
        dict(_flattened({key: value for key, value in book.items() if key not in _NOT_SETTINGS}))
        for book in books
    ]
    paths = dict.fromkeys(path for values in stated for path in values)
    return [
        Setting(
            path,
            [
                (values.get(path, ""), _within(path, book["assumed"]))
                for values, book in zip(stated, books, strict=True)
            ],
        )
        for path in sorted(paths, key=lambda path: path.startswith("games."))
    ]


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif value != []:
            text = json.dumps(value, ensure_ascii=False)
            yield prefix + key, text.replace('"', "").strip("[]{}")


def _governs(path: str, rule: Rule) -> bool:
    """A setting that the rule reads, or its own severity, in general or for one of its games."""
    if path.startswith("games."):
        _, game, path = path.split(".", 2)
        if game not in rule.games:
            return False
    return path == f"rules.{rule.id}" or _within(path, rule.settings)


def _within(path: str, keys: Collection[str]) -> bool:
    """A pay table is one key, though each of its lines has a row."""
    return path in keys or path.rpartition(".")[0] in keys
