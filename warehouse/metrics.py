"""Figures for Prometheus. All are gauges, since a reaudit or a decision can lower any of them."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Final

from prometheus_client import CollectorRegistry, Gauge, generate_latest, write_to_textfile

from audit.version import VERSION
from warehouse.database import Connection

MEDIA_TYPE: Final = "text/plain; version=0.0.4; charset=utf-8"

_LAST_RUNS: Final = "FROM runs WHERE status = 'finished' GROUP BY kind"

# A query's last column is the value, and the others are its labels.
_STORED: Final = {
    "hands": (
        "Hands audited.",
        "SELECT site, verdict, sum(hands) FROM tallies GROUP BY ALL",
    ),
    "set_aside": (
        "Items that could not be audited, and have not been since.",
        "SELECT verdict, count(*) FROM set_aside WHERE NOT resolved GROUP BY ALL",
    ),
    "findings": (
        "Findings, by their status in triage.",
        "SELECT rule, severity, status, count(*) FROM findings GROUP BY ALL",
    ),
    "money_at_stake": (
        "The sum over errors that are not dismissed. Do not add currencies together.",
        """SELECT currency, sum(amount) FROM findings
        WHERE severity = 'error' AND status <> 'dismissed' GROUP BY ALL""",
    ),
    "runs": (
        "Runs recorded.",
        "SELECT kind, status, count(*) FROM runs GROUP BY ALL",
    ),
    "last_run_timestamp_seconds": (
        "When the last run that finished did so.",
        f"SELECT kind, epoch(max(finished_at)) {_LAST_RUNS}",
    ),
    "last_run_imported_hands": (
        "Hands imported by the last run that finished.",
        f"SELECT kind, arg_max(imported, run_id) {_LAST_RUNS}",
    ),
    "last_run_errors": (
        "New errors of the last run that finished.",
        f"SELECT kind, arg_max(errors, run_id) {_LAST_RUNS}",
    ),
}


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        self._add("build_info", "The version of handaudit.", ["version"], [(VERSION, 1)])

    def add_stored(self, connection: Connection) -> None:
        for name, (meaning, sql) in _STORED.items():
            rows = connection.execute(sql).fetchall()
            self._add(name, meaning, [column[0] for column in connection.description[:-1]], rows)

    def add_job(self, command: str, status: int, began: float, undelivered: int) -> None:
        """What a command knows of itself, even if it never opened the database."""
        ended = time.time()
        for name, meaning, value in (
            ("exit_status", "The command's exit status.", status),
            ("end_timestamp_seconds", "When the command ended, well or not.", ended),
            ("duration_seconds", "How long the command took.", ended - began),
            ("undelivered_alerts", "Alerts that some address has yet to take.", undelivered),
        ):
            self._add(f"job_{name}", meaning, ["command"], [(command, value)])

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def write(self, file: Path) -> None:
        """A collector sees the old file or the new one."""
        write_to_textfile(str(file), self._registry)

    def _add(
        self, name: str, meaning: str, labels: list[str], rows: Iterable[Sequence[Any]]
    ) -> None:
        gauge = Gauge(f"handaudit_{name}", meaning, labels, registry=self._registry)
        for *values, number in rows:
            gauge.labels(*values).set(float(number))
