"""What a worker hands back: columns, which pickle and become frames far faster than objects."""

from dataclasses import dataclass
from typing import Any, Final

from numpy.typing import NDArray

from audit.result import Finding
from ingest.tournaments.result import Result

NULL: Final = -(2**63)  # stands for a number that is not stated


@dataclass
class Piece:
    """Some rows of one table."""

    numbers: dict[str, NDArray[Any]]
    texts: dict[str, NDArray[Any]]  # places among their task's words

    def beside(self, other: "Piece") -> "Piece":
        return Piece(self.numbers | other.numbers, self.texts | other.texts)


class Audited:
    """The outcomes of a run of hand texts, in order. The first four lists go by tasks."""

    def __init__(self) -> None:
        self.words: list[list[str]] = []
        self.items: list[Piece] = []  # a row for each hand text
        self.seats: list[Piece] = []  # as many rows for each as its `seat_count`
        self.actions: list[Piece] = []  # and as its `action_count`
        self.findings: list[tuple[int, Finding]] = []  # each with its item's row
        self.results: list[tuple[int, Result]] = []  # of tournaments, likewise
        self.rows = 0
        self.size = 0  # characters of text

    def origins(self) -> list[int]:
        return [origin for piece in self.items for origin in piece.numbers["origin"].tolist()]

    def extend(self, other: "Audited") -> None:
        self.words += other.words
        self.items += other.items
        self.seats += other.seats
        self.actions += other.actions
        self.findings += [(self.rows + row, finding) for row, finding in other.findings]
        self.results += [(self.rows + row, result) for row, result in other.results]
        self.rows += other.rows
        self.size += other.size
