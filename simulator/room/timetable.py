"""Who sits at which of a room's tables, by the quarter of an hour.

It follows from the seed alone and never from the play, so each table can be played by itself.
"""

from functools import lru_cache
from heapq import heapify, heapreplace
from math import ceil
from typing import Final

from simulator.chance import Dice
from simulator.person import Person
from simulator.plan import FEWEST_SEATS, Simulation
from simulator.room.cast import Cast, cast_of

PERIOD: Final = 15 * 60  # seconds
PERIODS_IN_HOUR: Final = 4
PERIODS_IN_DAY: Final = 24 * PERIODS_IN_HOUR
DAY_BEGINS: Final = 6  # o'clock; an evening runs on past midnight
WAITING: Final = 2  # no table is opened for so few
MOVES: Final = 0.1  # the chance in each period that someone looks for another table
BREAKS: Final = 0.1  # and that a whole table does

Party = tuple[str, ...]  # one person, or two who sit together
Seating = dict[int, list[Party]]  # by each open table's serial


def seated(simulation: Simulation, serial: int, time: int) -> list[str]:
    periods = (time - simulation.start) // PERIOD - DAY_BEGINS * PERIODS_IN_HOUR
    day, period = divmod(periods, PERIODS_IN_DAY)
    parties = _day(simulation, day)[period].get(serial, []) if day >= 0 else []
    return [name for party in parties for name in party]


@lru_cache(maxsize=64)
def _day(simulation: Simulation, day: int) -> list[Seating]:
    dice = Dice(f"{simulation.seed} day {day}")
    visits = _visits(cast_of(simulation), dice)
    tables = len(simulation.games) * simulation.tables
    seatings: list[Seating] = [{}]
    for period in range(PERIODS_IN_DAY):
        present = [party for party, visit in visits.items() if period in visit]
        seatings.append(_reseat(seatings[-1], present, tables, dice))
    return seatings[1:]


def _visits(cast: Cast, dice: Dice) -> dict[Party, range]:
    visits: dict[Party, range] = {(name,): _visit(who, dice) for name, who in cast.people.items()}
    for (first, second), together in cast.pairs:
        if dice.chance(together):
            del visits[(second.name,)]
            visits[first.name, second.name] = visits.pop((first.name,))
    return visits


def _visit(person: Person, dice: Dice) -> range:
    if not dice.chance(person.attendance):
        return range(0)
    hours = person.hours * (0.7 + 0.6 * dice.roll())
    arrives = min((person.arrives - DAY_BEGINS) % 24 + 3 * (dice.roll() - 0.5), 24 - hours)
    return range(int(arrives * PERIODS_IN_HOUR), int((arrives + hours) * PERIODS_IN_HOUR))


def _reseat(before: Seating, present: list[Party], tables: int, dice: Dice) -> Seating:
    """As many tables are open as those present need, and whoever comes joins the emptiest."""
    wanted = min(ceil((_heads(present) - WAITING) / FEWEST_SEATS), tables)
    if wanted < 1:
        return {}
    here = set(present)
    going_on = [
        (serial, [party for party in parties if party in here and not dice.chance(MOVES)])
        for serial, parties in before.items()
        if not dice.chance(BREAKS)
    ]
    seating = dict(sorted(going_on, key=lambda table: -_heads(table[1]))[:wanted])
    while len(seating) < wanted:
        seating.setdefault(dice.below(tables), [])
    staying = {party for parties in seating.values() for party in parties}
    emptiest = [(_heads(parties), serial) for serial, parties in seating.items()]
    heapify(emptiest)
    for party in dice.shuffled([party for party in present if party not in staying]):
        heads, serial = emptiest[0]
        if heads + len(party) <= FEWEST_SEATS:
            seating[serial].append(party)
            heapreplace(emptiest, (heads + len(party), serial))
    return seating


def _heads(parties: list[Party]) -> int:
    return sum(map(len, parties))
