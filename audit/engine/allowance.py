"""What a rulebook's schedule lets the house take from a finished hand's pot."""

from typing import NamedTuple

from audit.engine.pot_table import PotTable
from audit.schedules import DOWN, UP, RakeSchedule
from ingest.money import CENT, money_text


class Allowance(NamedTuple):
    least: int  # below `most` only where the schedule does not say how to round
    most: int
    why: str


def allowance(table: PotTable, schedules: list[RakeSchedule], pot: int) -> Allowance | None:
    """By the rake schedules or by the fee schedules. None if none of them covers the hand."""
    for schedule in schedules:
        if schedule.scope.covers(table.hand):
            return _by_schedule(table, schedule, pot)
    return None


def _by_schedule(table: PotTable, schedule: RakeSchedule, pot: int) -> Allowance:
    chip = table.hand.stakes.chip or CENT
    if table.due.name in schedule.free_streets:
        return Allowance(0, 0, "the hand ended before any rake is due")
    if pot < schedule.min_pot:
        return Allowance(0, 0, f"the pot is under {money_text(schedule.min_pot)}")
    least = schedule.share(pot, chip, schedule.rounding or DOWN)
    most = schedule.share(pot, chip, schedule.rounding or UP)
    players = sum([player.dealt_in for player in table.players])
    cap = schedule.cap(players)
    if cap is not None and cap <= most:
        return Allowance(min(least, cap // chip * chip), cap, f"the cap with {players} players")
    return Allowance(least, most, f"{money_text(schedule.percent)}% of a pot of {money_text(pot)}")
