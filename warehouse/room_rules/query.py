"""Running one of the room's queries, which may only read the current result and the lists."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import Any, Final

import duckdb
import polars as pl

from audit.rulebooks import Rulebooks
from audit.rulebooks.room_rules import RoomRule, rules_of
from audit.setting import Book
from warehouse import schema
from warehouse.connections import CONFIG
from warehouse.database import Connection, scalar
from warehouse.errors import RoomRuleError
from warehouse.frames import fetch, lent
from warehouse.queries.scope import hands_without
from warehouse.room_rules.lists import Lists, read_lists, table_of
from warehouse.schema import derived
from warehouse.sql import Sql, bind

# A rule that saw the room's own findings, or triage, would answer differently each time it ran.
_BY_HAND: Final = {
    "hands": "FROM " + hands_without("main.hands", "audience <> ''"),
    "findings": "SELECT * EXCLUDE (status, note, decided_by, decided_at)"
    " FROM main.findings WHERE audience = ''",
    **{view: f"FROM main.{view}" for view in ("seats", "seat_facts", "actions", "decisions")},
}
VIEWS: Final = (*_BY_HAND, "texts", "set_aside", "players", "tallies", "unchecked_tallies")

_TABLE_FUNCTIONS: Final = ("unnest", "range", "generate_series", "json_each")
_NEEDED: Final = ("site", "hand_id", "message")
_OPTIONAL: Final = ("player", "amount", "expected", "actual")
_ROWS: Final = """
SELECT hand_key, file, line, coalesce(player::VARCHAR, '') AS player,
    coalesce(message::VARCHAR, ?) AS message, coalesce(expected::VARCHAR, '') AS expected,
    coalesce(actual::VARCHAR, '') AS actual,
    coalesce(abs(amount::DECIMAL(18, 4))::DECIMAL(24, 4) * 10000, 0)::BIGINT AS amount
FROM (SELECT site::VARCHAR AS site, hand_id::VARCHAR AS hand_id, message, {optional} FROM (?))
JOIN (SELECT site, hand_id, hand_key, file, line FROM standing_hands WHERE ?)
    USING (site, hand_id)
ORDER BY ALL
"""


def try_queries(rulebooks: Rulebooks) -> Lists:
    """Read the lists, and run every query on an empty database, before anything is stored."""
    lists = read_lists(rulebooks)
    if rulebooks.room_rules():
        with closing(duckdb.connect(config=CONFIG)) as empty:
            schema.migrate(empty)
            derived.create(empty)
            for book in rulebooks.given:
                for rule in rules_of(book):
                    rows_of(empty, rule, book, lists, bind("true"))
    return lists


def rows_of(
    connection: Connection, rule: RoomRule, book: Book, lists: Lists, due: Sql, seen: str = "true"
) -> pl.DataFrame:
    """The rule's rows for the hands that are `due`. It is shown the keys that are `seen`.

    From here on, the connection can open no further file.
    """
    tables = {name: table_of(lists[file]) for name, file in book.get("lists", {}).items()}
    try:
        connection.execute("SET enable_external_access = false")
        _refuse_other_sources(connection, rule.sql, list(tables))
        with ExitStack() as stack:
            parts = [
                f"{view} AS NOT MATERIALIZED (FROM ({sql}) WHERE {seen})"
                for view, sql in _BY_HAND.items()
            ]
            for number, (name, table) in enumerate(tables.items()):
                stack.enter_context(lent(connection, f"list_{number}", table))
                parts.append(_as_list(name, table, f"list_{number}"))
            query = Sql(f"WITH {', '.join(parts)} FROM query(?)", [rule.sql])
            sql = _ROWS.format(optional=_optional_columns(connection, query))
            return fetch(connection, *bind(sql, rule.summary or rule.id, query, due))
    except duckdb.InterruptException:
        raise
    except (duckdb.Error, ValueError) as error:
        message = " ".join(str(error).partition("\n\n")[0].split())
        held = "".join(f" The list {name} has {_described(one)}." for name, one in tables.items())
        raise RoomRuleError(
            f"the query {rule.id} in the rulebook {book['name']} cannot run:"
            f" {message.rstrip('.')}.{held}"
        ) from None


def _as_list(name: str, table: pl.DataFrame, source: str) -> str:
    """An empty column is a bare NULL, which can stand for a time, a number or a text."""
    columns = [
        f"NULL AS {_quoted(column)}" if kind == pl.Null else _quoted(column)
        for column, kind in table.schema.items()
    ]
    return f"{_quoted(name)} AS NOT MATERIALIZED (SELECT {', '.join(columns)} FROM {source})"


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _described(table: pl.DataFrame) -> str:
    def kind(column: pl.Series) -> str:
        if column.dtype == pl.Null:
            return "empty"
        if column.dtype.is_numeric():
            return "numbers"
        return "times" if column.dtype.is_temporal() else "text"

    return ", ".join(f"{column.name} ({kind(column)})" for column in table)


def _optional_columns(connection: Connection, query: Sql) -> str:
    given = [row[0].lower() for row in connection.execute(*bind("DESCRIBE ?", query)).fetchall()]
    if missing := [name for name in _NEEDED if name not in given]:
        raise ValueError(f"each row needs site, hand_id and message, and it has no {missing[0]}")
    return ", ".join(name if name in given else f"NULL AS {name}" for name in _OPTIONAL)


def _refuse_other_sources(connection: Connection, sql: str, lists: list[str]) -> None:
    """DuckDB itself refuses other files, but not our own, nor the tables beneath the views."""
    if taken := [name for name in lists if name.lower() in VIEWS]:
        raise ValueError(f"the list {taken[0]} has the name of a view; choose another")
    statements = connection.extract_statements(sql)
    parsed = json.loads(scalar(connection, "SELECT json_serialize_sql(?)", [sql]))
    if parsed["error"] or len(statements) != 1:
        raise ValueError("it may only read, and so must be a single SELECT")
    if source := next(_sources(parsed, {name.lower() for name in (*VIEWS, *lists)}), ""):
        raise ValueError(f"it reads {source}, and may read only {', '.join([*lists, *VIEWS])}")


def _sources(node: Any, known: set[str]) -> Iterator[str]:
    """Each table or table function that a parsed query names, other than the `known` ones."""
    if isinstance(node, list):
        for part in node:
            yield from _sources(part, known)
    elif isinstance(node, dict):
        if node.get("type") == "BASE_TABLE":
            parts = (node.get(part) for part in ("catalog_name", "schema_name", "table_name"))
            if (name := ".".join(filter(None, parts))).lower() not in known:
                yield name
        elif node.get("type") == "TABLE_FUNCTION":
            name = node["function"]["function_name"]
            if name.lower() not in _TABLE_FUNCTIONS:
                yield f"{name}()"
        for entry in node.get("cte_map", {}).get("map", []):
            yield from _sources(entry["value"], known)
            known = known | {entry["key"].lower()}
        if node.get("type") == "RECURSIVE_CTE_NODE":
            known = known | {node["cte_name"].lower()}
        yield from _sources([part for key, part in node.items() if key != "cte_map"], known)
