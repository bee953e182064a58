"""Where a player's money goes."""

from dataclasses import replace
from functools import cached_property, partial
from math import ceil, sqrt
from typing import Final

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from dashboards.subject import Subject, subject_of
from dashboards.visit import Context, TheVisit, Visit
from poker.games import GAMES
from warehouse import starting
from warehouse.database import Connection
from warehouse.filters import HANDS, Filters
from warehouse.queries.leaks import find_leaks
from warehouse.queries.opponents import results_against
from warehouse.queries.totals import totals
from warehouse.stats.results import Group, moment_text
from warehouse.stats.survey import survey

SHADES: Final = 4

router = APIRouter()


class Starts:
    """One game's starting hands."""

    def __init__(self, game: str, found: list[Group]) -> None:
        self.game = game
        self.is_grid = starting.has_grid(GAMES[game])
        self.names = starting.names_in(game)
        self.groups = {g["filters"]["starting"]: g for g in found if g["filters"]["game"] == game}

    def in_order(self) -> list[Group]:
        return [self.groups[name] for name in self.names if name in self.groups]

    @cached_property
    def _widest(self) -> float:
        return max(abs(float(group["net"])) for group in self.groups.values()) or 1

    def heat(self, group: Group) -> int:
        """By the square root, so that aces do not wash out the rest."""
        return ceil(SHADES * sqrt(abs(float(group["net"])) / self._widest))


@router.get("/leaks")
def leaks_page(visit: TheVisit) -> Response:
    with visit.read() as connection:
        who = subject_of(visit, connection)
        if who is None:
            return RedirectResponse("/players", 303)
        results = partial(_results, visit, connection, who)
        return visit.filtered("leaks/leaks.html", HANDS, results, who=who, choices=who.choices)


def _results(visit: Visit, connection: Connection, who: Subject, wanted: Filters) -> Context:
    wanted = replace(who.in_one_currency(connection, visit.scope.statistics(wanted)), counted=True)
    since = None if wanted.since else survey(connection, wanted).start_of_latest()
    if since:
        wanted, visit.given["from"] = replace(wanted, since=since), moment_text(since)
    leaks = find_leaks(connection, visit.scope, wanted)
    found = leaks["starting_hands"]
    starts = [Starts(game, found) for game in who.choices["game"]]
    return {
        "currency": wanted.currency,
        "is_cut": since is not None,
        "totals": totals(connection, visit.scope, wanted),
        "whole_list": visit.hands(currency=wanted.currency),
        "leaks": leaks,
        "opponents": results_against(connection, visit.scope, wanted),
        "starts": [start for start in starts if start.groups],
    }
