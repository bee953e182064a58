"""Finding a hand."""

from fastapi import APIRouter, Response

from dashboards.visit import Context, TheVisit
from warehouse.queries.browsing import recent_sessions
from warehouse.queries.filters import HandSearch
from warehouse.queries.hands import list_hands
from warehouse.queries.overview import choices

router = APIRouter()


@router.get("/hands")
def hands_page(visit: TheVisit) -> Response:
    with visit.read() as connection:

        def found() -> Context:
            search = visit.search(HandSearch)
            return {
                "page": list_hands(connection, visit.scope, search),
                "sessions": []
                if search.cursor
                else recent_sessions(connection, visit.scope, search),
            }

        return visit.filtered("hands.html", found, choices=choices(connection, visit.scope))
