"""What a worker hands back: columns, which pickle and become frames far faster than objects."""

import struct
from array import array
from collections.abc import Sequence
from typing import Any, Final

from audit.result import Finding

NULL: Final = -(2**63)  # stands for a number that is not stated
APART: Final = "\0"

# Cells joined by APART, or a list in the rare case that one of them holds that character.
Texts = str | list[str]


def _packed(code: str, column: list[int]) -> "array[int]":
    """Several times quicker than letting the array convert each cell."""
    return array(code, struct.pack(f"{len(column)}{code}", *column))


class ColumnSet:
    """Named columns of equal length, each in pieces."""

    def __init__(self) -> None:
        self.texts: dict[str, list[Texts]] = {}
        self.numbers: dict[str, list[array[int]]] = {}

    def add_texts(self, names: Sequence[str], rows: list[Any]) -> None:
        columns = zip(*rows, strict=True) if rows else [()] * len(names)
        for name, column in zip(names, columns, strict=True):
            self.add_text(name, column)

    def add_text(self, name: str, column: Sequence[str]) -> None:
        joined = APART.join(column)
        self.texts[name] = [joined if joined.count(APART) == len(column) - 1 else list(column)]

    def add_numbers(self, names: Sequence[str], cells: list[int]) -> None:
        """`cells` runs row by row."""
        for index, name in enumerate(names):
            self.add_column(name, cells[index :: len(names)])

    def add_column(self, name: str, column: list[int]) -> None:
        """Most columns fit in a byte a cell, and are then that much cheaper at every stage."""
        if not any(column):
            self.numbers[name] = [array("b", bytes(len(column)))]
            return
        try:
            self.numbers[name] = [_packed("b", column)]
        except struct.error:
            self.numbers[name] = [_packed("q", column)]

    def extend(self, other: "ColumnSet") -> None:
        for name, texts in other.texts.items():
            self.texts.setdefault(name, []).extend(texts)
        for name, numbers in other.numbers.items():
            self.numbers.setdefault(name, []).extend(numbers)


class Audited:
    """The outcomes of a run of hand texts, in order."""

    def __init__(self) -> None:
        self.items = ColumnSet()  # a row for each hand text
        self.seats = ColumnSet()  # as many rows for each as its `seat_count`
        self.actions = ColumnSet()  # and as its `action_count`
        self.action_texts = ColumnSet()  # a row for each action that `has_text`
        self.choices = ColumnSet()  # and for each that `is_choice`
        self.findings: list[tuple[int, Finding]] = []  # each with its item's row
        self.rows = 0
        self.size = 0  # characters of text

    def extend(self, other: "Audited") -> None:
        self.items.extend(other.items)
        self.seats.extend(other.seats)
        self.actions.extend(other.actions)
        self.action_texts.extend(other.action_texts)
        self.choices.extend(other.choices)
        self.findings += [(self.rows + row, finding) for row, finding in other.findings]
        self.rows += other.rows
        self.size += other.size
