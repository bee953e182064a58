"""Converting files into one file, for the command and the Python API alike."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path

from audit.rulebooks import Rulebooks
from converter.conversion import Converted
from converter.files import convert_sources
from converter.formats import Format
from ingest.sources import STDIN, Source, walk
from warehouse.errors import WarehouseError
from warehouse.report.destination import check_place, is_database, write_whole


def convert_to_file(
    paths: Sequence[str | Source],
    form: Format,
    out: Path | None,
    rulebooks: Rulebooks,
    *,
    hide_names: bool,
    jobs: int,
    also_read: Iterable[str],
    on_refusal: Callable[[Converted], None],
) -> int:
    """Returns how many hands were written; if none, no file is made. Raises WarehouseError.

    With no `out` they go to standard output. `also_read` are the run's other files and folders.
    """
    sources = list(walk(paths))  # before the draft is made, which may be in one of these folders
    if out is not None:
        _check(out, [*sources, *walk([path for path in also_read if os.path.exists(path)])])
    written = 0

    def texts(results: Iterable[Converted]) -> Iterator[str]:
        nonlocal written
        for result in results:
            if result.text:
                written += 1
                yield result.text
            else:
                on_refusal(result)

    with closing(convert_sources(sources, form, rulebooks, hide_names, jobs)) as results:
        parts = form.file_of(texts(results), out.suffix if out else "")
        first = list(islice(parts, 1))
        if out is None:
            sys.stdout.buffer.writelines(chain(first, parts))
        elif first:
            write_whole(out, chain(first, parts))
    return written


def _check(out: Path, inputs: list[Source]) -> None:
    check_place(out)
    if not out.is_file():
        return
    if any(_is_same_file(source, out) for source in inputs):
        raise WarehouseError(f"{out} is one of the inputs and was left untouched; name another")
    if is_database(out):
        raise WarehouseError(f"{out} is a database and was left untouched; name another")


def _is_same_file(source: Source, out: Path) -> bool:
    with suppress(OSError):
        return os.path.samestat(os.stat(0 if source.path == STDIN else source.path), out.stat())
    return False
