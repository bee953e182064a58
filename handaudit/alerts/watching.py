"""Watching a command from outside, so that however it ends, its alerts and metrics get out."""

import inspect
import os
import platform
import time
from collections.abc import Callable
from dataclasses import fields
from datetime import UTC, datetime
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import typer

from handaudit.alerts import kinds
from handaudit.alerts.addresses import read_addresses
from handaudit.alerts.options import Watch
from handaudit.common import (
    EXIT_BROKEN_PIPE,
    EXIT_CANNOT_RUN,
    EXIT_INTERRUPTED,
    CannotRun,
    fail,
    note,
)

if TYPE_CHECKING:
    from warehouse.database import Database
    from warehouse.runs import Summary

Command = Callable[..., None]

_STOPPED: Final = {
    EXIT_INTERRUPTED: "it was interrupted",
    EXIT_BROKEN_PIPE: "its output was closed",
}


def watched(command: Command) -> Command:
    """The command with the flags of `Watch` in place of its parameter `watcher`."""

    @wraps(command)
    def run(**options: Any) -> None:
        asked = Watch(**{field.name: options.pop(field.name) for field in fields(Watch)})
        watcher = Watcher(command.__name__, options["db"], asked)
        try:
            watcher.prepare()
            command(watcher=watcher, **options)
        except BaseException as ending:  # a command that succeeds ends in typer.Exit too
            watcher.finish(*_outcome(ending))
            raise

    own = [one for one in inspect.signature(command).parameters.values() if one.name != "watcher"]
    parameters = [*own, *inspect.signature(Watch).parameters.values()]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {one.name: one.annotation for one in parameters}
    return run


def _outcome(ending: BaseException) -> tuple[int, str]:
    """The exit status, and the cause if the command failed."""
    if isinstance(ending, CannotRun):
        return ending.exit_code, ending.reason
    if isinstance(ending, typer.Exit):
        return ending.exit_code, _STOPPED.get(ending.exit_code, "")
    if isinstance(ending, KeyboardInterrupt):
        return EXIT_INTERRUPTED, _STOPPED[EXIT_INTERRUPTED]
    return EXIT_CANNOT_RUN, f"{type(ending).__name__}: {ending}"


class Watcher:
    def __init__(self, command: str, db: Path, asked: Watch) -> None:
        from handaudit.alerts.outbox import Outbox

        self._command, self._asked, self._began = command, asked, time.time()
        self._db = Path(os.path.realpath(db))
        self._addresses, self._faults = read_addresses(asked.alert or (), asked.alert_file)
        self._outbox = Outbox(self._db, self._addresses)
        self.alerting = bool(self._addresses or self._faults)
        self._database: Database | None = None  # once a run in it has finished

    def prepare(self) -> None:
        """A mistake stops the run, or it would show only on the night that an alert was due."""
        self._limits = self._asked.limits()
        if self._faults:
            fail("; ".join(self._faults))
        if self._limits != (None, {}, None) and not self.alerting:
            note("no alert can be sent; give an address with --alert or --alert-file")

    def own_files(self) -> set[str]:
        """Kept in the audited folder, the addresses would be stored as a text that is no hand."""
        own = filter(None, (self._asked.alert_file, self._asked.metrics))
        return {os.path.realpath(file) for file in own}

    def tell(self, database: "Database", summary: "Summary") -> None:
        """Call while the run still counts as unreported, so that no alert can be lost."""
        self._database = database
        if self.alerting:
            from handaudit.alerts.leads import tell_new_leads
            from warehouse.runs import never_ended

            killed = map(kinds.killed, never_ended(database, summary.reported_for))
            for alert in (*killed, *kinds.of_run(summary, self._limits)):
                self._add(alert)
            tell_new_leads(database, self._add)

    def finish(self, status: int, failure: str) -> None:
        if failure and self.alerting:
            self._add(kinds.failed(self._command, failure))
        undelivered = self._outbox.send() if self.alerting else 0
        if self._asked.metrics:
            self._write_metrics(self._asked.metrics, status, undelivered)

    def _add(self, alert: kinds.Alert) -> None:
        raised = f"Raised {datetime.now(UTC):%Y-%m-%d %H:%M} UTC on {platform.node()}"
        self._outbox.add(alert._replace(lines=[*alert.lines, f"{raised}, for {self._db}"]))

    def _write_metrics(self, file: Path, status: int, undelivered: int) -> None:
        from warehouse.errors import WarehouseError
        from warehouse.metrics import Metrics

        metrics = Metrics()
        metrics.add_job(self._command, status, self._began, undelivered)
        try:
            if self._database:
                with self._database.read() as connection:
                    metrics.add_stored(connection)
        except WarehouseError as error:
            note(f"the metrics leave out the database's figures: {error}")
        try:
            metrics.write(file)
        except OSError as error:
            note(f"could not write the metrics to {file}: {error.strerror}")
