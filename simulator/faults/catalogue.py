"""Every fault that can be planted at a table, given its game, rulebook and format."""

from audit.settings import Settings
from poker.games import DRAW, ULTIMATE
from simulator.faults import (
    bets,
    cards,
    draws,
    house,
    money,
    posts,
    procedure,
    records,
    seats,
    turns,
    ultimate,
)
from simulator.faults.fault import Fault
from simulator.plan import TablePlan


def faults_at(plan: TablePlan, settings: Settings) -> list[Fault]:
    found = seats.faults(plan, settings) + cards.faults(plan) + records.faults(plan)
    found += house.faults(plan, settings) + procedure.faults(plan, settings)
    if plan.game.family == ULTIMATE:
        return found + ultimate.faults()
    found += posts.faults(plan) + turns.faults(plan, settings)
    found += bets.faults(plan, settings) + money.faults(plan, settings)
    if plan.game.family == DRAW:
        found += draws.faults(plan, settings)
    return [fault for fault in found if fault.in_text or not plan.as_text]
