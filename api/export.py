"""Findings as a file, a page at a time, so that a slow download never holds the database."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Final, Literal

from warehouse.database import Database
from warehouse.queries.filters import MAX_LIMIT, FindingFilter, FindingSearch
from warehouse.queries.findings import list_findings
from warehouse.queries.records import Finding
from warehouse.queries.scope import Scope
from warehouse.spreadsheet import as_text

MEDIA_TYPES: Final = {
    "csv": "text/csv",
    "json": "application/json",
    "jsonl": "application/x-ndjson",
}

_COLUMNS: Final = [name for name in Finding.model_fields if name not in ("hand_key", "ordinal")]

Pages = Iterable[list[Finding]]


class ExportSearch(FindingFilter):
    format: Literal["csv", "json", "jsonl"] = "csv"


def exported(database: Database, scope: Scope, wanted: ExportSearch) -> Iterator[str]:
    """The first page is read at once, while a refusal can still be the response."""
    rest = _pages(database, scope, wanted)
    pages = chain([next(rest)], rest)
    return {"csv": _csv, "json": _json, "jsonl": _json_lines}[wanted.format](pages)


def _pages(database: Database, scope: Scope, wanted: FindingFilter) -> Iterator[list[Finding]]:
    search = FindingSearch(limit=MAX_LIMIT, order="oldest").model_copy(
        update={name: getattr(wanted, name) for name in FindingFilter.model_fields}
    )
    while True:
        with database.read() as connection:
            page = list_findings(connection, scope, search)
        yield page.items
        if page.next is None:
            return
        search = search.model_copy(update={"cursor": page.next})


def _csv(pages: Pages) -> Iterator[str]:
    yield "\ufeff" + _rows([_COLUMNS])  # without the mark, Excel does not read UTF-8
    for page in pages:
        yield _rows(map(_cells, page))


def _rows(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _cells(finding: Finding) -> Iterator[object]:
    values = finding.model_dump(mode="json")
    values["owed"] = "; ".join(f"{name}: {amount}" for name, amount in values["owed"].items())
    for name in _COLUMNS:
        yield as_text(values[name]) if isinstance(values[name], str) else values[name]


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
