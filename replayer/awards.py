"""Which pot, half and board each award pays.

Records seldom say, and sites print one award for each share, for each pot or for each player. So
a player's awards are matched with the shares that the audit found him to have won.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Final

from audit.engine.pot_table import PotTable
from audit.engine.trace import Pot
from replayer.model import Share

Due = dict[Share, Fraction]  # what each share is worth, before rake

# Whether a site pays pots, boards and halves in separate awards.
_LAYOUTS: Final = tuple(product((True, False), repeat=3))


def shares_paid(table: PotTable, player: int, amounts: Sequence[int]) -> list[list[Share]]:
    """The shares that each of his awards pays; none where that cannot be told."""
    due = _due(table, player)
    if len(due) == 1:
        return [list(due) for _ in amounts]
    readings = [
        _paired(groups, due, amounts)
        for layout in _LAYOUTS
        if len(groups := _grouped(due, layout)) == len(amounts)
    ]

    def misfit(groups: list[list[Share]]) -> Fraction | int:
        pairs = zip(groups, amounts, strict=True)
        return sum(abs(_worth(group, due) - amount) for group, amount in pairs)

    best: list[list[Share]] = min(readings, key=misfit, default=[[] for _ in amounts])
    return [
        group if _is_evident(group, table.pots, amount) else []
        for group, amount in zip(best, amounts, strict=True)
    ]


def _due(table: PotTable, player: int) -> Due:
    """In the order in which dealers pay: board by board, the last side pot first, high then low."""
    due: Due = {}
    first, other = ("low", "badugi") if table.game.ranking.lowball else ("high", "low")
    for number, pot in enumerate(table.pots):
        if not pot.high and player in pot.contenders:  # its winners are not known
            due[Share(number, None, "")] = Fraction(pot.amount)
        for run, (highs, lows) in enumerate(zip(pot.high, pot.low, strict=True)):
            halves = {first: highs, other: lows} if lows else {"": highs}
            for half, winners in halves.items():
                if player in winners:
                    share = Share(number, run + 1 if len(pot.high) > 1 else None, half)
                    due[share] = Fraction(pot.amount, len(pot.high) * len(halves) * len(winners))
    return dict(sorted(due.items(), key=lambda item: (item[0].run or 0, -item[0].pot)))


def _grouped(due: Due, layout: tuple[bool, ...]) -> list[list[Share]]:
    groups: dict[tuple[object, ...], list[Share]] = {}
    for share in due:
        key = tuple(part for part, apart in zip(share, layout, strict=True) if apart)
        groups.setdefault(key, []).append(share)
    return list(groups.values())


def _paired(groups: list[list[Share]], due: Due, amounts: Sequence[int]) -> list[list[Share]]:
    """The larger award pays the larger group. Groups of equal worth are paid in order."""
    worths = sorted(_worth(group, due) for group in groups)
    by_size = sorted(range(len(amounts)), key=lambda award: amounts[award])
    worth_of = dict(zip(by_size, worths, strict=True))
    unpaid = {worth: [g for g in groups if _worth(g, due) == worth] for worth in worths}
    return [unpaid[worth_of[award]].pop(0) for award in range(len(amounts))]


def _worth(group: list[Share], due: Due) -> Fraction:
    return sum((due[share] for share in group), Fraction())


def _is_evident(group: list[Share], pots: Sequence[Pot], amount: int) -> bool:
    """Where hidden cards leave a pot's winners unknown, only the amount can show that he won it."""
    sizes = [pots[share.pot].amount for share in group]
    undecided = [pots[share.pot].amount for share in group if not pots[share.pot].high]
    return not undecided or sum(sizes) - min(undecided) < amount <= sum(sizes)
