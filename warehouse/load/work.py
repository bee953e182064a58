"""The work that is shared out. It needs no database and no files, so it can run on any machine."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple, TypeVar

from audit.auditor import Auditor
from audit.outcome import Outcome
from audit.rulebooks import Rulebooks
from ingest.chunks import Chunk, hand_texts
from ingest.copies import merge
from ingest.hand_text import HandText
from ingest.model import Hand
from ingest.read import read_hand_text
from warehouse.errors import WarehouseError
from warehouse.load.audited import Audited
from warehouse.load.columns import IMPORTED, Columns
from workers.ordered import WorkerError, ordered_map

Item = TypeVar("Item")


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
    copies: Sequence[tuple[str, int, str, str, str]] = ()  # the same five, for each further text

    def hand_texts(self) -> Iterator[tuple[int, HandText]]:
        yield self.hand_key, HandText(self.file, self.line, self.text, self.form, self.context)


Task = list[FromFile] | list[FromStore]


def audit_task(rulebooks: Rulebooks, task: Task) -> Audited:
    found = [pair for part in task for pair in part.hand_texts()]
    copies = {part.hand_key: part.copies for part in task if isinstance(part, FromStore)}
    auditor = Auditor(rulebooks, trace=True)
    outcomes = auditor.audit_all([hand_text for _, hand_text in found])
    columns = Columns()
    for (origin, hand_text), outcome in zip(found, outcomes, strict=True):
        if more := copies.get(origin):
            outcome = audit_copies(auditor, [hand_text, *(HandText(*one) for one in more)])
        columns.add(outcome, origin)
    return columns.audited()


def audit_copies(auditor: Auditor, texts: list[HandText]) -> Outcome:
    """The hand of the first text, with all that the others know, if it can be followed so."""
    hand = read_hand_text(texts[0])
    outcome = auditor.outcome_of(
        texts[0], merge(hand, texts[1:]) if isinstance(hand, Hand) else hand
    )
    return outcome if outcome.verdict in IMPORTED else auditor.audit(texts[0])


def in_workers(
    work: Callable[[Item], Audited],
    tasks: Iterable[Item],
    jobs: int,
    executor: Executor | None = None,
) -> Generator[Audited, None, None]:
    """Each task's result, in order, whoever does the work."""
    try:
        yield from ordered_map(work, tasks, jobs, executor)
    except WorkerError as error:
        raise WarehouseError(f"{error} What was committed is safe.") from error
