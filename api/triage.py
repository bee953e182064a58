"""Deciding about findings and leads on a viewer's behalf, for the API and the pages alike."""

from collections.abc import Mapping, Sequence
from typing import Final

from pydantic import BaseModel, ConfigDict, Field

from api.context import Viewer
from integrity.review import evidence_now, find_lead
from warehouse import triage
from warehouse.database import Database
from warehouse.filters import Filters
from warehouse.queries.values import Status

LONGEST_NOTE: Final = 10_000


class Ruling(BaseModel):
    model_config = ConfigDict(extra="forbid")

    status: Status
    note: str = Field(default="", max_length=LONGEST_NOTE)


class Triage(Ruling):
    seen: int | None = Field(
        default=None,
        ge=0,
        description="The length of the `history` that you read. If it differs, the answer is 409.",
    )


def decide(
    database: Database,
    viewer: Viewer,
    finding_ids: Sequence[str],
    decision: Ruling,
    seen: Mapping[str, int],
) -> None:
    """It is recorded under the name of the viewer's token."""
    viewer.scope.require_auditor("triage findings")
    triage.decide(database, finding_ids, decision.status, decision.note, viewer.name, seen)


def decide_leads(
    database: Database,
    viewer: Viewer,
    wanted: Filters,
    lead_ids: Sequence[str],
    decision: Ruling,
    seen: Mapping[str, int],
    patience: float | None = None,
) -> None:
    """`wanted` are the filters under which the leads were seen."""
    found = [find_lead(database, viewer.scope, wanted, one, patience) for one in lead_ids]
    leads = evidence_now(database, found)
    triage.decide(database, lead_ids, decision.status, decision.note, viewer.name, seen, leads)
