"""Where a player's money goes, in any hands that a list can find."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final

from typing_extensions import TypedDict

from audit.facts.record import DEALT_IN, POSITIONS
from audit.facts.statistic import Count, Rate
from audit.facts.statistics import RATES, STATISTICS
from poker.games import STUD_GAMES
from warehouse import moves, starting
from warehouse.database import Connection
from warehouse.filters import Filters
from warehouse.filters.values import rate_words
from warehouse.queries.scope import Scope
from warehouse.queries.search import Search
from warehouse.remembered import remembered
from warehouse.sql import bind
from warehouse.stats.results import Group
from warehouse.stats.shape import results_of
from warehouse.stats.summaries import RESULTS
from warehouse.stats.sums import Sums

_MEANINGS: Final = {one.key: one.meaning for one in STATISTICS}
_FLAGS: Final = {one.key for one in STATISTICS if one.is_flag}
_HABITS: Final = {"limp", "three_bet", "four_bet", "fold_to_three_bet", "fold_to_continuation"}


def _rates(game: str, kinds: set[str]) -> dict[str, Rate]:
    return {key: rate for key, rate in RATES[game].items() if key.partition(".")[0] in kinds}


def _masks() -> dict[str, int]:
    """By packed column, the bits that count a hand, its flags and its habits."""
    masks: dict[str, int] = defaultdict(int, taken=DEALT_IN)
    for game in RATES:
        for rate in _rates(game, _FLAGS | _HABITS).values():
            for count in rate.did + rate.could:
                masks[count.column] |= count.top << count.shift
    return masks


_MASKED: Final = ", ".join(f"{column} & {mask} AS {column}" for column, mask in _masks().items())
_PLAYS: Final = ", ".join(_masks())
# One scan for every table. A row has nulls in the columns of the other tables.
_SUMS: Final = f"""
SELECT currency, game, unit_kind, spot, entry, position, starting, {_PLAYS}, {RESULTS}
FROM (
    SELECT * REPLACE ({_MASKED}), {moves.LAST} AS spot, {moves.LAST_IN_FIRST_ROUND} AS entry
    FROM ?
)
GROUP BY currency, game, unit_kind, GROUPING SETS (spot, (entry, position), starting, ({_PLAYS}))
"""

# A row of sums, with the label and the filters of a group that it belongs to.
Placed = tuple[Sums, str, dict[str, str]]


class Flagged(Group):
    meaning: str
    opportunities: int  # the hands in which it could have happened


class Leaks(TypedDict):
    """Each list is by currency, and then the costliest first."""

    spots: list[Group]  # each hand once, by his last choice
    entries: list[Group]  # the hands that he played, by position and his last choice in round one
    starting_hands: list[Group]
    habits: list[Flagged]  # limps, three-bets, four-bets, and folds to re-raises and continuations
    flags: list[Flagged]


def find_leaks(connection: Connection, scope: Scope, wanted: Filters) -> Leaks:
    rows = remembered(connection, *bind(_SUMS, Search(scope, wanted).counted(connection)))
    return Leaks(
        spots=grouped(_spots(rows)),
        entries=grouped(_entries(rows)),
        starting_hands=grouped(_starting_hands(rows)),
        habits=[] if wanted.did else _plays(rows, _HABITS),  # no list takes two values of `did`
        flags=[] if wanted.did else _plays(rows, _FLAGS),
    )


def grouped(placed: Iterable[Placed]) -> list[Group]:
    parts = defaultdict(list)
    for row, label, filters in placed:
        parts[row["currency"], label, tuple(filters.items())].append(row)
    ranked = sorted(parts, key=lambda key: (key[0], sum(row["net"] for row in parts[key]), key))
    return [
        Group(
            label=label,
            currency=currency,
            filters={**dict(filters), "currency": currency},
            **results_of(parts[currency, label, filters]),
        )
        for currency, label, filters in ranked
    ]


def _spots(rows: list[Sums]) -> Iterator[Placed]:
    for row in rows:
        if spot := moves.spots_of(row["game"]).get(row["spot"]):
            yield row, moves.words(spot), {"spot": spot}


def _entries(rows: list[Sums]) -> Iterator[Placed]:
    """A game with a button may have a seat with no position, which no list could find."""
    for row in rows:
        if row["entry"] and (entry := moves.spots_of(row["game"]).get(row["entry"])):
            if position := POSITIONS[row["position"]]:
                did = moves.words(entry).partition(": ")[2]
                label = f"{position.replace('_', ' ').capitalize()}: {did}"
                label += " (draw games)" * entry.startswith("predraw")
                yield row, label, {"entry": entry, "position": position}
            elif row["game"] in STUD_GAMES:
                yield row, moves.words(entry), {"entry": entry}


def _starting_hands(rows: list[Sums]) -> Iterator[Placed]:
    for row in rows:
        if row["starting"] and (name := starting.classes_in(row["game"]).get(row["starting"])):
            yield row, starting.words(name), {"game": row["game"], "starting": name}


def _plays(rows: list[Sums], kinds: set[str]) -> list[Flagged]:
    def has(row: Sums, counts: list[Count]) -> bool:
        return any(row[count.column] >> count.shift & count.top for count in counts)

    placed: list[Placed] = []
    chances: dict[tuple[str, str], int] = defaultdict(int)
    for row in rows:
        for key, rate in _rates(row["game"], kinds).items() if row["tallies"] is not None else ():
            chances[row["currency"], key] += row["hands"] * has(row, rate.could)
            if has(row, rate.did):
                placed.append((row, rate_words(key), {"did": key}))
    return [
        Flagged(
            **group,
            meaning=_MEANINGS[key.partition(".")[0]],
            opportunities=chances[group["currency"], key],
        )
        for group in grouped(placed)
        for key in [group["filters"]["did"]]
    ]
