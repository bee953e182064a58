"""What usually happens in a situation, learnt from the hands themselves."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from integrity.evidence import Floats

Kind = tuple[NDArray[Any], ...]  # small whole numbers that together sort rows into situations

_SWEEPS: Final = 3
_DOUBT: Final = 1.0  # an effect is shrunk as if it had failed to show in four even chances
_STEP: Final = 2.5  # the most that log odds move at once


def bands(share: Floats, count: int) -> NDArray[np.int64]:
    return (share * (count - 0.01)).astype(np.int64)


def expected(outcome: NDArray[Any], kinds: list[Kind], rows: Any = slice(None)) -> Floats:
    """The chance of the outcome in these rows, by logistic regression.

    Each kind of situation adds its effect to the log odds, and they are fitted in turn.
    """
    outcome = outcome[rows].astype(np.float32)
    cells = [_cells(kind)[rows] for kind in kinds]
    seen = [np.bincount(cell, outcome) for cell in cells]
    effects = [np.zeros(len(count)) for count in seen]
    odds = np.zeros(len(outcome), np.float32)
    for _ in range(_SWEEPS):
        for cell, count, effect in zip(cells, seen, effects, strict=True):
            chance = _chance(odds)
            surplus = count - np.bincount(cell, chance) - _DOUBT * effect
            step = surplus / (np.bincount(cell, chance * (1 - chance)) + _DOUBT)
            step = step.clip(-_STEP, _STEP)
            effect += step
            odds += step.astype(np.float32)[cell]
    return _chance(odds)


def average(values: Floats, kind: Kind) -> Floats:
    """For each row, the mean of the rows in the same situation."""
    cell = _cells(kind)
    means: Floats = np.bincount(cell, values) / np.bincount(cell).clip(min=1)
    return means.astype(np.float32)[cell]


def _chance(odds: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-odds))
    return chance


def _cells(kind: Kind) -> NDArray[np.int64]:
    cells = np.zeros(len(kind[0]), np.int64)
    for part in kind:
        cells = cells * (int(part.max(initial=0)) + 1) + part
    return cells
