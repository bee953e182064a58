"""Laying one rulebook over the one that it extends."""

from typing import Final

from audit.setting import Book
from audit.settings import KEYS, LISTS

_NOT_INHERITED: Final = ("name", "description")


def merged(parent: Book, child: Book) -> Book:
    """Whatever the child says wins, even at its top level against the parent's single games."""
    base = {key: value for key, value in parent.items() if key not in _NOT_INHERITED}
    base["games"] = {game: _without(own, child) for game, own in parent.get("games", {}).items()}
    book = _overlay(base, child)
    for key in LISTS:
        book[key] = child.get(key, []) + parent.get(key, [])
    if queries := parent.get("queries", []) + child.get("queries", []):
        book["queries"] = list({query["id"]: query for query in queries}.values())
    inherited = [path for path in parent.get("assumed", []) if not _states(child, path)]
    book["assumed"] = sorted({*inherited, *child.get("assumed", [])})
    return book


def _without(own: Book, child: Book) -> Book:
    kept = {key: value for key, value in own.items() if key in KEYS and key not in child}
    if "rules" in own:
        restated = child.get("rules", {})
        kept["rules"] = {rule: to for rule, to in own["rules"].items() if rule not in restated}
    return kept


def _overlay(below: Book, above: Book) -> Book:
    book = dict(below)
    for key, value in above.items():
        book[key] = _overlay(below.get(key, {}), value) if isinstance(value, dict) else value
    return book


def _states(book: Book, path: str) -> bool:
    """Whether the book gives its own value for the setting at this dotted path."""
    *tables, key = path.split(".")
    if key in book:
        return True
    for name in tables:
        book = book.get(name, {})
    return key in book
