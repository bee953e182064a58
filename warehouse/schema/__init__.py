"""The tables and views, and the steps that bring an older database up to date."""

import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Final, NamedTuple

from duckdb import CatalogException, DuckDBPyConnection

_SHORTHANDS: Final = {
    "money": r"((\1)::DECIMAL(18, 0) * 0.0001)::DECIMAL(18, 4)",
    # The reverse of warehouse.packing: entries end with a line feed, and tabs part their fields.
    "entries": r"[string_split(one, chr(9)) FOR one IN string_split(\1, chr(10))[:-2]]",
    "unescaped": r"replace(replace(replace(\1, '%09', chr(9)), '%0A', chr(10)), '%25', '%')",
}


class Step(NamedTuple):
    name: str
    sql: str


def _steps() -> tuple[Step, ...]:
    """The numbered SQL files beside this one. A released step is never edited."""
    numbered = [file for file in files(__name__).iterdir() if re.match(r"\d+_.*\.sql$", file.name)]
    return tuple(sorted(Step(file.name[:-4], file.read_text("utf-8")) for file in numbered))


STEPS: Final = _steps()


def views_sql() -> str:
    sql = re.sub(r"--.*", "", files(__name__).joinpath("views.sql").read_text("utf-8"))
    for name, expansion in _SHORTHANDS.items():
        sql = re.sub(rf"\b{name}\(((?:[^()]|\([^()]*\))*)\)", expansion, sql)
    return sql


def version_of(connection: DuckDBPyConnection) -> int | None:
    """How many steps this database has had; None if it is not ours."""
    try:
        [(version,)] = connection.execute("SELECT max(version) FROM handaudit_schema").fetchall()
    except CatalogException:
        return None
    return None if version is None else int(version)


def migrate(connection: DuckDBPyConnection, steps: Sequence[Step] = STEPS) -> None:
    """Apply the steps that are due and make the views afresh, all or nothing."""
    done = version_of(connection) or 0
    if done >= len(steps):
        return
    connection.begin()
    try:
        connection.execute(
            "CREATE TABLE IF NOT EXISTS handaudit_schema"
            " (version INTEGER NOT NULL, name VARCHAR NOT NULL, applied_at TIMESTAMP NOT NULL)"
        )
        for version, step in enumerate(steps[done:], done + 1):
            connection.execute(step.sql)
            connection.execute(
                "INSERT INTO handaudit_schema VALUES (?, ?, now() AT TIME ZONE 'UTC')",
                [version, step.name],
            )
        connection.execute(views_sql())
    except BaseException:
        connection.rollback()
        raise
    connection.commit()
