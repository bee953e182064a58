"""Rows written cell by cell as machine integers, and cut into columns at the end. It is compiled.

A cell of text is its place in a list of words, which the tables of one task share.
"""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from librt.strings import BytesWriter, write_i64_le
from mypy_extensions import i64
from numpy.typing import NDArray

from warehouse.load.audited import Piece

_WIDTHS: Final = ((np.int8, 1 << 7), (np.int16, 1 << 15), (np.int32, 1 << 31))


class Words:
    def __init__(self) -> None:
        self.listed: list[str] = [""]
        self._places: dict[str, int] = {}

    def place(self, word: str) -> int:
        if not word:
            return 0
        place = self._places.get(word)
        if place is None:
            place = self._places[word] = self.new_place(word)
        return place

    def new_place(self, word: str) -> int:
        self.listed.append(word)
        return len(self.listed) - 1


class Rows:
    """Each row's numbers and texts must be given in the order of their names."""

    def __init__(self, words: Words, numbers: Sequence[str], texts: Sequence[str]) -> None:
        self._words = words
        self._number_names = numbers
        self._text_names = texts
        self._numbers = BytesWriter()
        self._texts = BytesWriter()

    def number(self, number: i64) -> None:
        write_i64_le(self._numbers, number)

    def flag(self, flag: bool) -> None:
        write_i64_le(self._numbers, 1 if flag else 0)

    def text(self, text: str) -> None:
        write_i64_le(self._texts, self._words.place(text))

    def rare_text(self, text: str) -> None:
        """One that is not worth looking for among the words."""
        write_i64_le(self._texts, self._words.new_place(text) if text else 0)

    def piece(self) -> Piece:
        return Piece(
            columns_of(self._numbers, self._number_names), columns_of(self._texts, self._text_names)
        )


def columns_of(cells: BytesWriter, names: Sequence[str]) -> dict[str, NDArray[Any]]:
    """Most columns fit in a byte a cell, and are then that much cheaper at every stage."""
    columns = np.frombuffer(cells.getvalue(), "<i8").reshape(-1, max(len(names), 1)).T.copy()
    ends = np.maximum(columns.max(axis=1, initial=0), ~columns.min(axis=1, initial=0)).tolist()
    return {name: columns[at].astype(_narrowest(ends[at])) for at, name in enumerate(names)}


def _narrowest(largest: int) -> Any:
    for kind, limit in _WIDTHS:
        if largest < limit:
            return kind
    return np.int64
