"""The statistics' counts as SQL: to add them up, and to find the hands behind them."""

from collections import defaultdict
from typing import Final

from audit.facts.moves import ALL_IN_POT
from audit.facts.record import ALL_IN, DEALT_IN, SPOTS
from audit.facts.statistic import Count
from audit.facts.statistics import RATES
from audit.facts.statistics.first_round import VPIP
from audit.facts.statistics.showdown import SHOWDOWN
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


# Void hands count for nothing. A backer who sits out has a result, but is dealt no hand.
COUNTED: Final = f"played AND (taken & {DEALT_IN} <> 0 OR net <> 0)"
SHOWED_DOWN: Final = f"{of_seat(SHOWDOWN.did)} > 0"
# He chose to put chips in, or was still there after round one.
CONTESTED: Final = f"{of_seat(VPIP.did + SHOWDOWN.could)} > 0"


def _by_game(key: str, did: bool) -> dict[str, list[str]]:
    """The same street is not the same round in every game."""
    games = defaultdict(list)
    for game, rates in RATES.items():
        if rate := rates.get(key):
            games[of_seat(rate.did if did else rate.could)].append(game)
    return games


def seats_behind(key: str, *, did: bool) -> Sql:
    """The seats in a rate's count, or else those in its opportunities."""
    games = _by_game(key, did)
    tests = [bind(f"list_contains(?, game) AND {sql} > 0", some) for sql, some in games.items()]
    return bind("played AND (?)", joined(" OR ", tests))


def times_in_seat(key: str, *, did: bool) -> Sql:
    """What one of those seats adds to the count, or to the opportunities."""
    games = _by_game(key, did)
    cases = [bind(f"WHEN list_contains(?, game) THEN {sql}", some) for sql, some in games.items()]
    return bind("CASE ? ELSE 0 END", joined(" ", cases))


def seats_counted(counted: bool) -> Sql:
    return bind(COUNTED if counted else f"NOT ({COUNTED})")


def seats_at_showdown(reached: bool) -> Sql:
    return bind(f"({SHOWED_DOWN}) = ?", reached)


def seats_all_in(answer: str) -> Sql:
    if answer == "adjusted":
        return bind(f"taken & {ALL_IN} <> 0")
    return bind(f"(moves & {ALL_IN_POT} <> 0) = ?", answer == "yes")


def seats_against(opponent: str) -> Sql:
    his = f"SELECT hand_key FROM seat_facts WHERE player = ? AND {CONTESTED}"
    return bind(f"{CONTESTED} AND player <> ? AND hand_key IN ({his})", opponent, opponent)
