"""From a site's sums to suspicions, and to what each test could have seen."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import isinf, sqrt
from typing import Any, Final

import polars as pl

from integrity import evidence
from integrity.catalogue import CHECKS
from integrity.check import Check, Clue, Sums
from integrity.results import State
from integrity.sums import Tables, added
from poker.games import GAMES, ULTIMATE

EVERY_GAME: Final = ""

_FIELD: Final = 200  # points kept for a picture
_HEDGING: Final = 2.5  # the evidence that it costs not to know the size of the effect
_NINE_IN_TEN: Final = 1.28  # standard errors
_TOGETHER: Final = 0.7  # of a test's false alarms, for a site's games together; the rest for each


@dataclass(frozen=True)
class Suspicion:
    check: Check
    clue: Clue  # with its rows cut down to a sample
    game: str  # or EVERY_GAME
    games: tuple[str, ...]  # those in which the clue points this way
    row: dict[str, Any]
    needed: float

    @property
    def evidence(self) -> float:
        return float(self.row["evidence"])

    @property
    def players(self) -> list[str]:
        return [self.row[who] for who in ("player", "other") if self.row.get(who)]


@dataclass(frozen=True)
class Weighed:
    suspicions: list[Suspicion]
    states: dict[str, tuple[State, str]]  # by game, as they are if no suspicion becomes a lead


def weigh(check: Check, tables: Tables, games: list[str]) -> Weighed:
    """`tables` are one site's."""
    states: dict[str, tuple[State, str]] = {}
    clues: dict[str, list[Clue]] = {}
    asked: Counter[tuple[bool, str]] = Counter()
    for game, sums in _by_game(check, tables, games):
        clues[game] = []
        for clue in check.weigh(sums):
            asked[game == EVERY_GAME, clue.name] += len(clue.rows)
            # The first clue is kept whole. Of the rest, only what a lead or its picture may need.
            clues[game].append(_cut(clue) if clues[game] else clue)

    def needed(game: str, place: int) -> float:
        together = game == EVERY_GAME or (check.pooled and len(clues) == 1)
        share = _TOGETHER if together else 1 - _TOGETHER * check.pooled
        share *= check.subjects.alarms / sum(c.subjects == check.subjects for c in CHECKS.values())
        share /= (place + 1) * sum(1 / (at + 1) for at in range(len(clues[game])))
        questions = asked[game == EVERY_GAME, clues[game][place].name]
        return evidence.needed(share, questions, check.subjects.usual)

    for game in games:
        if game in clues:
            states[game] = _state(check, clues[game][0], needed(game, 0))
        elif GAMES[game].family in check.families:
            states[game] = _unasked(check)
        elif GAMES[game].family == ULTIMATE:
            states[game] = ("not-possible", "its players do not play against each other")
        else:
            states[game] = ("not-possible", "the house holds no cards in this game")
    suspicions = [
        Suspicion(check, _cut(clue), game, _games(clues, game, clue, row), row, needed(game, at))
        for game, found in clues.items()
        for at, clue in enumerate(found)
        for row in clue.rows.filter(pl.col("evidence") >= needed(game, at)).iter_rows(named=True)
    ]
    return Weighed(suspicions, states)


def _by_game(check: Check, tables: Tables, games: list[str]) -> Iterator[tuple[str, Sums]]:
    first = check.tallies[0].name
    present = set(tables[first]["game"].unique()) if first in tables else set()
    games = [game for game in games if game in present and GAMES[game].family in check.families]
    for game in games:
        own = {name: rows.filter(game=game).drop("site", "game") for name, rows in tables.items()}
        yield game, {name: rows for name, rows in own.items() if len(rows)}
    if check.pooled and len(games) > 1:
        yield EVERY_GAME, {
            name: added(rows.drop("game")).drop("site") for name, rows in tables.items()
        }  # fmt: skip


def _cut(clue: Clue) -> Clue:
    if len(clue.rows) <= _FIELD:
        return clue
    hands = pl.col("hands")  # a million pairs are too many to sort by name
    rows = clue.rows.filter((hands >= hands.top_k(_FIELD).min()) | (pl.col("evidence") > 1))
    rows = rows.sort("hands", pl.selectors.string(), descending=True)
    return replace(
        clue, rows=rows.filter((pl.int_range(pl.len()) < _FIELD) | (rows["evidence"] > 1))
    )


def _games(
    clues: dict[str, list[Clue]], game: str, clue: Clue, row: dict[str, Any]
) -> tuple[str, ...]:
    if game != EVERY_GAME:
        return (game,)
    who = [pl.col(name) == row[name] for name in ("player", "other") if name in row]
    games = [name for name in clues if name != EVERY_GAME]
    pointing = [
        name
        for name in games
        for one in clues[name]
        if one.name == clue.name and len(one.rows.filter(pl.col("evidence") > 1, *who))
    ]
    return tuple(pointing or games)


def _unasked(check: Check) -> tuple[State, str]:
    if check.tallies[0].least:
        return "too-little-data", f"no two players have met often enough; it needs {check.needs}"
    return "not-possible", f"it needs {check.needs}"


def _state(check: Check, clue: Clue, needed: float) -> tuple[State, str]:
    errors = clue.rows["error"].sort()
    if len(errors) and isinf(errors[0]):
        return "not-possible", check.uninformed
    sizes = clue.allowed + errors * (sqrt(2 * (needed + _HEDGING)) + _NINE_IN_TEN)
    seen = sizes.filter(sizes <= check.blatant)
    if seen.is_empty():
        missed = check.would_see.format(check.blatant)
        return "too-little-data", f"with so few hands it could miss {missed}"
    words = f"it would have seen {check.would_see.format(seen[len(seen) // 2])}"
    if subjects := check.subjects.noun:
        words += f", for half of the {len(seen):,} {subjects} with enough hands (of {len(sizes):,})"
    return "passed", words
