"""Runs of folds before the flop, which partypoker's older tournaments print in any order."""

from typing import Final

from ingest.events import BIG_BLIND, BOARD, FOLD, TIMEOUT
from ingest.inference import Inference
from ingest.model import Hand

FOLD_ORDER: Final = Inference(
    "fold-order",
    "this client prints a run of folds in any order, so they are taken in the order of the seats",
    ("out-of-turn", "wrong-opener"),
)


def put_folds_in_order(hand: Hand) -> None:
    """A fold never moves past a call or a raise."""
    run: list[int] = []
    before = 0  # who posted or acted just before the run
    for index, event in enumerate(hand.events):
        if event.kind == BOARD:
            break
        if event.kind == FOLD:
            run.append(index)
        elif event.kind <= TIMEOUT or event.kind == BIG_BLIND:
            _sort(hand, run, before)
            run, before = [], event.player
    _sort(hand, run, before)


def _sort(hand: Hand, run: list[int], before: int) -> None:
    folds = [hand.events[index] for index in run]
    folds.sort(key=lambda fold: (fold.player - before - 1) % len(hand.seats))
    for index, fold in zip(run, folds, strict=True):
        if hand.events[index] is not fold:
            hand.events[index] = fold
            fold.inferred = hand.infer(FOLD_ORDER)
