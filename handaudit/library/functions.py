"""The functions. DuckDB and Polars are slow to import, so only a query brings them in."""

import os
import pathlib
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import msgspec

from audit.check import check_paths
from audit.rulebooks import RulebookError, load_rulebooks
from audit.verdict import verdict_json
from handaudit.library.conversions import Conversion, Refusal
from handaudit.library.hands import Hand, SetAside, spelt_out
from handaudit.library.verdicts import Verdict
from ingest.read import hand_texts_in, read_hand_text
from ingest.sources import MissingPath, Source
from mappings.mapping import MappingError, load_mapping

if TYPE_CHECKING:
    import polars

Path = str | os.PathLike[str]


class Error(Exception):
    """A path, rulebook, mapping, database or query cannot be used. A bad hand never raises."""


def read(paths: Path | Iterable[Path], *, mapping: Path | None = None) -> Iterator[Hand | SetAside]:
    """Every hand in these files, folders or archives, in order and in bounded memory."""
    with _as_error(MissingPath, MappingError):
        texts = hand_texts_in(_input(paths, mapping))
    return (spelt_out(text, read_hand_text(text)) for text in texts)


def check(
    paths: Path | Iterable[Path],
    rulebook: Path | Iterable[Path] | None = None,
    *,
    jobs: int = 1,
    mapping: Path | None = None,
) -> Iterator[Verdict]:
    """The verdict on every hand, as `handaudit check` gives it. Nothing is stored.

    `rulebook` is a built-in name or a file, or several. `jobs=0` uses every core. With a
    `mapping` file, each path is a folder of a card room's tables, or a database URL.
    """
    with _as_error(MissingPath, RulebookError, MappingError):
        verdicts = check_paths(
            _input(paths, mapping), load_rulebooks(_listed(rulebook or ())), jobs
        )
    return (msgspec.convert(verdict_json(verdict), Verdict) for verdict in verdicts)


def convert(
    paths: Path | Iterable[Path],
    to: str,
    out: Path,
    *,
    hide_names: bool = False,
    rulebook: Path | Iterable[Path] | None = None,
    jobs: int = 1,
    mapping: Path | None = None,
) -> Conversion:
    """Write the hands to `out` as phh, ohh, table-log or pokerstars, as `handaudit convert` does.

    A hand that the format cannot hold is refused, and the rest are written. If none is, there is
    no file.
    """
    from converter.formats import FORMATS
    from handaudit.converting import convert_to_file
    from warehouse.errors import WarehouseError

    if to not in FORMATS:
        raise Error(f"{to!r} is not one of {', '.join(FORMATS)}")
    named, books = _listed(paths), _listed(rulebook or ())
    refused: list[Refusal] = []
    with _as_error(MissingPath, RulebookError, MappingError, WarehouseError):
        written = convert_to_file(
            _input(named, mapping),
            FORMATS[to],
            pathlib.Path(out),
            load_rulebooks(books),
            hide_names=hide_names,
            jobs=jobs,
            also_read=[*books, *([os.fspath(mapping), *named] if mapping else ())],
            on_refusal=lambda one: refused.append(
                Refusal(one.file, one.line, one.site or None, one.hand_id or None, one.reason)
            ),
        )
    return Conversion(written, tuple(refused))


def view(name: str, db: Path | None = None) -> "polars.DataFrame":
    """A whole SQL view, such as `findings`. For part of a large one, use `query`."""
    return query("FROM query_table(?)", db, [name])


def query(
    sql: str, db: Path | None = None, parameters: Sequence[object] = ()
) -> "polars.DataFrame":
    """The result of a query over the views. The database is open, read-only, only meanwhile."""
    import duckdb

    from handaudit.common import DEFAULT_DB
    from warehouse.database import Database
    from warehouse.errors import WarehouseError
    from warehouse.frames import fetch

    path = os.fspath(db or os.environ.get("HANDAUDIT_DB") or DEFAULT_DB)
    with _as_error(WarehouseError, duckdb.Error), Database(path).read() as connection:
        return fetch(connection, sql, parameters)


def _input(paths: Path | Iterable[Path], mapping: Path | None) -> Sequence[str | Source]:
    if mapping is None:
        return _listed(paths)
    from mappings.export import Export

    loaded = load_mapping(os.fspath(mapping))
    return [one for path in _listed(paths) for one in Export(path, loaded, warnings.warn).sources()]


def _listed(paths: Path | Iterable[Path]) -> list[str]:
    return [
        os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]


@contextmanager
def _as_error(*kinds: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kinds as error:
        raise Error(str(error)) from error
