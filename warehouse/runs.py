"""A run's beginning and end, and what it has to report."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Final

from audit.rulebooks import Rulebooks
from audit.version import VERSION
from ingest.framing.other_formats import RESULTS_ONLY
from ingest.hand_text import SUMMARY
from ingest.money import money_text
from warehouse.database import Connection, Database, records, scalar
from warehouse.errors import DatabaseBusy, WarehouseError, first_line
from warehouse.evidence import chain
from warehouse.frames import now, one_row
from warehouse.gate.suites import Suite
from warehouse.room_rules.lists import Lists, list_rows

AUDIT: Final = "audit"
UPLOAD: Final = "upload"
REAUDIT: Final = "reaudit"

EXAMPLES: Final = 20


@dataclass(frozen=True)
class Summary:
    """`errors`, `warnings` and the lists cover what no run had yet reported."""

    run_id: int
    digest: str
    hands_seen: int
    imported: int
    duplicates: int
    set_aside: int
    summaries: int  # of tournaments, which were read, and are no part of `hands_seen`
    errors: int
    warnings: int
    files: int
    unchanged_files: int
    reported_for: list[int]  # the interrupted runs whose results are included
    unreported_set_aside: int  # this run's and theirs
    unreported_lost: int  # the same without unread tournament summaries, which hold no hands
    set_aside_again: int  # how many of `set_aside` repeat what was set aside before
    at_stake: dict[str, str]  # the sum of the errors' amounts, by currency
    rules: list[dict[str, Any]]  # how many findings under each rule
    first_findings: list[dict[str, Any]]
    first_set_aside: list[dict[str, Any]]
    failed_expectations: list[dict[str, Any]]
    hands_with_lines_passed_over: int


@contextmanager
def started(
    database: Database,
    kind: str,
    paths: Sequence[str],
    rulebooks: Rulebooks,
    suites: Sequence[Suite],
    lists: Lists,
    mapping: str = "",
) -> Iterator[int]:
    """Record a new run and give its id. It counts as reported only if the block ends well."""
    with ExitStack() as alive:
        with database.write() as connection:
            run_id = int(scalar(connection, "SELECT coalesce(max(run_id), 0) + 1 FROM stored_runs"))
            if kind == REAUDIT:
                _refuse_second_reaudit(connection)
            row = one_row(
                run_id=run_id,
                kind=kind,
                started_at=now(),
                version=VERSION,
                paths=json.dumps(list(paths)),
                rulebooks=json.dumps(rulebooks.resolved()),
                suites=json.dumps([suite._asdict() for suite in suites]),
                whole=False,
                mapping=mapping,
            )
            chain.append(
                connection,
                {"stored_runs": row, "stored_lists": list_rows(connection, run_id, lists)},
            )
            alive.enter_context(database.locks.alive(run_id))
        try:
            yield run_id
        except DatabaseBusy:
            raise  # with no end, it shows as interrupted all the same
        except BaseException as error:
            with suppress(WarehouseError), database.write() as connection:
                if not scalar(connection, "FROM stored_run_ends WHERE run_id = ?", [run_id]):
                    _end(connection, run_id, "interrupted", first_line(error) or "stopped by hand")
            raise


def _refuse_second_reaudit(connection: Connection) -> None:
    other = scalar(connection, "FROM runs WHERE kind = ? AND status = 'running'", [REAUDIT])
    if other:
        raise DatabaseBusy(f"run {other} is already a reaudit of this database; let it finish")


def current_edition(connection: Connection) -> int:
    return int(scalar(connection, "FROM current_edition"))


def finish_import(database: Database, connection: Connection, run_id: int, kind: str) -> Summary:
    """Only `audit` answers for interrupted runs, so that an upload cannot quiet a night's alarm."""
    adopted = _unreported_runs(database, connection) if kind == AUDIT else []
    theirs = f"run_id IN ({', '.join(map(str, [run_id, *adopted]))})"
    return finish(
        connection,
        run_id,
        findings=f"SELECT * FROM standing_findings WHERE {theirs}",
        set_aside=f"SELECT * FROM stored_set_aside WHERE {theirs}",
        adopted=adopted,
    )


