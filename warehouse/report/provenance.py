"""The runs behind a report, those that broke, and what the quality gate said in them."""

from typing import Final, NamedTuple

from audit.rulebooks.room_rules import RoomRule
from warehouse.database import Connection, records
from warehouse.evidence import chain
from warehouse.queries.room_rules import known_rules
from warehouse.queries.runs import GateResult, Run
from warehouse.queries.scope import EVERYTHING
from warehouse.queries.values import Record
from warehouse.report.request import Selection
from warehouse.report.rows import Listed, listed
from warehouse.sql import bind

MOST_RUNS: Final = 15
MOST_EXPECTATIONS: Final = 40

# Running the same command again finishes what a broken run left.
_RUNS: Final = """
CREATE OR REPLACE TEMP TABLE behind AS
SELECT {columns}, CASE WHEN status = 'interrupted' THEN (
    SELECT min(run_id) FROM runs again
    WHERE again.run_id > r.run_id AND again.status = 'finished' AND again.kind = r.kind
        AND again.paths = r.paths
) END AS finished_by
FROM runs r
WHERE ? OR run_id IN (SELECT run_id FROM played UNION SELECT run_id FROM found)
"""
_GATE: Final = """
SELECT suite, expectation, description, blocking, bool_and(success) AS success,
    sum(checked) AS checked, sum(failed) AS failed, sum(blocked) AS blocked, min(ordinal) AS ordinal
FROM gate_results WHERE run_id IN (SELECT run_id FROM behind WHERE status <> 'withdrawn')
GROUP BY ALL
"""


class RunBehind(Run):
    finished_by: int | None


class RunTotals(Record):
    hands_seen: int
    imported: int
    duplicates: int
    set_aside: int
    interrupted: int
    unfinished: int  # interrupted, and not run again
    running: int
    withdrawn: int
    versions: list[str]


class Provenance(NamedTuple):
    digest: str  # of the whole database, as it stood
    first_new: int  # the first and last of the runs made within the span; 0 for none
    last_new: int
    rulebooks: Listed[dict[str, str]]
    totals: RunTotals
    runs: Listed[RunBehind]
    gate: Listed[GateResult]
    failed_expectations: int
    room_rules: dict[str, RoomRule]


def provenance(connection: Connection, selection: Selection) -> Provenance:
    """The runs that stored the selected hands, and those made within the span."""
    where = selection.span.runs()
    connection.execute(*bind(_RUNS.format(columns=Run.columns()), where))
    counts = ", ".join(
        f"coalesce(sum({name}), 0) AS {name}"
        for name in ("hands_seen", "imported", "duplicates", "set_aside")
    )
    [totals] = records(
        connection,
        f"""SELECT {counts},
            count(*) FILTER (status = 'interrupted') AS interrupted,
            count(*) FILTER (status = 'interrupted' AND finished_by IS NULL) AS unfinished,
            count(*) FILTER (status = 'running') AS running,
            count(*) FILTER (status = 'withdrawn') AS withdrawn,
            coalesce(list_sort(list(DISTINCT version)), []) AS versions
        FROM behind""",
    )
    broken_first = (
        "finished_by IS NOT NULL OR status = 'finished', status = 'finished', run_id DESC"
    )
    runs = listed(connection, RunBehind, bind("FROM behind"), broken_first, MOST_RUNS)
    runs.rows.sort(key=lambda run: -run.run_id)
    within = "SELECT min(run_id), max(run_id) FROM runs WHERE ?"
    [(first_new, last_new)] = connection.execute(*bind(within, where)).fetchall()
    books = "SELECT DISTINCT rulebook FROM played"
    return Provenance(
        digest=chain.head(connection)[1],
        first_new=first_new or 0,
        last_new=last_new or 0,
        rulebooks=listed(connection, dict, bind(books), "rulebook", MOST_RUNS),
        room_rules=known_rules(connection, EVERYTHING),
        totals=RunTotals(**totals),
        runs=runs,
        gate=listed(
            connection, GateResult, bind(_GATE), "success, ordinal, 1, 3", MOST_EXPECTATIONS
        ),
        failed_expectations=listed(
            connection, dict, bind(f"{_GATE} HAVING NOT bool_and(success)"), "1", 1
        ).total,
    )
