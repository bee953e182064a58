"""Finding a hand."""

from dataclasses import replace

from fastapi import APIRouter, Response

from dashboards.visit import Context, TheVisit
from warehouse.filters import HANDS, Filters
from warehouse.queries.browsing import recent_sessions
from warehouse.queries.hands import list_hands
from warehouse.queries.overview import choices, has_hands
from warehouse.queries.paging import Ordered
from warehouse.queries.runs import list_set_aside

router = APIRouter()


@router.get("/hands")
def hands_page(visit: TheVisit) -> Response:
    with visit.read() as connection:

        def found(wanted: Filters) -> Context:
            paging = visit.paging(Ordered)
            wanted = replace(wanted, whose=wanted.whose or "hero")
            context: Context = {"page": list_hands(connection, visit.scope, wanted, paging)}
            if wanted.hand_id is None and paging.cursor is None:
                context["sessions"] = recent_sessions(connection, visit.scope, wanted)
            if wanted.hand_id is not None and visit.is_auditor:
                by_id = Filters(hand_id=wanted.hand_id, resolved=False)
                context["aside"] = list_set_aside(connection, visit.scope, by_id, Ordered())
            if not context["page"].items and visit.is_auditor:
                context["only_set_aside"] = has_hands(connection)
            return context

        return visit.filtered("hands.html", HANDS, found, choices=choices(connection, visit.scope))
