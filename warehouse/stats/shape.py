"""From a row of sums to the statistics that its game has."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import sqrt
from typing import Any, Final, cast

from audit.facts import statistic
from audit.facts.record import BILLION, NO_DOOR, NO_POSITION, NO_UNIT, POSITIONS, SPOTS, UNITS
from audit.facts.statistics import STATISTICS
from ingest.cards import RANKS
from ingest.money import money_text
from poker.games import GAMES, STUD, ULTIMATE, Game
from warehouse.stats.results import PlayerStats, Rate, Results, Spot, WinRate
from warehouse.stats.sums import KEY, Sums

FEWEST_FOR_INTERVAL: Final = 30
_Z_95: Final = 1.96

# What the simple strategy wins on each bet, per ante.
EXPECTED: Final = {
    "ante": Fraction("-0.162"),
    "blind": Fraction("-0.312"),
    "play": Fraction("0.450"),
}


def shaped(sums: Sums) -> PlayerStats:
    game = GAMES[sums["game"]]
    stats: dict[str, Any] = {name: sums[name] for name in KEY}
    stats |= results_of(sums["parts"])
    if game.family == ULTIMATE:
        stats |= _rates([sums], game) | {"bets": _bets(sums)}
    else:
        stats |= _pot_game(sums, game)
    return cast(PlayerStats, stats | {"is_person": sums["is_person"]})


def win_rate(hands: int, total: float, squares: float) -> WinRate:
    """From the sum, and the sum of squares, of each hand's net in its own units."""
    mean = total / hands
    rate = WinRate(hands=hands, per_100=_per_100(mean), low=None, high=None)
    if hands >= FEWEST_FOR_INTERVAL:
        variance = max(squares - total * mean, 0) / (hands - 1)
        margin = _Z_95 * sqrt(variance / hands)
        rate["low"], rate["high"] = _per_100(mean - margin), _per_100(mean + margin)
    return rate


def _per_100(mean: float) -> float:
    return round(100 * mean, 4) + 0.0  # adding zero turns -0.0 into 0.0


def results_of(parts: Sequence[Sums]) -> Results:
    return {
        "hands": _total(parts, "hands"),
        "net": money_text(_total(parts, "net")),
        "win_rate": {
            UNITS[kind]: win_rate(*(_total(some, name) for name in ("hands", "units", "squares")))
            for kind, some in _grouped(parts, "unit_kind", NO_UNIT)
        },
    }


def _pot_game(sums: Sums, game: Game) -> dict[str, Any]:
    stats: dict[str, Any] = {
        "rake_share": money_text(sums["rake_share"]),
        "all_in_net": money_text(sums["all_in_net"]),
        "all_in_hands": sums["all_in_hands"],
    }
    if game.family == STUD:
        by, doors = statistic.BY_DOOR_CARD, _grouped(sums["parts"], "door", NO_DOOR)
        parts = {RANKS[rank]: some for rank, some in reversed(doors)}
    else:
        by, positions = statistic.BY_POSITION, _grouped(sums["parts"], "position", NO_POSITION)
        parts = {POSITIONS[place]: some for place, some in positions}
    again = {name: {**results_of(some), **_rates(some, game, by)} for name, some in parts.items()}
    return stats | _rates([sums], game) | {by: again}


def _bets(sums: Sums) -> dict[str, Spot]:
    expected = {spot: share * sums["ante_staked"] for spot, share in EXPECTED.items()}
    expected["trips"] = Fraction(sums["trips_expected"], BILLION)
    return {
        spot: Spot(
            staked=money_text(sums[f"{spot}_staked"]),
            net=money_text(sums[f"{spot}_net"]),
            expected=money_text(round(expected[spot])),
        )
        for spot in SPOTS
    }


def _rates(rows: Sequence[Sums], game: Game, by: str = "") -> dict[str, Any]:
    """The game's rates, or those that it gives again `by` position or door card."""
    rates: dict[str, Any] = {}
    for (*outer, last), rate in _declared(game, by):
        count = sum([row[one.name] for row in rows for one in rate.did])
        if count or not rate.rare:
            place = rates
            for name in outer:
                place = place.setdefault(name, {})
            chances = sum([row[one.name] for row in rows for one in rate.could])
            place[last] = Rate(count=count, opportunities=chances)
    return rates


@cache
def _declared(game: Game, by: str) -> list[tuple[list[str], statistic.Rate]]:
    wanted = [one for one in STATISTICS if not by or by in one.by]
    return [(key.split("."), rate) for one in wanted for key, rate in one.rates(game).items()]


def _total(rows: Sequence[Sums], name: str) -> Any:
    return sum([row[name] for row in rows])


def _grouped(parts: Sequence[Sums], column: str, absent: int) -> list[tuple[int, list[Sums]]]:
    groups = defaultdict(list)
    for part in parts:
        if part[column] != absent:
            groups[part[column]].append(part)
    return sorted(groups.items())
