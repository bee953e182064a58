"""A player's sessions, and one of them as he played it."""

from dataclasses import replace
from typing import Final

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from dashboards.subject import Subject, subject_of
from dashboards.timeline import session_period
from dashboards.visit import Context, TheVisit, Visit
from dashboards.winnings import winnings
from warehouse import notes, stats
from warehouse.connections import side_by_side
from warehouse.database import Connection
from warehouse.filters import STATS, Filters
from warehouse.queries.hands import list_hands
from warehouse.queries.leaks import find_leaks
from warehouse.queries.paging import Paging
from warehouse.queries.set_aside import missing_from_totals
from warehouse.queries.sorting import Sorted
from warehouse.queries.statistics import list_sessions
from warehouse.stats.results import Session

BIGGEST: Final = 5  # wins, and as many losses

router = APIRouter()


@router.get("/sessions")
def sessions_page(visit: TheVisit) -> Response:
    with visit.read() as connection:
        who = subject_of(visit, connection)
        if who is None:
            return RedirectResponse("/players", 303)

        def found(wanted: Filters) -> Context:
            paging = visit.paging(Paging)
            page = list_sessions(connection, visit.scope, wanted, paging, newest_first=True)
            left_out = missing_from_totals(connection, wanted)
            return {"sessions": page.items, "next": page.next, "left_out": left_out}

        return visit.filtered("player/sessions.html", STATS, found, who=who, choices=who.choices)


@router.get("/session")
def session_page(visit: TheVisit) -> Response:
    """The latest that passes the filters. A link to any other gives its period."""
    with visit.read() as connection:
        who = subject_of(visit, connection)
        if who is None:
            return RedirectResponse("/players", 303)
        wanted = visit.scope.statistics(visit.wanted(STATS))
        latest = stats.list_sessions(connection, wanted, limit=1, newest_first=True)
        context = _session(visit, connection, who, latest[0]) if latest else {}
    return visit.page("player/session.html", who=who, **context)


def _session(visit: Visit, connection: Connection, who: Subject, session: Session) -> Context:
    visit.given |= {"currency": session["currency"], **session_period(session)}
    wanted = visit.scope.statistics(visit.wanted(STATS))
    counted = replace(wanted, counted=True)
    paging = visit.paging(Paging)
    in_order = Sorted(sort="time", limit=paging.limit, cursor=paging.cursor)
    lists = (
        (counted, in_order),
        (replace(counted, result="won"), Sorted(sort="-net", limit=BIGGEST)),
        (replace(counted, result="lost"), Sorted(sort="net", limit=BIGGEST)),
    )
    others, key = replace(wanted.at_any_time(), currency=None), stats.session_key(session)
    with side_by_side(connection) as (second, beside):
        listed = [beside.submit(list_hands, second, visit.scope, *one) for one in lists]
        leaks = beside.submit(find_leaks, second, visit.scope, wanted)
        context = winnings(connection, wanted)
        before, after = (
            stats.list_sessions(connection, others, after=key, limit=1, newest_first=back)
            for back in (True, False)
        )
    page, wins, losses = (one.result() for one in listed)
    shown = [(hand.site, hand.hand_id) for hand in (*page.items, *wins.items, *losses.items)]
    return context | {
        "session": session,
        "before": before,
        "after": after,
        "page": page,
        "wins": wins.items,
        "losses": losses.items,
        "notes": notes.on_hands(connection, visit.viewer.author, shown),
        "spots": leaks.result()["spots"],
        "left_out": missing_from_totals(connection, wanted),
    }
