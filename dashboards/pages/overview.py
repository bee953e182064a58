"""The first page: a player's results, the audit overview, or with no hands the drop zone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from dashboards import timeline
from dashboards.pages.player import player_page
from dashboards.pages.tournaments import tournaments_page
from dashboards.visit import Context, TheVisit, Visit
from ingest.model import CHIPS, PLAY_MONEY, TOURNAMENT_CHIPS
from warehouse.database import Connection
from warehouse.filters import OVERVIEW, Filters
from warehouse.queries.browsing import has_only_summaries, is_a_players
from warehouse.queries.overview import Gap, choices, has_hands, overview
from warehouse.queries.set_aside import leading_reason, still_aside
from warehouse.stats.results import moment_text

router = APIRouter()


@router.get("/")
def first_page(visit: TheVisit) -> Response:
    """A player's database opens on his results, and a room's on its audit."""
    if not visit.is_auditor:
        return RedirectResponse("/player", 303)
    if not visit.given:
        with visit.read() as connection:
            has_results, summaries = is_a_players(connection), has_only_summaries(connection)
        if has_results or summaries:
            visit.path = "/player" if has_results else "/tournaments"
            return player_page(visit) if has_results else tournaments_page(visit)
    return overview_page(visit)


@router.get("/overview")
def overview_page(visit: TheVisit) -> Response:
    visit.scope.require_auditor("see the overview")
    with visit.read() as connection:
        if not has_hands(connection):
            return _drop_zone(visit, False)
        known = choices(connection, visit.scope)
        return visit.filtered(
            "overview.html", OVERVIEW, partial(_audit, visit, connection), choices=known
        )


@router.get("/import")
def import_page(visit: TheVisit) -> Response:
    visit.scope.require_auditor("import hands")
    with visit.read() as connection:
        return _drop_zone(visit, has_hands(connection))


def _drop_zone(visit: Visit, any_hands: bool) -> Response:
    return visit.page("import.html", has_hands=any_hands, upload_limit=visit.service.upload_limit)


def _audit(visit: Visit, connection: Connection, wanted: Filters) -> Context:
    audit = overview(connection, visit.scope, replace(wanted, timezone=visit.zone))

    def during(path: str, span: timeline.Span) -> str:
        """A week or a month may reach outside the dates asked for."""
        start, end = span
        start, end = max(start, wanted.since or start), min(end, wanted.until or end)
        return visit.rows(path, **{"from": moment_text(start), "to": moment_text(end)})

    at_stake = [row for row in audit.by_currency if row.at_stake]
    not_cash = (CHIPS, PLAY_MONEY, TOURNAMENT_CHIPS)
    aside = sum(audit.set_aside.values())
    return {
        "audit": audit,
        "aside": aside,
        "leading": aside and leading_reason(connection, still_aside(wanted), audit.hands + aside),
        "at_stake": sorted(at_stake, key=lambda row: (row.currency in not_cash, -row.hands)),
        "gaps": _by_rule(audit.unchecked),
        "findings_chart": timeline.findings_chart(audit, visit.zone, partial(during, "/findings")),
        "hands_chart": timeline.hands_chart(audit, visit.zone, partial(during, "/hands")),
    }


def _by_rule(gaps: Sequence[Gap]) -> list[tuple[str, list[str], int]]:
    """A hand gives one reason for each rule, so a rule's reasons add up to its hands."""
    grouped: dict[str, list[Gap]] = {}
    for gap in gaps:
        grouped.setdefault(gap.rule, []).append(gap)
    rows = [
        (rule, [gap.reason for gap in some], sum(gap.hands for gap in some))
        for rule, some in grouped.items()
    ]
    return sorted(rows, key=lambda row: -row[2])