def finish(
    connection: Connection,
    run_id: int,
    findings: str,
    set_aside: str,
    adopted: Sequence[int] = (),
    edition: int = 0,
) -> Summary:
    """End a run, given the queries for the findings and the set-aside items that are news."""
    rules = by_rule(connection, findings)
    set_aside = f"FROM ({set_aside}) WHERE verdict <> '{SUMMARY}'"
    first_set_aside = records(
        connection,
        f"SELECT verdict, reason, file, line FROM ({set_aside}) ORDER BY hand_key LIMIT {EXAMPLES}",
    )
    unreported = scalar(connection, f"SELECT count(*) FROM ({set_aside})")
    lost = f"SELECT count(*) FROM ({set_aside}) WHERE NOT ends_with(reason, ?)"
    errors = sum(rule["findings"] for rule in rules if rule["severity"] == "error")
    warnings = sum(rule["findings"] for rule in rules) - errors
    _end(connection, run_id, "finished", "", errors, warnings, adopted, edition)
    [counts] = records(
        connection,
        """SELECT run_id, digest, hands_seen, imported, duplicates, set_aside, errors, warnings,
            files, unchanged_files,
            if(kind = 'reaudit', 0, set_aside - (
                SELECT count(*) FROM stored_set_aside WHERE run_id = $1 AND verdict <> $2
            )) AS set_aside_again,
            (
                SELECT count(*) FROM standing_set_aside s
                WHERE verdict = $2 AND (s.run_id = $1 OR kind = 'reaudit')
            ) AS summaries
        FROM runs, (
            SELECT count(*) AS files, count(*) FILTER (unchanged) AS unchanged_files
            FROM files WHERE run_id = $1
        ) WHERE run_id = $1""",
        [run_id, SUMMARY],
    )
    return Summary(
        **counts,
        reported_for=list(adopted),
        unreported_set_aside=unreported,
        unreported_lost=scalar(connection, lost, [RESULTS_ONLY]),
        at_stake=_at_stake(connection, findings),
        rules=rules,
        first_findings=listed(connection, findings, EXAMPLES),
        first_set_aside=first_set_aside,
        failed_expectations=records(
            connection,
            "SELECT suite, description, blocking, failed, blocked FROM gate_results"
            " WHERE run_id = ? AND NOT success ORDER BY ordinal",
            [run_id],
        ),
        hands_with_lines_passed_over=scalar(
            connection,
            "SELECT count(*) FROM standing_hands"
            " WHERE list_contains(?, run_id) AND passed_over <> ''",
            [[run_id, *adopted]],
        ),
    )


def by_rule(connection: Connection, findings: str) -> list[dict[str, Any]]:
    return records(
        connection,
        f"SELECT rule, severity, count(*) AS findings FROM ({findings})"
        " GROUP BY ALL ORDER BY severity, findings DESC, rule",
    )


def _at_stake(connection: Connection, findings: str) -> dict[str, str]:
    sums = connection.execute(
        f"SELECT currency, sum(amount) FROM ({findings})"
        " WHERE severity = 'error' AND amount <> 0 GROUP BY ALL ORDER BY ALL"
    )
    return {currency: money_text(amount) for currency, amount in sums.fetchall()}


def listed(connection: Connection, findings: str, limit: int) -> list[dict[str, Any]]:
    return records(
        connection,
        "SELECT finding_id, site, hand_id, rule, severity, player, file, line, message"
        f" FROM ({findings}) ORDER BY severity, hand_key, ordinal LIMIT {limit}",
    )


def never_ended(database: Database, run_ids: list[int]) -> list[int]:
    """Those of these interrupted runs that had no chance to say so."""
    with database.read() as connection:
        ended = connection.execute("SELECT run_id FROM stored_run_ends").fetchall()
    return sorted(set(run_ids).difference(run_id for (run_id,) in ended))


def unannounced_reaudits(database: Database, connection: Connection) -> list[int]:
    """Those that have taken effect since the last whose changes got out."""
    silent = database.locks.unreported_runs()
    sql = "SELECT edition FROM stored_run_ends WHERE edition > 0 ORDER BY edition DESC"
    editions = (edition for (edition,) in connection.execute(sql).fetchall())
    return list(takewhile(silent.__contains__, editions))


def _unreported_runs(database: Database, connection: Connection) -> list[int]:
    silent = database.locks.unreported_runs()
    ends = connection.execute(
        "SELECT reported_for FROM stored_run_ends"
        " WHERE reported_for <> '[]' AND NOT list_contains(?::INTEGER[], run_id)",
        [silent],
    )
    reported = {run_id for (ids,) in ends.fetchall() for run_id in json.loads(ids)}
    broken = connection.execute(
        "SELECT run_id FROM runs"
        " WHERE kind <> ? AND status <> 'withdrawn'"
        " AND (status = 'interrupted' OR list_contains(?::INTEGER[], run_id))",
        [REAUDIT, silent],
    )
    return sorted({run_id for (run_id,) in broken.fetchall()} - reported)


def _end(
    connection: Connection,
    run_id: int,
    status: str,
    message: str,
    errors: int = 0,
    warnings: int = 0,
    adopted: Sequence[int] = (),
    edition: int = 0,
) -> None:
    row = one_row(
        run_id=run_id,
        status=status,
        finished_at=now(),
        message=message,
        errors=errors,
        warnings=warnings,
        reported_for=json.dumps(list(adopted)),
        edition=edition,
    )
    chain.append(connection, {"stored_run_ends": row})
