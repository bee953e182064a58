"""The work that is shared out. It needs no database and no files, so it can run on any machine."""

from collections.abc import Iterator
from typing import NamedTuple

from audit.auditor import Auditor
from audit.rulebooks import Rulebooks
from ingest.chunks import Chunk, hand_texts
from ingest.hand_text import HandText
from warehouse.load.columns import Columns
from warehouse.load.parcel import Parcel


class FromFile(NamedTuple):
    file_number: int
    chunk: Chunk

    def hand_texts(self) -> Iterator[tuple[int, HandText]]:
        return ((self.file_number, hand_text) for hand_text in hand_texts(self.chunk))


class FromStore(NamedTuple):
    hand_key: int
    file: str
    line: int
    text: str
    form: str
    context: str

    def hand_texts(self) -> Iterator[tuple[int, HandText]]:
        yield self.hand_key, HandText(self.file, self.line, self.text, self.form, self.context)


Task = list[FromFile] | list[FromStore]


def audit_task(rulebooks: Rulebooks, task: Task) -> Parcel:
    found = [pair for part in task for pair in part.hand_texts()]
    outcomes = Auditor(rulebooks, trace=True).audit_all([hand_text for _, hand_text in found])
    columns = Columns()
    for (origin, _), outcome in zip(found, outcomes, strict=True):
        columns.add(outcome, origin)
    return columns.parcel()
