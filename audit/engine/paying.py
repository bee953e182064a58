"""One fair division of the pots, made as this house seems to make them.

No rule says which pot bears the rake, nor always who gets an odd chip. So that a correction moves
no more than it must, the awards that were made are taken as evidence of both.
"""

from math import gcd
from typing import Final, NamedTuple

from audit.engine import shares
from audit.engine.pot_table import PotTable
from audit.engine.trace import Pot
from ingest.events import AWARD
from ingest.model import CHIPS, PLAY_MONEY
from ingest.money import UNIT

# Method.raked: which pots bear what the house takes.
IN_PROPORTION: Final = 0
MAIN_POT_FIRST: Final = 1
LAST_POT_FIRST: Final = 2


class Method(NamedTuple):
    raked: int
    chip: int
    paid_out: int  # what the awards should have come to, as the hand was recorded


def method_of(table: PotTable, readings: list[tuple[list[Pot], int]]) -> Method:
    """The one that explains the most awards. Among equals, the first that is tried.

    A reading is the pots and what was taken from them: first as recorded, then perhaps corrected.
    """
    pots, taken = readings[0]
    paid_out = sum([pot.amount for pot in pots]) - taken
    methods = [
        Method(raked, chip, paid_out)
        for chip in _chips(table)
        for raked in (IN_PROPORTION, MAIN_POT_FIRST, LAST_POT_FIRST)
    ]
    fits = [
        max([_explained(table, one[0], one[1], method) for one in readings]) for method in methods
    ]
    return methods[fits.index(max(fits))]


def payments(table: PotTable, pots: list[Pot], taken: int, method: Method) -> list[int]:
    """What each seat is due, once `taken` has left the pots."""
    chip = _chip(pots, taken, method)
    raked = _raked(pots, taken, method)
    due, odd = shares.divide(table, raked, 0, chip)
    spare = sum([amount for amount, _ in odd])
    as_recorded = sum(due) + spare == method.paid_out
    for amount, seats in odd:
        over = [table.players[index].won - due[index] for index in seats]
        had_one = [index for at, index in enumerate(seats) if 0 < over[at] <= spare]
        had_none = [index for at, index in enumerate(seats) if as_recorded and not over[at]]
        others = [index for index in seats if index not in had_one + had_none]
        for index in (had_one + others + had_none)[: amount // chip]:
            due[index] += chip
    return due


def _chips(table: PotTable) -> list[int]:
    hand = table.hand
    if hand.stakes.chip:
        return [hand.stakes.chip]
    sizes = shares.chip_sizes(table)
    whole = [gcd(sizes[0], UNIT)] if hand.currency in (CHIPS, PLAY_MONEY) else []
    return whole + sizes[::-1]


def _chip(pots: list[Pot], taken: int, method: Method) -> int:
    chip = gcd(method.chip, taken)
    for pot in pots:
        chip = gcd(chip, pot.amount)
    return chip


def _raked(pots: list[Pot], taken: int, method: Method) -> list[Pot]:
    raked, chip = method.raked, method.chip
    left = sum([pot.amount for pot in pots])
    after: list[Pot] = []
    for pot in pots if raked == MAIN_POT_FIRST else pots[::-1]:
        part = taken
        if raked == IN_PROPORTION:
            part = taken * pot.amount // max(left, 1) // chip * chip
        part = min(part, pot.amount)
        taken, left = taken - part, left - pot.amount
        rest = Pot(pot.amount - part, pot.contenders)
        rest.high, rest.low = pot.high, pot.low
        after.append(rest)
    return after


def _explained(table: PotTable, pots: list[Pot], taken: int, method: Method) -> tuple[int, int]:
    """How many players got just their due, and how many awards are of a due size, whoever's."""
    due = payments(table, pots, taken, method)
    chip = _chip(pots, taken, method)
    sizes = set(due)
    for pot in _raked(pots, taken, method):
        sizes.update(shares.fair_payments(table, [pot], 0, chip))
    awards = [event.amount for event in table.hand.events if event.kind == AWARD]
    right = [player for player in table.players if player.won == due[player.index]]
    return len(right), len([amount for amount in awards if amount in sizes])
