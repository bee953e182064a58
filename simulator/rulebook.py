"""The rulebook that goes with a simulation: its rake, its fees, and the limits of its house."""

import json
from typing import Final

from audit.schedules import figures
from ingest.money import UNIT, money_text
from poker.games import ULTIMATE
from simulator.plan import TablePlan

RAKE_PERCENT: Final = 5
RAKE_CAP: Final = 3 * UNIT
RAKED_FROM: Final = ["flop", "fourth", "draw"]
FEE_CAP: Final = UNIT
RATHOLING_MINUTES: Final = 30
MOST_TRIPS: Final = 30  # times the least Ante


def rulebook_text(plans: list[TablePlan]) -> str:
    first = plans[0]
    heading = f"""\
# The limits of simulated tables. Every other rule comes from the rulebook extended.
name = "simulated"
extends = "{first.rulebook}"
sites = ["{first.site}"]
"""
    rake = f"""
[[rake]]
percent = {RAKE_PERCENT}
rounding = "down"
cap = {money_text(RAKE_CAP)}
no_rake_before = {json.dumps(RAKED_FROM)}
"""
    if first.as_text:
        return heading + rake
    settings = f"ratholing_minutes = {RATHOLING_MINUTES}\nreport_low_rake = true\n"
    fees = f"\n[[fees]]\ncap = {money_text(FEE_CAP)}\n"
    return "".join([heading, settings, rake, fees, *dict.fromkeys(map(_approved, plans))])


def _approved(plan: TablePlan) -> str:
    low, high = figures(plan.limit, plan.stakes)
    lines = ["[[tables]]", f'games = "{plan.game.name}"']
    if high:
        lines.append(f'stakes = "{money_text(low)}/{money_text(high)}"')
    if plan.stakes.ante:
        lines.append(f"ante = {money_text(plan.stakes.ante)}")
    if plan.has_kills():
        lines.append('kill = ["half", "full"]')
    if plan.game.family == ULTIMATE:
        lines.append(f"max_trips = {money_text(MOST_TRIPS * low)}")
    return "\n".join(["", *lines, ""])
