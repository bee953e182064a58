"""A player's results: his winnings, statistics and latest sessions."""

from dataclasses import replace
from functools import partial
from typing import Final

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from dashboards.subject import Subject, subject_of
from dashboards.visit import Context, TheVisit, Visit
from dashboards.winnings import winnings
from integrity.own_luck import own_luck
from warehouse import names, notes, stats
from warehouse.connections import side_by_side
from warehouse.database import Connection
from warehouse.filters import STATS, Filters
from warehouse.queries.findings import Queued, list_findings
from warehouse.queries.set_aside import missing_from_totals

SHOWN: Final = 10  # sessions, pots and findings

router = APIRouter()


@router.get("/player")
def player_page(visit: TheVisit) -> Response:
    with visit.read() as connection:
        who = subject_of(visit, connection)
        if who is None:
            return RedirectResponse("/players", 303)
        if not visit.given.keys() & {"from", "to"}:  # a period is quicker read where it lies
            stats.gather(connection, who.whose)
        results = partial(_results, visit, connection, who)
        context = {"who": who, "choices": who.choices} | _about(visit, connection, who)
        return visit.filtered("player/player.html", STATS, results, **context)


def _about(visit: Visit, connection: Connection, who: Subject) -> Context:
    """Other names that may be his own, or else the viewer's note on him as an opponent."""
    if not visit.is_auditor:
        return {}
    if who.is_own:
        first, in_all = names.other_own_names(connection, who.names, most=3)
        return {"other_names": first, "more_names": in_all - len(first)}
    if not who.played[0]["is_person"]:
        return {}
    name, author = (who.names[0].site, who.names[0].player), visit.viewer.author
    return {
        "note": notes.on_players(connection, author, [name])[name],
        "tags": notes.count_tags(connection, author),
    }


def _results(visit: Visit, connection: Connection, who: Subject, asked: Filters) -> Context:
    asked = visit.scope.statistics(asked)
    wanted = who.in_one_currency(connection, asked)
    touching = replace(wanted, player=None, touching=wanted.player)
    with side_by_side(connection) as (second, beside):
        findings = beside.submit(list_findings, second, visit.scope, touching, Queued(limit=SHOWN))
        left_out = beside.submit(missing_from_totals, second, wanted)
        luck = beside.submit(own_luck, second, wanted)
        latest = beside.submit(
            stats.list_sessions, second, asked, limit=SHOWN + 1, newest_first=True
        )
        context = winnings(connection, wanted)
        pots = stats.biggest_pots(connection, wanted, SHOWN)
    sessions = latest.result()
    return context | {
        "sessions": sessions[:SHOWN],
        "more_sessions": len(sessions) > SHOWN,
        "left_out": left_out.result(),
        "luck": luck.result(),
        "pots": pots,
        "findings": findings.result(),
    }
