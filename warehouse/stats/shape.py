"""From a row of sums to the statistics that its game has."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from typing import Any, Final, cast

from audit.facts.record import BILLION, NO_DOOR, NO_POSITION, NO_UNIT, POSITIONS, SPOTS, UNITS
from ingest.cards import RANKS
from ingest.money import money_text
from poker.games import DRAW, GAMES, STUD, ULTIMATE, Game
from warehouse.stats.results import Part, PlayerStats, Rate, Spot, WinRate
from warehouse.stats.summaries import MOST_CARDS_DRAWN
from warehouse.stats.sums import KEY, Sums

FEWEST_FOR_INTERVAL: Final = 30
_Z_95: Final = 1.96

# What the simple strategy wins on each bet, per ante.
_EXPECTED: Final = {
    "ante": Fraction("-0.162"),
    "blind": Fraction("-0.312"),
    "play": Fraction("0.450"),
}

_FIRST_ROUND: Final = ("vpip", "pfr", "three_bet")
_STEALS: Final = ("steal", "steal_defence")
_AGGRESSION: Final = ("aggression_factor", "aggression_frequency", "check_raise")
_SHOWDOWNS: Final = ("went_to_showdown", "won_at_showdown")
_SPLITS: Final = ("scoop", "high_only", "low_only")
_BY_DOOR: Final = ("vpip", "bring_in", "complete", *_STEALS)
_MOST_DRAWN_BLIND: Final = 3


def shaped(sums: Sums) -> PlayerStats:
    game = GAMES[sums["game"]]
    stats: dict[str, Any] = {name: sums[name] for name in KEY}
    stats |= _results(sums["parts"])
    stats |= _ultimate(sums) if game.family == ULTIMATE else _pot_game(sums, game)
    return cast(PlayerStats, stats)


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


def _results(parts: Sequence[Sums]) -> dict[str, Any]:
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
    stats |= _rates([sums], (*_opening_rates(game), *_AGGRESSION))
    stats["continuation"] = _continuation(sums, game)
    stats |= _rates([sums], _SHOWDOWNS + _SPLITS if game.split else _SHOWDOWNS)
    if game.family == DRAW:
        stats["cards_drawn"] = _cards_drawn(sums, game)
    if game.family == STUD:
        doors = reversed(_grouped(sums["parts"], "door", NO_DOOR))
        stats["by_door_card"] = {RANKS[rank]: _part(some, _BY_DOOR) for rank, some in doors}
    else:
        rates = _FIRST_ROUND if game.blind_round else _FIRST_ROUND + _STEALS
        positions = _grouped(sums["parts"], "position", NO_POSITION)
        stats["by_position"] = {POSITIONS[place]: _part(some, rates) for place, some in positions}
    return stats


def _opening_rates(game: Game) -> tuple[str, ...]:
    if game.blind_round:
        return (*_FIRST_ROUND, "blind_open", "blind_join")
    if game.family != STUD:
        return _FIRST_ROUND + _STEALS
    rates = (*_FIRST_ROUND, *_STEALS, "bring_in", "complete")
    return (*rates, "double_bet") if game.open_pair else rates


def _continuation(sums: Sums, game: Game) -> dict[str, Rate]:
    """Triple draw's later rounds all have one name, and so are added up."""
    streets: dict[str, Rate] = {}
    rounds = [street.name for street in game.streets if not street.drawing]
    for number, street in enumerate(rounds[1:]):
        rate = streets.setdefault(street, Rate(count=0, opportunities=0))
        rate["count"] += sums[f"continuation_{number}"]
        rate["opportunities"] += sums[f"continuation_{number}_chances"]
    return streets


def _cards_drawn(sums: Sums, game: Game) -> dict[str, dict[str, Rate]]:
    """Every legal number of cards, and any other that he took."""
    most = _MOST_DRAWN_BLIND if game.blind_round else game.streets[0].down
    draws = {}
    for draw in range(1, sum(street.drawing for street in game.streets) + 1):
        counts = [sums[f"draw_{draw}_{cards}"] for cards in range(MOST_CARDS_DRAWN + 1)]
        draws[str(draw)] = {
            str(cards): Rate(count=count, opportunities=sum(counts))
            for cards, count in enumerate(counts)
            if count or cards <= most
        }
    return draws


def _ultimate(sums: Sums) -> dict[str, Any]:
    expected = {spot: share * sums["ante_staked"] for spot, share in _EXPECTED.items()}
    expected["trips"] = Fraction(sums["trips_expected"], BILLION)
    return {
        "play": {
            street: _rate([sums], f"play_{street}") for street in ("preflop", "flop", "river")
        },
        **_rates([sums], ("fold", "mistakes")),
        "bets": {
            spot: Spot(
                staked=money_text(sums[f"{spot}_staked"]),
                net=money_text(sums[f"{spot}_net"]),
                expected=money_text(round(expected[spot])),
            )
            for spot in SPOTS
        },
    }


def _part(parts: Sequence[Sums], rates: Sequence[str]) -> Part:
    return cast(Part, _results(parts) | _rates(parts, rates))


def _rates(rows: Sequence[Sums], names: Sequence[str]) -> dict[str, Rate]:
    return {name: _rate(rows, name) for name in names}


def _rate(rows: Sequence[Sums], name: str) -> Rate:
    return Rate(count=_total(rows, name), opportunities=_total(rows, f"{name}_chances"))


def _total(rows: Sequence[Sums], name: str) -> Any:
    return sum([row[name] for row in rows])


def _grouped(parts: Sequence[Sums], column: str, absent: int) -> list[tuple[int, list[Sums]]]:
    groups = defaultdict(list)
    for part in parts:
        if part[column] != absent:
            groups[part[column]].append(part)
    return sorted(groups.items())
