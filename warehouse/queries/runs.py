"""Runs, with their files, what they set aside and what the quality gate said. For auditors."""

import json
from typing import Annotated, Any, Final

from pydantic import BeforeValidator, Field, Json

from warehouse.database import Connection, records
from warehouse.filters import About, Filters
from warehouse.queries.errors import NotFound
from warehouse.queries.paging import Ordered, Page, Paging, beyond, direction, page_of, place_in
from warehouse.queries.scope import Scope
from warehouse.queries.sources import hand_texts
from warehouse.queries.values import Record, Stated, Time
from warehouse.sql import Where, bind

_SEE_RUNS: Final = "see runs"


def _unpacked(stored: object) -> object:
    return json.loads(stored or "null") if isinstance(stored, str) else stored


class Run(Record):
    run_id: int
    kind: str = Field(description="audit, upload, watch or reaudit.")
    status: str = Field(description="finished, interrupted, running or withdrawn.")
    started_at: Time
    finished_at: Time | None
    message: Stated = Field(description="What stopped it.")
    hands_seen: int
    imported: int
    duplicates: int
    set_aside: int
    errors: int | None
    warnings: int | None
    digest: str | None
    version: str
    paths: Json[list[str]] | list[str]
    withdrawn_at: Time | None
    withdrawn_by: Stated
    withdrawal_reason: Stated


class GateResult(Record):
    suite: str
    expectation: str
    description: str
    blocking: bool
    success: bool
    checked: int
    failed: int
    blocked: int


class RunList(Record):
    file: str
    sha256: str


class FileToResend(Record):
    file: str
    run_id: int = Field(description="The last run that passed over hands in it.")
    sha256: Stated
    same_file: bool = Field(description="The withdrawn run read these very bytes.")


class RunDetail(Run):
    rulebooks: Json[dict[str, Any]] | dict[str, Any] = Field(description="Fully resolved.")
    mapping: Annotated[dict[str, Any] | None, BeforeValidator(_unpacked)] = Field(
        description="What the run read a card room's tables through."
    )
    gate: list[GateResult]
    lists: list[RunList] = Field(description="Those of its rulebooks, as it read them.")
    send_again: list[FileToResend] = Field(description="After its withdrawal, until they are sent.")


class RunFile(Record):
    file_number: int
    file: str
    sha256: Stated = Field(description="Null if the file could not be opened.")
    hands: int
    unchanged: bool


class SetAsideItem(Record):
    site: Stated
    hand_id: Stated
    game: Stated
    started_at: Time | None
    table_name: Stated
    verdict: str
    reason: str
    file: str
    line: int = Field(description="Where the trouble is.")
    resolved: bool = Field(description="The hand has been imported from another text.")
    hand_key: int
    run_id: int


class SetAsideDetail(SetAsideItem):
    text: str
    first_line: int


def list_runs(connection: Connection, scope: Scope, paging: Paging) -> Page[Run]:
    """Newest first."""
    scope.require_auditor(_SEE_RUNS)
    where = Where()
    if after := place_in(paging.cursor, "runs", int):
        where.add("run_id < ?", *after)
    sql = f"SELECT {Run.columns()} FROM runs WHERE ? ORDER BY run_id DESC LIMIT ?"
    found = [Run(**row) for row in records(connection, *bind(sql, where, paging.limit + 1))]
    return page_of(found, paging.limit, "runs", lambda last: (last.run_id,))


def get_run(connection: Connection, scope: Scope, run_id: int) -> RunDetail:
    scope.require_auditor(_SEE_RUNS)
    row = _one(
        connection,
        f"{RunDetail.columns('gate', 'lists', 'send_again')} FROM runs",
        "run_id",
        run_id,
        "run",
    )
    parts = {
        "gate": "FROM gate_results WHERE run_id = ? ORDER BY ordinal, suite",
        "lists": "SELECT file, sha256 FROM stored_lists WHERE run_id = ? ORDER BY ordinal",
        "send_again": "FROM files_to_resend WHERE withdrawn_run = ? ORDER BY file",
    }
    row |= {name: records(connection, sql, [run_id]) for name, sql in parts.items()}
    return RunDetail(**row)


def list_files(connection: Connection, scope: Scope, run_id: int, paging: Paging) -> Page[RunFile]:
    scope.require_auditor(_SEE_RUNS)
    _one(connection, "run_id FROM stored_runs", "run_id", run_id, "run")
    where = Where().equal(run_id=run_id)
    if after := place_in(paging.cursor, "files", int):
        where.add("file_number > ?", *after)
    sql = f"SELECT {RunFile.columns()} FROM files WHERE ? ORDER BY file_number LIMIT ?"
    found = [RunFile(**row) for row in records(connection, *bind(sql, where, paging.limit + 1))]
    return page_of(found, paging.limit, "files", lambda last: (last.file_number,))


def list_set_aside(
    connection: Connection, scope: Scope, wanted: Filters, paging: Ordered
) -> Page[SetAsideItem]:
    scope.require_auditor("see what was set aside")
    kind = f"set aside {paging.order}"
    where = wanted.where(About.SET_ASIDE)
    if after := place_in(paging.cursor, kind, int):
        where.add(f"hand_key {beyond(paging.order)} ?", *after)
    sql = (
        f"SELECT {SetAsideItem.columns()} FROM set_aside WHERE ?"
        f" ORDER BY hand_key {direction(paging.order)} LIMIT {paging.limit + 1}"
    )
    found = [SetAsideItem(**row) for row in records(connection, *bind(sql, where))]
    return page_of(found, paging.limit, kind, lambda last: (last.hand_key,))


def get_set_aside(connection: Connection, scope: Scope, hand_key: int) -> SetAsideDetail:
    scope.require_auditor("see what was set aside")
    source = f"{SetAsideItem.columns()} FROM set_aside"
    row = _one(connection, source, "hand_key", hand_key, "set-aside item")
    hand_text = hand_texts(connection, [hand_key])[hand_key]
    return SetAsideDetail(**row, text=hand_text.text, first_line=hand_text.line)


def _one(connection: Connection, source: str, key: str, value: int, noun: str) -> dict[str, Any]:
    storable = 0 <= value < 2**62
    rows = records(connection, f"SELECT {source} WHERE {key} = ?", [value]) if storable else []
    if not rows:
        raise NotFound(f"There is no such {noun}.")
    return rows[0]
