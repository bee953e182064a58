"""`--mapping`: what the commands that take it share."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

import typer

from handaudit.common import fail, note

if TYPE_CHECKING:
    from ingest.sources import Source
    from mappings.export import Export
    from warehouse.database import Database

MappingOption = Annotated[
    str | None,
    typer.Option(
        "--mapping",
        metavar="FILE",
        help="Read a card room's own tables through this mapping. "
        "PATH is then a folder of them, or a database URL.",
    ),
]


@dataclass
class Input:
    paths: Sequence["str | Source"]  # ready for `walk`
    mapping: str = ""  # as a run records it
    exports: list["Export"] = field(default_factory=list)

    def left_out(self) -> int:
        return sum(export.left_out for export in self.exports)


@contextmanager
def input_of(
    paths: Sequence[str], mapping_file: str | None, database: "Database | None" = None
) -> Iterator[Input]:
    """The paths themselves, or their tables as a table log, without what `database` has already."""
    from ingest.sources import MissingPath, walk

    if mapping_file is None:
        try:
            walk(paths)
        except MissingPath as error:
            fail(error)
        yield Input(paths)
        return
    from mappings.export import Export
    from mappings.mapping import MappingError, load_mapping

    try:
        mapping = load_mapping(mapping_file)
        exports = [Export(path, mapping, note) for path in paths]
        with ExitStack() as stack:
            sources = []
            for export in exports:
                stored: Iterator[str] = iter(())
                if database is not None:
                    from warehouse.load.mapped import stored_marks

                    stored = stored_marks(
                        database, export.name, mapping.recorded(), export.known_by_id
                    )
                stack.callback(export.close)
                sources += export.sources(stored)
            yield Input(sources, mapping.recorded(), exports)
    except (MappingError, MissingPath) as error:
        fail(error)
