"""Runs, and what they set aside."""

from fastapi import APIRouter, Response

from dashboards.visit import TheVisit
from warehouse.filters import SET_ASIDE, Filters
from warehouse.queries import runs
from warehouse.queries.overview import choices
from warehouse.queries.paging import Ordered, Paging
from warehouse.queries.set_aside import leading_reason, still_aside

FIRST_SET_ASIDE = 8
LINES_AROUND = 500  # of the trouble; an unreadable hand text may be a whole file

router = APIRouter()


@router.get("/runs")
def runs_page(visit: TheVisit) -> Response:
    with visit.read() as connection:
        page = runs.list_runs(connection, visit.scope, visit.paging(Paging))
    return visit.page("runs.html", page=page)


@router.get("/runs/{run_id}")
def run_page(visit: TheVisit, run_id: int) -> Response:
    with visit.read() as connection:
        run = runs.get_run(connection, visit.scope, run_id)
        files = runs.list_files(connection, visit.scope, run_id, visit.paging(Paging))
        own = Filters(run_id=run_id)
        leading = leading_reason(connection, still_aside(own), run.hands_seen)
        first = Ordered(limit=FIRST_SET_ASIDE)
        aside = runs.list_set_aside(connection, visit.scope, own, first)
    return visit.page("run.html", run=run, files=files, aside=aside, leading=leading)


@router.get("/set-aside")
def set_aside_page(visit: TheVisit) -> Response:
    with visit.read() as connection:
        return visit.filtered(
            "set_aside.html",
            SET_ASIDE,
            lambda wanted: {
                "aside": runs.list_set_aside(connection, visit.scope, wanted, visit.paging(Ordered))
            },
            choices=choices(connection, visit.scope),
        )


@router.get("/set-aside/{hand_key}")
def set_aside_item_page(visit: TheVisit, hand_key: int) -> Response:
    with visit.read() as connection:
        item = runs.get_set_aside(connection, visit.scope, hand_key)
    every = list(enumerate(item.text.rstrip().split("\n"), item.first_line))
    lines = [line for line in every if abs(line[0] - item.line) <= LINES_AROUND]
    return visit.page(
        "set_aside_item.html", item=item, lines=lines, left_out=len(every) - len(lines)
    )
