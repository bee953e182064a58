"""Finding one hand among many, with the verdict that `check` gives it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from audit.check import check_hand_texts
from audit.rulebooks import Rulebooks
from audit.verdict import Verdict
from ingest.hand_text import HandText
from ingest.model import Hand
from ingest.read import read_hand_text


class Found(NamedTuple):
    hand_text: HandText
    hand: Hand | None  # None when it cannot be read
    verdict: Verdict


class _Search:
    """Watches the hand texts go by, since the input may be a pipe that flows only once."""

    def __init__(self, hand_id: str | None, line: int | None) -> None:
        self.hand_id = hand_id
        self.line = line
        self.index = -1
        self.hand_text: HandText | None = None

    def watch(self, hand_texts: Iterable[HandText]) -> Iterator[HandText]:
        for index, hand_text in enumerate(hand_texts):
            if self.hand_text is None and self._wanted(hand_text):
                self.index, self.hand_text = index, hand_text
            yield hand_text

    def _wanted(self, hand_text: HandText) -> bool:
        if self.line is not None:
            last = hand_text.line + hand_text.text.rstrip().count("\n")
            if not hand_text.line <= self.line <= last:
                return False
        return self.hand_id is None or read_hand_text(hand_text).hand_id == self.hand_id


def find_hand(
    hand_texts: Iterable[HandText], rulebooks: Rulebooks, hand_id: str | None, line: int | None
) -> Found | None:
    """The first hand with this id that includes this line, where either is given."""
    search = _Search(hand_id, line)
    for index, verdict in enumerate(check_hand_texts(search.watch(hand_texts), rulebooks)):
        if search.hand_text is not None and index == search.index:
            hand = read_hand_text(search.hand_text)
            return Found(search.hand_text, hand if isinstance(hand, Hand) else None, verdict)
    return None
