"""An examination with people's decisions, as every command, route and page reads it."""

from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Final

from integrity.examine import examine
from integrity.results import Examination, Lead
from warehouse import triage
from warehouse.database import Database
from warehouse.evidence.chain import last_derived
from warehouse.filters import Filters
from warehouse.queries.errors import NotFound
from warehouse.queries.records import Decision
from warehouse.queries.scope import Scope

_ONE_AT_A_TIME: Final = Lock()  # so that a second request waits for the answer of the first


def review(database: Database, scope: Scope, wanted: Filters) -> Examination:
    """The tests run again only once the hands have changed. Decisions are always read afresh."""
    scope.require_auditor("see the integrity tests and their leads")
    with database.read() as connection:
        digest = last_derived(connection)
    with _ONE_AT_A_TIME:
        found = _examined(database.path, digest, wanted)
    with database.read() as connection:
        past = triage.histories(connection, [lead.id for lead in found.leads])
    leads = [_decided(lead, [Decision(**row) for row in past[lead.id]]) for lead in found.leads]
    return found.model_copy(update={"leads": leads})


def find_lead(database: Database, scope: Scope, wanted: Filters, lead_id: str) -> Lead:
    for lead in review(database, scope, wanted).leads:
        if lead.id == lead_id:
            return lead
    raise NotFound(f"There is no lead {lead_id}. If you saw it under filters, give them again.")


@lru_cache(maxsize=16)
def _examined(path: Path, digest: str, wanted: Filters) -> Examination:
    return examine(Database(path), wanted)


def _decided(lead: Lead, history: list[Decision]) -> Lead:
    status = history[-1].status if history else "open"
    return lead.model_copy(update={"status": status, "history": history})
