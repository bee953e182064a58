"""A player's winnings, statistics and sessions, and the list of players."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Final, Literal

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from dashboards import formats
from dashboards.charts import Line, Series, line_chart
from dashboards.visit import Context, TheVisit, Visit
from ingest.model import TOURNAMENT_CHIPS
from integrity.own_luck import own_luck
from warehouse import stats
from warehouse.connections import into_file
from warehouse.database import Connection
from warehouse.filters import PLAYERS, STATS, Filters
from warehouse.filters.values import rate_words
from warehouse.notes import on_players
from warehouse.queries.browsing import find_player
from warehouse.queries.errors import NotFound
from warehouse.queries.findings import Queued, list_findings
from warehouse.queries.opponents import list_opponents
from warehouse.queries.overview import choices
from warehouse.queries.paging import Paging
from warehouse.queries.set_aside import missing_from_totals
from warehouse.queries.statistics import list_sessions
from warehouse.stats import style
from warehouse.stats.results import Player, Session, Winnings

SHOWN: Final = 10  # sessions, pots and findings on the player's own page

_LINES: Final[dict[Literal["net", "all_in_net", "showdown", "non_showdown"], Series]] = {
    "net": Series("Total", "total"),
    "all_in_net": Series("All-in adjusted", "adjusted"),
    "showdown": Series("At showdown", "shown"),
    "non_showdown": Series("Without showdown", "unshown"),
}

Choices = dict[str, list[str]]

router = APIRouter()


@router.get("/players")
def players_page(visit: TheVisit) -> Response:
    with visit.read() as connection:

        def found(wanted: Filters) -> Context:
            page = list_opponents(connection, visit.scope, wanted, visit.paging(Paging))
            names = [(row["site"], row["player"]) for row in page.items]
            notes = on_players(connection, visit.viewer.author, names)
            rates = {key: rate_words(key) for key in style.SHOWN}
            return {"page": page, "notes": notes, "style_rates": rates}

        offered = choices(connection, visit.scope)
        return visit.filtered("players.html", PLAYERS, found, choices=offered)


@router.get("/player")
def player_page(visit: TheVisit) -> Response:
    with visit.read() as connection:
        who = whose_page(visit, connection)
        if who is None:
            return RedirectResponse("/players", 303)
        own = own_choices(connection, who)
        results = partial(_results, visit, connection, own)
        return visit.filtered("player/player.html", STATS, results, who=who, choices=own)


@router.get("/sessions")
def sessions_page(visit: TheVisit) -> Response:
    with visit.read() as connection:
        who = whose_page(visit, connection)
        if who is None:
            return RedirectResponse("/players", 303)
        own = own_choices(connection, who)
        wanted = in_one_currency(visit, connection, own, visit.wanted(STATS))
        page = list_sessions(connection, visit.scope, wanted, visit.paging(Paging))
        context = _sessions(page.items, wanted.currency) | {"choices": own}
        context["left_out"] = missing_from_totals(connection, wanted)
    return visit.page("player/sessions.html", who=who, next=page.next, **context)


def whose_page(visit: Visit, connection: Connection) -> Player | None:
    """From here on, every link from the page names him."""
    name = visit.given.get("player")
    who = find_player(connection, visit.scope, visit.given.get("site"), name)
    if who is not None:
        visit.given |= {"site": who["site"], "player": who["player"]}
    elif name is not None:
        raise NotFound("There is no such player. Names are matched exactly, capitals included.")
    return who


def own_choices(connection: Connection, who: Player) -> Choices:
    return stats.choices(connection, Filters(site=who["site"], player=who["player"]))


def in_one_currency(visit: Visit, connection: Connection, own: Choices, wanted: Filters) -> Filters:
    """Unless one is asked for, the commonest that is not a tournament's."""
    wanted = visit.scope.statistics(wanted)
    if wanted.currency is None:
        narrowed = wanted != Filters(site=wanted.site, player=wanted.player)
        played = (stats.choices(connection, wanted) if narrowed else own)["currency"]
        currency = min(played, key=lambda name: name == TOURNAMENT_CHIPS, default=None)
        wanted = replace(wanted, currency=currency)
    return wanted


def _results(visit: Visit, connection: Connection, own: Choices, wanted: Filters) -> Context:
    wanted = in_one_currency(visit, connection, own, wanted)
    touching = replace(wanted, player=None, touching=wanted.player)
    # Each query is too small for DuckDB to spread over cores, so two go side by side.
    with into_file(connection.cursor()) as second, ThreadPoolExecutor(1) as beside:
        pots = beside.submit(stats.biggest_pots, second, wanted, SHOWN)
        findings = beside.submit(list_findings, second, visit.scope, touching, Queued(limit=SHOWN))
        left_out = beside.submit(missing_from_totals, second, wanted)
        luck = beside.submit(own_luck, second, wanted)
        series = stats.winnings(connection, wanted)
        games = sorted(stats.player_stats(connection, wanted), key=lambda game: -game["hands"])
        sessions = stats.list_sessions(connection, wanted, limit=SHOWN + 1, newest_first=True)
    return _sessions(sessions[:SHOWN], wanted.currency) | {
        "more_sessions": len(sessions) > SHOWN,
        "games": games,
        "total": series[0]["points"][-1] if series else None,
        "graph": _graph(series[0]) if series else None,
        "rake": sum(Decimal(game.get("rake_share", 0)) for game in games),
        "all_in_hands": sum(game.get("all_in_hands", 0) for game in games),
        "left_out": left_out.result(),
        "luck": luck.result(),
        "pots": pots.result(),
        "findings": findings.result(),
    }


def _sessions(sessions: list[Session], currency: str | None) -> Context:
    return {
        "sessions": sessions,
        "currency": currency,
        "for_money": currency != TOURNAMENT_CHIPS,
    }


def _graph(winnings: Winnings) -> Markup:
    points, currency = winnings["points"], winnings["currency"]
    lines = [
        Line(
            series,
            [float(point[key]) for point in points],
            [formats.money(formats.rounded(point[key]), currency, sign=True) for point in points],
        )
        for key, series in _LINES.items()
    ]
    captions = [f"Hand {point['hands']:,} · {formats.when(point['at'])}" for point in points]
    title = f"Winnings over {formats.plural(points[-1]['hands'], 'hand')}: {lines[0].texts[-1]}"
    return line_chart(title, [point["hands"] for point in points], captions, lines)
