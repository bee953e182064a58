"""Whether a file holds the tables and views that we make, and nothing else.

The file is attached beside an empty database, and is never on the path along which names are
looked up. So no macro, type or view of its own takes any part in checking it.
"""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from typing import Final

import duckdb

from warehouse import schema
from warehouse.connections import ATTACHED, CONFIG
from warehouse.database import Connection, scalar
from warehouse.evidence.differences import ADDED, CHANGED, REMOVED, Problem
from warehouse.schema import derived

Columns = dict[str, str]  # name to default, as SQL
Objects = dict[tuple[str, str], str]  # kind and name to definition

_EXCLUDED: Final = re.compile(r"(?<=EXCLUDE \()[^)]*")
_OBJECTS: Final = """
SELECT kind, if(schema_name = 'main', name, schema_name || '.' || name), sql FROM (
    SELECT database_name, schema_name, 'table' AS kind, table_name AS name, sql FROM duckdb_tables()
    UNION ALL SELECT database_name, schema_name, 'view', view_name, sql FROM duckdb_views()
    UNION ALL SELECT database_name, schema_name, 'SQL function', function_name, ''
        FROM duckdb_functions()
    UNION ALL SELECT database_name, schema_name, 'type', type_name, '' FROM duckdb_types()
        WHERE NOT internal
    UNION ALL SELECT database_name, schema_name, 'index', index_name, '' FROM duckdb_indexes()
    UNION ALL SELECT database_name, schema_name, 'sequence', sequence_name, ''
        FROM duckdb_sequences()
    UNION ALL SELECT database_name, schema_name, 'trigger', trigger_name, '' FROM duckdb_triggers()
    UNION ALL SELECT database_name, 'main', 'schema', schema_name, '' FROM duckdb_schemas()
) WHERE database_name = ? ORDER BY ALL
"""


@cache
def _model(steps: tuple[schema.Step, ...]) -> tuple[Objects, dict[str, Columns]]:
    """What a new database holds after these steps."""
    with closing(duckdb.connect(config=CONFIG)) as model:
        schema.migrate(model, steps)
        if len(steps) > 1:
            derived.create(model)
        else:
            model.execute(schema.script("first_views"))
        objects = _objects(model, "memory")
        tables = [name for kind, name in objects if kind == "table"]
        return objects, {table: _columns(model, table) for table in tables}


def check_layout(
    connection: Connection, steps: tuple[schema.Step, ...]
) -> tuple[dict[str, Columns], list[Problem]]:
    """The tables that are fit to be read, and what is wrong with the rest of the file."""
    objects, tables = _model(steps)
    found = _objects(connection, ATTACHED)
    problems = [
        Problem(ADDED, name, None, f"the {kind} {name}, which handaudit did not make")
        for kind, name in found
        if (kind, name) not in objects
    ]
    for (kind, name), sql in objects.items():
        if (kind, name) not in found:
            problems.append(Problem(REMOVED, name, None, f"the {kind} {name}"))
        elif found[kind, name] == sql:
            continue
        elif kind == "table":
            problems += _column_changes(connection, name, tables[name])
        elif _reworded(connection, found[kind, name]) != _reworded(connection, sql):
            problems.append(Problem(CHANGED, name, None, f"the definition of the view {name}"))
    sound = [name for name in tables if found.get(("table", name)) == objects["table", name]]
    return {name: tables[name] for name in sound}, problems


def _objects(connection: Connection, database: str) -> Objects:
    rows = connection.execute(_OBJECTS, [database]).fetchall()
    return {(kind, name): sql for kind, name, sql in rows}


def _columns(connection: Connection, table: str) -> Columns:
    rows = connection.execute("FROM pragma_table_info(?)", [table]).fetchall()
    return {name: default or "NULL" for _, name, _, _, default, _ in rows}


def _column_changes(connection: Connection, table: str, made: Columns) -> Iterator[Problem]:
    yield Problem(CHANGED, table, None, f"the columns of the table {table}")
    found = _columns(connection, f"{ATTACHED}.main.{table}")
    for name in sorted(made.keys() ^ found.keys()):
        yield Problem(REMOVED if name in made else ADDED, table, None, f"the column {table}.{name}")


def _reworded(connection: Connection, definition: str) -> tuple[str, str]:
    """The view as this DuckDB would print it, since another may have stored it. It is not run."""
    heading, _, query = definition.partition(" AS ")
    with suppress(duckdb.Error):
        query = scalar(connection, "SELECT json_deserialize_sql(json_serialize_sql(?))", [query])
    # DuckDB keeps the names after EXCLUDE in no particular order.
    query = _EXCLUDED.sub(lambda names: ", ".join(sorted(names[0].split(", "))), query)
    return heading.partition("(")[2], query
