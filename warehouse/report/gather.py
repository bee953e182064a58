"""Every figure of a report, read through one connection so that they agree with each other."""

from datetime import datetime
from typing import NamedTuple

from warehouse.database import Connection
from warehouse.frames import now
from warehouse.queries.overview import Gap
from warehouse.queries.records import Finding
from warehouse.queries.runs import SetAsideItem
from warehouse.report import counts, coverage, money
from warehouse.report.blind_spots import BlindSpots, blind_spots
from warehouse.report.provenance import Provenance, provenance
from warehouse.report.reconciliation import Reconciliation, reconcile
from warehouse.report.request import Selection, latest_hand
from warehouse.report.rows import Listed, stage


class Report(NamedTuple):
    selection: Selection
    made_at: datetime
    latest_hand: datetime | None  # in the whole database
    sites: list[str]
    totals: counts.Counts
    triage: counts.Triage
    by_rule: Listed[counts.Counts]
    by_game: Listed[counts.Counts]
    by_table: Listed[counts.Counts]
    timeline: counts.Timeline | None
    purses: list[money.Purse]
    accounts: money.Accounts
    largest: Listed[Finding]
    reconciliation: Reconciliation
    coverage: coverage.Coverage
    set_aside: Listed[SetAsideItem]
    unchecked: Listed[Gap]
    elsewhere: coverage.Elsewhere
    blind_spots: BlindSpots
    provenance: Provenance


def gather(connection: Connection, selection: Selection) -> Report:
    stage(connection, selection)
    latest = latest_hand(connection)
    covered = coverage.coverage(connection, selection)
    first, last = covered.first_at, covered.last_at
    return Report(
        selection=selection,
        made_at=now(),
        latest_hand=latest,
        sites=counts.sites(connection, selection),
        totals=counts.totals(connection),
        triage=counts.triage(connection),
        by_rule=counts.by_rule(connection),
        by_game=counts.by_game(connection),
        by_table=counts.by_table(connection),
        timeline=counts.timeline(connection, selection, first, last) if first and last else None,
        purses=money.purses(connection),
        accounts=money.accounts(connection, selection),
        largest=money.largest(connection),
        reconciliation=reconcile(connection, selection),
        coverage=covered,
        set_aside=coverage.set_aside(connection, selection),
        unchecked=coverage.unchecked(connection),
        elsewhere=coverage.elsewhere(connection, selection),
        blind_spots=blind_spots(connection, selection, latest),
        provenance=provenance(connection, selection),
    )
