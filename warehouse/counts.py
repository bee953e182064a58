"""The statistics' counts as SQL: to add them up, and to find the hands behind them."""

from collections import defaultdict
from typing import Final

from audit.facts.record import ALL_IN, SPOTS
from audit.facts.statistic import Count
from audit.facts.statistics import RATES
from warehouse.sql import Sql, bind, joined

# The columns of `seat_facts` that are added up as they are.
MONEY: Final = (
    "net", "rake_share", "all_in_net",
    *(f"{spot}_{part}" for spot in SPOTS for part in ("staked", "net")),
)  # fmt: skip


def of_seat(counts: list[Count]) -> str:
    """What these counts come to in one row of `seat_facts`."""
    terms = []
    for count in counts:
        bits = f"(({count.column} >> {count.shift}) & {count.top})"
        terms.append(f"({bits} = {count.equals})::INTEGER" if count.equals else bits)
    return f"({' + '.join(terms)})"


# What one seat adds to each sum, by the name of that sum's column.
COUNTS: Final = {"all_in_hands": f"(taken & {ALL_IN} <> 0)::INTEGER"} | {
    count.name: of_seat([count])
    for rates in RATES.values()
    for rate in rates.values()
    for count in rate.did + rate.could
}


def seats_behind(key: str, *, did: bool) -> Sql:
    """The seats in a rate's count, or else those in its opportunities."""
    games = defaultdict(list)  # the same street is not the same round in every game
    for game, rates in RATES.items():
        if rate := rates.get(key):
            games[of_seat(rate.did if did else rate.could)].append(game)
    tests = [bind(f"list_contains(?, game) AND {sql} > 0", some) for sql, some in games.items()]
    return bind("played AND (?)", joined(" OR ", tests))
