"""The tables of evidence, which migrate in steps, and which of their rows stand."""

import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Final, NamedTuple

from duckdb import BinderException, CatalogException, DuckDBPyConnection


def standing(rows: str, batch: int | None = None) -> str:
    """The hands, findings or set-aside items that are current, or were once `batch` was stored."""
    stored = "true" if batch is None else f"batch_id <= {batch:d}"
    return f"""(
        SELECT r.* FROM {rows} r
        ANTI JOIN (FROM stored_withdrawals WHERE {stored}) w
            ON w.hand_key = r.hand_key AND w.from_batch = r.batch_id
        WHERE {stored} AND {in_effect(stored)}
    )"""


def in_effect(ends: str = "true") -> str:
    """Whether a row's `edition` counts: of those stored whole, only the last among these ends."""
    return f"""edition IN (
        SELECT coalesce(max(edition), 0) FROM stored_run_ends
        WHERE {ends} AND run_id IN (SELECT run_id FROM stored_runs WHERE whole)
        UNION ALL SELECT run_id FROM stored_runs WHERE kind = 'reaudit' AND NOT whole
    )"""


_SHORTHANDS: Final = {
    "money": r"((\1)::DECIMAL(18, 0) * 0.0001)::DECIMAL(18, 4)",
    # The reverse of load/packing.py: entries end with a line feed, and tabs part their fields.
    "entries": r"[string_split(one, chr(9)) FOR one IN string_split(\1, chr(10))[:-2]]",
    "unescaped": r"replace(replace(replace(\1, '%09', chr(9)), '%0A', chr(10)), '%25', '%')",
    "judged_by": r"if(edition < (FROM current_edition), (FROM current_edition), \1)",
    "standing": standing(r"\1"),
}


def expanded(sql: str) -> str:
    """With no comments, and the shorthands written out."""
    sql = re.sub(r"--.*", "", sql)
    for name, expansion in _SHORTHANDS.items():
        sql = re.sub(rf"\b{name}\(((?:[^()]|\([^()]*\))*)\)", expansion, sql)
    return sql


def script(name: str) -> str:
    return expanded(files(__name__).joinpath(f"{name}.sql").read_text("utf-8"))


class Step(NamedTuple):
    name: str
    sql: str


def _steps() -> tuple[Step, ...]:
    """The numbered SQL files beside this one. A released step is never edited."""
    names = [file.name[:-4] for file in files(__name__).iterdir() if re.match(r"\d+_", file.name)]
    return tuple(Step(name, script(name)) for name in sorted(names))


STEPS: Final = _steps()


def version_of(connection: DuckDBPyConnection, prefix: str = "") -> int | None:
    """How many steps this database has had; None if it is not ours."""
    try:
        sql = f"SELECT max(version) FROM {prefix}handaudit_schema"
        [(version,)] = connection.execute(sql).fetchall()
    except (CatalogException, BinderException):
        return None
    return None if version is None else int(version)


def migrate(connection: DuckDBPyConnection, steps: Sequence[Step] = STEPS) -> None:
    """Apply the steps that are due, within the caller's transaction."""
    connection.execute(
        "CREATE TABLE IF NOT EXISTS handaudit_schema"
        " (version INTEGER NOT NULL, name VARCHAR NOT NULL, applied_at TIMESTAMP NOT NULL)"
    )
    done = version_of(connection) or 0
    for version, step in enumerate(steps[done:], done + 1):
        connection.execute(step.sql)
        connection.execute(
            "INSERT INTO handaudit_schema VALUES (?, ?, now() AT TIME ZONE 'UTC')",
            [version, step.name],
        )
