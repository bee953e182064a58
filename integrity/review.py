"""An examination with people's decisions, as every command, route and page reads it."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Final

from integrity.examine import examine, last_examination, state_of
from integrity.results import Examination, Lead
from warehouse import triage
from warehouse.database import Database
from warehouse.filters import Filters
from warehouse.queries.errors import NotFound
from warehouse.queries.records import Decision
from warehouse.queries.scope import Scope

_ONE_AT_A_TIME: Final = Lock()  # so that a second request waits for the answer of the first
_BEHIND_THE_PAGE: Final = ThreadPoolExecutor(1, "integrity")
_ANSWERS: Final[dict[tuple[Path, Filters], Examination]] = {}
_MOST_ANSWERS: Final = 16
_REOPENS: Final = 2  # times the evidence on which a lead was dismissed


def review(
    database: Database, scope: Scope, wanted: Filters, patience: float | None = None
) -> Examination:
    """The tests run again only once the hands have changed. Decisions are always read afresh.

    If they take more seconds than `patience`, they go on, and the answer is not `current`.
    A site or a player only chooses what is shown: he is still weighed against the whole room.
    """
    scope.require_auditor("see the integrity tests and their leads")
    found = _within(patience, database, replace(wanted, site=None, player=None))
    found = found.only(wanted.site, wanted.player)
    ids = [lead.id for lead in found.leads]
    with database.read() as connection:
        past, then = triage.histories(connection, ids), triage.evidence_then(connection, ids)
    leads = [
        _decided(lead, [Decision(**row) for row in past[lead.id]], then.get(lead.id))
        for lead in found.leads
    ]
    return found.model_copy(update={"leads": leads})


def find_lead(
    database: Database, scope: Scope, wanted: Filters, lead_id: str, patience: float | None = None
) -> Lead:
    for lead in review(database, scope, wanted, patience).leads:
        if lead.id == lead_id:
            return lead
    raise NotFound(f"There is no lead {lead_id}. If you saw it under filters, give them again.")


def evidence_now(database: Database, leads: Iterable[Lead]) -> dict[str, float]:
    """What a decision records. A lead that was seen under filters may be stronger without them."""
    last = last_examination(database)
    whole = {lead.id: lead.evidence for lead in last.leads} if last else {}
    return {lead.id: max(lead.evidence, whole.get(lead.id, 0)) for lead in leads}


def _within(patience: float | None, database: Database, wanted: Filters) -> Examination:
    last = _last(database, wanted)
    if last and last.as_of == state_of(database):
        return last
    if patience is None:
        return _up_to_date(database, wanted)
    if not (last and _ONE_AT_A_TIME.locked()):
        running = _BEHIND_THE_PAGE.submit(_up_to_date, database, wanted)
        if wait([running], patience).done:
            return running.result()
    return (last or Examination()).model_copy(update={"current": False})


def _last(database: Database, wanted: Filters) -> Examination | None:
    on_disk = last_examination(database) if wanted == Filters() else None
    return on_disk or _ANSWERS.get((database.path, wanted))


def _up_to_date(database: Database, wanted: Filters) -> Examination:
    with _ONE_AT_A_TIME:
        found = _last(database, wanted)
        if not found or found.as_of != state_of(database):
            found = _ANSWERS[database.path, wanted] = examine(database, wanted)
            if len(_ANSWERS) > _MOST_ANSWERS:
                del _ANSWERS[next(iter(_ANSWERS))]
        return found


def _decided(lead: Lead, history: list[Decision], then: float | None) -> Lead:
    status = history[-1].status if history else "open"
    if status == "dismissed" and then is not None and lead.evidence >= _REOPENS * then:
        return lead.model_copy(update={"history": history, "dismissed_at_evidence": then})
    return lead.model_copy(update={"status": status, "history": history})
