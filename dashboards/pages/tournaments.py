"""Tournament results: profit, return and cashes, in one currency at a time."""

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Response
from markupsafe import Markup

from dashboards import formats
from dashboards.charts import Line, Series, line_chart
from dashboards.visit import Context, TheVisit, Visit
from warehouse import tournaments
from warehouse.database import Connection
from warehouse.filters import TOURNAMENTS, Filters
from warehouse.tournaments import UNSTATED, Showing, Totals

router = APIRouter()


@router.get("/tournaments")
def tournaments_page(visit: TheVisit) -> Response:
    with visit.read() as connection:
        choices = {"site": tournaments.sites(connection, visit.scope), "currency": []}
        results = partial(_results, visit, connection)
        return visit.filtered("player/tournaments.html", TOURNAMENTS, results, choices=choices)


def _results(visit: Visit, connection: Connection, wanted: Filters) -> Context:
    """With several currencies and none chosen, each has a row of totals in place of the graph."""
    every = tournaments.totals(connection, visit.scope, replace(wanted, currency=None))
    chosen = [one for one in every if wanted.currency in (None, one.currency or UNSTATED)]
    only = chosen[0] if len(chosen) == 1 else None
    return {
        "every": every,
        "only": only,
        "graph": _graph(only) if only and only.points[1:] else None,
        "page": tournaments.list_tournaments(
            connection, visit.scope, wanted, visit.paging(Showing)
        ),
    }


def _graph(totals: Totals) -> Markup:
    counts, moments, balances = zip(*totals.points, strict=True)
    texts = [formats.money(balance, totals.currency or "", sign=True) for balance in balances]
    line = Line(Series("Profit", "total"), [float(balance) for balance in balances], texts)
    captions = [f"No. {n:,} · {formats.when(at)}" for n, at in zip(counts, moments, strict=True)]
    title = f"Profit over {formats.plural(totals.counted, 'tournament')}: {texts[-1]}"
    return line_chart(title, counts, captions, [line], height=240)
