"""Finding a hand."""

from dataclasses import replace
from typing import Annotated, Final
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, Cookie, Response

from dashboards.rendering import link
from dashboards.visit import Context, TheVisit, Visit
from poker.games import FLOP, GAMES
from warehouse.database import Connection
from warehouse.filters import HANDS, Filters, read_filters
from warehouse.notes import on_hands
from warehouse.queries.browsing import recent_sessions
from warehouse.queries.hands import list_hands, neighbours
from warehouse.queries.overview import choices, has_hands
from warehouse.queries.paging import Ordered
from warehouse.queries.runs import list_set_aside
from warehouse.queries.sorting import Sorted
from warehouse.queries.totals import Totals, count_hands, totals

MOST_ADDED_UP: Final = 1_000_000  # hands, unless a player is named
# In any other, the cards that a hand ends with tell how it went.
_FLOP_GAMES: Final = {name for name, game in GAMES.items() if game.family == FLOP}

Switch = Annotated[str, Cookie()]  # set by site.js, so that it lasts from page to page

router = APIRouter()


@router.get("/hands")
def hands_page(visit: TheVisit, hide_result: Switch = "") -> Response:
    with visit.read() as connection:

        def found(wanted: Filters) -> Context:
            paging = visit.paging(Sorted)
            wanted = _heros_first(wanted)
            page = list_hands(connection, visit.scope, wanted, paging)
            listed = [(hand.site, hand.hand_id) for hand in page.items]
            context: Context = {
                "page": page,
                "hide_result": hide_result,
                "flop_games": _FLOP_GAMES,
                "notes": on_hands(connection, visit.viewer.author, listed),
                "totals": _totals(visit, connection, wanted) if listed else None,
                "query": urlencode({**visit.filters(), **paging.in_query()}),
            }
            if wanted.hand_id is None and paging.cursor is None:
                context["sessions"] = recent_sessions(connection, visit.scope, wanted)
            if wanted.hand_id is not None and visit.is_auditor:
                by_id = Filters(hand_id=wanted.hand_id, resolved=False)
                context["aside"] = list_set_aside(connection, visit.scope, by_id, Ordered())
            if not page.items and visit.is_auditor:
                context["only_set_aside"] = has_hands(connection)
            return context

        return visit.filtered("hands.html", HANDS, found, choices=choices(connection, visit.scope))


def beside(
    visit: Visit, connection: Connection, query: str, hand_key: int
) -> tuple[str | None, str | None]:
    """The addresses of the hands before and after this one, in the list at `/hands?query`."""
    given = dict(parse_qsl(query))
    wanted = _heros_first(visit.viewer.allowed(read_filters(HANDS, given)))
    before, after = (
        link("/hand", site=hand.site, id=hand.hand_id, list=query) if hand else None
        for hand in neighbours(connection, visit.scope, wanted, Sorted.read(given), hand_key)
    )
    return before, after


def _totals(visit: Visit, connection: Connection, wanted: Filters) -> Totals | None:
    if not (wanted.player or wanted.person or visit.scope.restricted):
        period = Filters(site=wanted.site, since=wanted.since, until=wanted.until)
        if count_hands(connection, visit.scope, period) > MOST_ADDED_UP:
            return None
    return totals(connection, visit.scope, wanted)


def _heros_first(wanted: Filters) -> Filters:
    return replace(wanted, whose=wanted.whose or "hero")
