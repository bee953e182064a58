"""Findings as a file, a page at a time, so that a slow download never holds the database."""

import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Final, TypeVar

import duckdb

from warehouse.database import Database
from warehouse.errors import WarehouseError, first_line
from warehouse.filters import Filters
from warehouse.queries.findings import Queued, list_findings
from warehouse.queries.records import Finding
from warehouse.queries.scope import EVERYTHING, Scope
from warehouse.report.request import Selection
from warehouse.spreadsheet import MARK, csv_text
from warehouse.sql import Sql, Where, bind, literal

PAGE_ROWS: Final = 10_000
MEDIA_TYPES: Final = {
    "csv": "text/csv",
    "json": "application/json",
    "jsonl": "application/x-ndjson",
}

_INTERNAL: Final = ("hand_key", "ordinal", "history")
_COLUMNS: Final = [name for name in Finding.model_fields if name not in _INTERNAL]
_BLOCK: Final = 1 << 20

Pages = Iterable[list[Finding]]
Part = TypeVar("Part")


def selected_findings(database: Database, selection: Selection, form: str) -> Iterator[bytes]:
    """A report's findings, dismissed ones too, in the order of import."""
    if form == "parquet":
        return _started(_parquet(database, selection.findings(selection.span)))
    within = selection.span.findings()
    return map(str.encode, exported(database, EVERYTHING, selection.filters, form, within))


def exported(
    database: Database, scope: Scope, wanted: Filters, form: str, within: Where | None = None
) -> Iterator[str]:
    """As csv, json or jsonl, with only what the viewer may see."""
    pages = _started(_pages(database, scope, wanted, within))
    return {"csv": _csv, "json": _json, "jsonl": _json_lines}[form](pages)


def _started(rest: Iterator[Part]) -> Iterator[Part]:
    """The first part is read at once, while a refusal can still be the response."""
    return chain([next(rest)], rest)


def _pages(
    database: Database, scope: Scope, wanted: Filters, within: Where | None
) -> Iterator[list[Finding]]:
    paging = Queued.model_construct(order="oldest", limit=PAGE_ROWS)
    while True:
        with database.read() as connection:
            page = list_findings(connection, scope, wanted, paging, within)
        yield page.items
        if page.next is None:
            return
        paging = paging.model_copy(update={"cursor": page.next})


def _parquet(database: Database, where: Where) -> Iterator[bytes]:
    """DuckDB writes it to disk first, since a Parquet file is not whole until its footer."""
    with tempfile.TemporaryDirectory(prefix="handaudit-") as folder:
        path = Path(folder, "findings.parquet")
        sql = f"""COPY (
            SELECT {Finding.columns(*_INTERNAL)} FROM findings WHERE ?
            ORDER BY hand_key, ordinal
        ) TO ? (FORMAT parquet, COMPRESSION zstd)"""
        try:
            with database.read() as connection:
                connection.execute(*bind(sql, where, Sql(literal(str(path)), [])))
        except duckdb.IOException as error:
            raise WarehouseError(
                f"cannot write the Parquet file: {first_line(error)}; TMPDIR says where it is made"
            ) from error
        with path.open("rb") as stream:
            while block := stream.read(_BLOCK):
                yield block


def _csv(pages: Pages) -> Iterator[str]:
    yield MARK + csv_text([_COLUMNS])
    for page in pages:
        yield csv_text(map(_cells, page))


def _cells(finding: Finding) -> list[object]:
    values = finding.model_dump(mode="json")
    values["owed"] = "; ".join(f"{name}: {amount}" for name, amount in values["owed"].items())
    return [values[name] for name in _COLUMNS]


def _json(pages: Pages) -> Iterator[str]:
    yield "["
    separator = "\n"
    for page in filter(None, pages):
        yield separator + ",\n".join(finding.model_dump_json() for finding in page)
        separator = ",\n"
    yield "\n]\n"


def _json_lines(pages: Pages) -> Iterator[str]:
    for page in pages:
        yield "".join(finding.model_dump_json() + "\n" for finding in page)
