"""Finding one hand among many, with the verdict that `check` gives it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from audit.check import check_passages
from audit.rulebooks import Rulebooks
from audit.verdict import Verdict
from ingest.model import Hand
from ingest.passage import Passage
from ingest.read import read_passage


class Found(NamedTuple):
    passage: Passage
    hand: Hand | None  # None when it cannot be read
    verdict: Verdict


class _Search:
    """Watches the passages go by, since the input may be a pipe that flows only once."""

    def __init__(self, hand_id: str | None, line: int | None) -> None:
        self.hand_id = hand_id
        self.line = line
        self.index = -1
        self.passage: Passage | None = None

    def watch(self, passages: Iterable[Passage]) -> Iterator[Passage]:
        for index, passage in enumerate(passages):
            if self.passage is None and self._wanted(passage):
                self.index, self.passage = index, passage
            yield passage

    def _wanted(self, passage: Passage) -> bool:
        if self.line is not None:
            last = passage.line + passage.text.rstrip().count("\n")
            if not passage.line <= self.line <= last:
                return False
        return self.hand_id is None or read_passage(passage).hand_id == self.hand_id


def find_hand(
    passages: Iterable[Passage], rulebooks: Rulebooks, hand_id: str | None, line: int | None
) -> Found | None:
    """The first hand with this id that includes this line, where either is given."""
    search = _Search(hand_id, line)
    for index, verdict in enumerate(check_passages(search.watch(passages), rulebooks)):
        if search.passage is not None and index == search.index:
            hand = read_passage(search.passage)
            return Found(search.passage, hand if isinstance(hand, Hand) else None, verdict)
    return None
