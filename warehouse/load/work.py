"""The work that is shared out. It needs no database and no files, so it can run on any machine."""

from collections.abc import Iterator
from typing import NamedTuple

from audit.auditor import Auditor
from audit.rulebooks import Rulebooks
from ingest.chunks import Chunk, passages
from ingest.passage import Passage
from warehouse.load.columns import Columns
from warehouse.load.parcel import Parcel


class FromFile(NamedTuple):
    file_number: int
    chunk: Chunk

    def passages(self) -> Iterator[tuple[int, Passage]]:
        return ((self.file_number, passage) for passage in passages(self.chunk))


class FromStore(NamedTuple):
    hand_key: int
    file: str
    line: int
    text: str
    form: str
    context: str

    def passages(self) -> Iterator[tuple[int, Passage]]:
        yield self.hand_key, Passage(self.file, self.line, self.text, self.form, self.context)


Task = list[FromFile] | list[FromStore]


def audit_task(rulebooks: Rulebooks, task: Task) -> Parcel:
    found = [pair for part in task for pair in part.passages()]
    outcomes = Auditor(rulebooks, trace=True).audit_all([passage for _, passage in found])
    columns = Columns()
    for (origin, _), outcome in zip(found, outcomes, strict=True):
        columns.add(outcome, origin)
    return columns.parcel()
