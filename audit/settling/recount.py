"""Paying a pot again with one fault after another put right.

A finding's claim is what its own step changes, so the claims add up to the whole correction.
"""

from typing import NamedTuple

from audit.engine import carrying
from audit.engine.allowance import allowance
from audit.engine.division import HIDDEN_AT_SHOWDOWN, find_winners
from audit.engine.paying import Method, method_of, payments
from audit.engine.pot_table import PotTable
from audit.engine.pots import cut_pots
from audit.engine.subjects import FAIR, UNFAIR, Payout
from audit.engine.trace import Pot
from audit.remedies import (
    ANTE,
    BALANCE,
    CARRY,
    CORRECTIONS,
    DIVISION,
    FEES,
    OVERCALL,
    RAKE,
    RECOMPUTED,
    RETURN,
)
from audit.result import Finding
from audit.schedules import RakeSchedule
from audit.settling.stakes import ante_excess, call_excess
from poker.ranking.kinds import SHORT_DECK

Fault = tuple[str, Finding]  # with what its rule corrects, if anything
Amounts = list[int]  # by seat index


class CannotRecount(Exception):
    """The record does not say whose the pot is."""


class _Stage(NamedTuple):
    pots: list[Pot]  # none if all stays for the next hand
    taken: int
    put_in: Amounts  # but for the dead money that the record has


def recount(table: PotTable, payout: Payout, faults: list[Fault]) -> list[Amounts]:
    """Each fault's claim."""
    books = _Books(table, payout)
    kinds = [kind for kind, _ in faults]
    if books.stays and CARRY not in kinds and any([one in kinds for one in (BALANCE, RAKE, FEES)]):
        raise CannotRecount("the difference belongs to a pot that stayed for a later hand")
    in_order = [at for kind in CORRECTIONS for at in range(len(kinds)) if kinds[at] == kind]
    stages = [books.stage()]
    for at in in_order:
        if faults[at][1].remedy == RECOMPUTED:
            books.correct(kinds[at], faults[at][1])
        stages.append(books.stage())
    method = method_of(table, [(one.pots, one.taken) for one in (stages[0], stages[-1])])
    results = [_results(table, stage, method) for stage in stages]
    claims = [[0] * len(table.players) for _ in faults]
    for step, at in enumerate(in_order):
        claims[at] = _less(results[step + 1], results[step])

    recorded = [player.won - player.staked for player in table.players]
    restaked = any([kind in (ANTE, OVERCALL) and one.remedy == RECOMPUTED for kind, one in faults])
    sound = payout.division == FAIR and not (payout.leeway or restaked)
    if sound and min(_less(results[-1], recorded)) < 0:
        return claims  # fair awards differ from ours by where the rake came from: take none back
    mispaid = _less(results[0], recorded)
    for kind in (BALANCE, RETURN):
        if kind in kinds:
            gap = _part_of(mispaid, sum(mispaid))
            claims[kinds.index(kind)] = _plus(claims[kinds.index(kind)], gap)
            mispaid = _less(mispaid, gap)
    claims[in_order[0]] = _plus(claims[in_order[0]], mispaid)
    return claims


def _results(table: PotTable, stage: _Stage, method: Method) -> Amounts:
    won = payments(table, stage.pots, stage.taken, method)
    for player in table.players:
        if player.cashed_out:  # what his hand wins is the house's
            won[player.index] = player.won
    return _less(won, stage.put_in)


class _Books:
    """What went into the pot and what the house took, as corrected so far."""

    def __init__(self, table: PotTable, payout: Payout) -> None:
        self.table = table
        self.payout = payout
        self.staked = [player.staked for player in table.players]
        self.dead = [0] * len(self.staked)  # antes to be added to the main pot
        self.carried = payout.carried
        self.stays = payout.carried > 0 and not any([player.won > 0 for player in table.players])
        self.rake = _Take(table, payout, payout.rake, table.settings.rake_schedules)
        self.fees = _Take(table, payout, payout.fees, table.settings.fee_schedules)
        self.corrected = False

    def correct(self, kind: str, found: Finding) -> None:
        table, payout = self.table, self.payout
        if kind in (DIVISION, BALANCE):  # every result is a fair division of the whole pot
            return
        self.corrected = True
        if kind in (RAKE, FEES):
            (self.rake if kind == RAKE else self.fees).excess = 0
        elif kind == CARRY:
            self.carried, self.stays = 0, carrying.must_stay(table)
        for player in table.players:
            index, his = player.index, player.name == found.player
            if kind == RETURN and (his or not player.returned):
                self.staked[index] = player.staked + payout.misreturns.get(index, 0)
            elif kind == OVERCALL and his:
                self.staked[index] -= call_excess(table, payout, player, found)
            elif kind == ANTE and his:
                chips = self.dead if table.hand.stakes.dead_antes else self.staked
                chips[index] -= ante_excess(payout, player, found)

    def stage(self) -> _Stage:
        pots = [] if self.stays else self._pots()
        taken = self.payout.taken()
        if self.corrected:
            size = sum([pot.amount for pot in pots])
            taken = self.rake.due(size) + self.fees.due(size) + self.carried
        return _Stage(pots, taken, _plus(self.staked, self.dead))

    def _pots(self) -> list[Pot]:
        table, payout = self.table, self.payout
        pots = cut_pots(table, self.staked)
        if pots:
            pots[0].amount += sum(self.dead)
        decided = find_winners(table, pots, payout, payout.trips_beat_straight)
        # A hidden hand is taken to have lost only where the awards bear that out.
        unproven = payout.division == UNFAIR or not any([p.won > 0 for p in table.players])
        if not decided or (payout.doubt and unproven):
            raise CannotRecount(payout.doubt or HIDDEN_AT_SHOWDOWN)
        if unproven and self._order_matters(pots):
            raise CannotRecount("the rulebook does not say whether trips beat a straight")
        return pots

    def _order_matters(self, pots: list[Pot]) -> bool:
        table = self.table
        if table.game.ranking is not SHORT_DECK or table.settings.trips_beat_straight is not None:
            return False
        others = [Pot(pot.amount, pot.contenders) for pot in pots]
        find_winners(table, others, self.payout, not self.payout.trips_beat_straight)
        return [pot.high for pot in others] != [pot.high for pot in pots]


class _Take:
    """The rake, or the fees. They are cut to their schedule as the pot is corrected."""

    def __init__(
        self, table: PotTable, payout: Payout, taken: int, schedules: list[RakeSchedule]
    ) -> None:
        self.table = table
        self.taken = taken
        self.schedules = schedules
        self.excess = 0  # what was over the schedule as recorded, until its own finding cuts it
        self.excess = taken - self.due(payout.rakeable(table.in_pot))

    def due(self, pot: int) -> int:
        allowed = allowance(self.table, self.schedules, pot)
        if allowed is None or self.taken <= allowed.most + self.excess:
            return self.taken
        return allowed.most - allowed.most % (self.table.hand.stakes.chip or 1) + self.excess


def _part_of(amounts: Amounts, total: int) -> Amounts:
    """This much in all, out of the amounts that have its sign, the largest first."""
    sign = 1 if total > 0 else -1
    part, left = [0] * len(amounts), abs(total)
    for size, index in sorted([(-sign * amount, at) for at, amount in enumerate(amounts)]):
        part[index] = sign * min(max(-size, 0), left)
        left -= abs(part[index])
    return part


def _plus(one: Amounts, other: Amounts) -> Amounts:
    return [amount + other[at] for at, amount in enumerate(one)]


def _less(one: Amounts, other: Amounts) -> Amounts:
    return [amount - other[at] for at, amount in enumerate(one)]
