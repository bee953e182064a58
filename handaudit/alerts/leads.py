"""Alerts about integrity leads. A file beside the database marks each lead that has been sent."""

from collections.abc import Callable

from handaudit.alerts import kinds
from integrity.results import Lead
from integrity.review import review
from warehouse.database import Database
from warehouse.filters import Filters
from warehouse.queries.scope import EVERYTHING


def tell_new_leads(database: Database, add: Callable[[kinds.Alert], None]) -> None:
    """The alert is kept before its leads are marked, so a run that is killed loses none."""
    sent = database.locks.folder / "alerted-leads"
    leads = review(database, EVERYTHING, Filters()).open_leads()
    if new := [lead for lead in leads if not (sent / _mark(lead)).exists()]:
        add(kinds.new_leads(new))
        sent.mkdir(exist_ok=True)
        for lead in new:
            (sent / _mark(lead)).touch()


def _mark(lead: Lead) -> str:
    """One that has outgrown its dismissal is news again."""
    outgrown = lead.dismissed_at_evidence is not None
    return f"{lead.id}-{len(lead.history)}" if outgrown else lead.id
