"""Whether the tables and views are the ones we make. A redefined view can hide a row too."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from typing import Final

import duckdb

from warehouse import schema
from warehouse.database import CONFIG, Connection, scalar
from warehouse.evidence.differences import CHANGED, REMOVED, Problem

Columns = dict[str, str]  # name to type

_EXCLUDED: Final = re.compile(r"(?<=EXCLUDE \()[^)]*")
_SHADOWING_MACROS: Final = """SELECT function_name FROM duckdb_functions()
    GROUP BY ALL HAVING bool_or(internal) AND bool_or(NOT internal)"""


@cache
def _model() -> tuple[dict[str, Columns], dict[str, str]]:
    """The tables and views of a new database."""
    with closing(duckdb.connect(config=CONFIG)) as model:
        schema.migrate(model)
        return _tables(model), _views(model)


def check_layout(connection: Connection) -> tuple[dict[str, Columns], list[Problem]]:
    """The sealed and chain tables that are fit to be read, and what is wrong with the rest."""
    tables, views = _model()
    found = _tables(connection)
    sound, problems = {}, []
    for table, columns in tables.items():
        if table not in found:
            problems.append(Problem(REMOVED, table, None, f"the table {table}"))
        elif not columns.items() <= found[table].items():
            problems.append(Problem(CHANGED, table, None, f"the columns of the table {table}"))
        else:
            sound[table] = columns
    problems += _check_views(connection, views)
    for (macro,) in connection.execute(_SHADOWING_MACROS).fetchall():
        problems.append(Problem(CHANGED, macro, None, f"the meaning of the SQL function {macro}"))
    return sound, problems


def _tables(connection: Connection) -> dict[str, Columns]:
    tables: dict[str, Columns] = {}
    for table, column, kind in connection.execute(
        """SELECT table_name, column_name, data_type
        FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid, database_oid)
        WHERE schema_name = 'main' AND regexp_matches(table_name, '^(stored|chain)_')
        ORDER BY table_name, column_index"""
    ).fetchall():
        tables.setdefault(table, {})[column] = kind
    return tables


def _views(connection: Connection) -> dict[str, str]:
    sql = "SELECT view_name, sql FROM duckdb_views() WHERE NOT internal AND schema_name = 'main'"
    return dict(connection.execute(sql).fetchall())


def _check_views(connection: Connection, views: dict[str, str]) -> Iterator[Problem]:
    found = _views(connection)
    for name, sql in views.items():
        if name not in found:
            yield Problem(REMOVED, name, None, f"the view {name}")
        elif found[name] != sql and _reworded(found[name]) != _reworded(sql):
            yield Problem(CHANGED, name, None, f"the definition of the view {name}")


def _reworded(definition: str) -> tuple[str, str]:
    """The view as this DuckDB would print it, since another may have stored it. It is not run."""
    heading, _, query = definition.partition(" AS ")
    with closing(duckdb.connect(config=CONFIG)) as scratch, suppress(duckdb.Error):
        query = scalar(scratch, "SELECT json_deserialize_sql(json_serialize_sql(?))", [query])
    # DuckDB keeps the names after EXCLUDE in no particular order.
    query = _EXCLUDED.sub(lambda names: ", ".join(sorted(names[0].split(", "))), query)
    return heading.partition("(")[2], query
