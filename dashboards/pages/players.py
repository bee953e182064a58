"""The list of players."""

from fastapi import APIRouter, Response

from dashboards.visit import Context, TheVisit
from warehouse.filters import PLAYERS, Filters
from warehouse.filters.values import rate_words
from warehouse.notes import on_players
from warehouse.queries.opponents import list_opponents
from warehouse.queries.overview import choices
from warehouse.queries.paging import Paging
from warehouse.stats import style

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
