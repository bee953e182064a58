"""A folder of nightly reports, each of which takes up where the one before left off."""

import os
import re
from pathlib import Path
from typing import Final

from warehouse.database import Connection, Database, scalar
from warehouse.days import Calendar
from warehouse.errors import WarehouseError
from warehouse.evidence import chain
from warehouse.frames import now
from warehouse.report.destination import DRAFT, write_whole
from warehouse.report.spans import audit_ends

BOOKMARK: Final = ".handaudit-reported"  # the digest up to which everything has been reported

_OURS: Final = re.compile(
    rf"(report|findings)-[\dT-]+-run-\d+\.(html|csv)|{re.escape(BOOKMARK)}|{re.escape(DRAFT)}\w+"
)


class ReportFolder:
    def __init__(self, database: Database, path: Path, calendar: Calendar) -> None:
        self.database = database
        self.path = path
        self.calendar = calendar
        self._stamp = f"{calendar.local(now()):%Y-%m-%dT%H%M}"

    def prepare(self) -> None:
        """Before the audit, so that its hands are owed a report even if it is then killed."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WarehouseError(
                f"cannot make the folder {self.path}: {error.strerror}; name another with --report"
            ) from error
        digest = ""
        if self.database.exists():
            with self.database.read() as connection:
                sql = "SELECT digest FROM chain_batches WHERE batch_id = ?"
                digest = scalar(connection, sql, [self.reported(connection)]) or ""
        self.bookmark(digest)

    def reported(self, connection: Connection) -> int:
        """The last batch that needs no report. In a new folder, the last finished audit's end."""
        try:
            digest = (self.path / BOOKMARK).read_text("ascii").strip()
        except (FileNotFoundError, UnicodeError):
            return _last_audit(connection)
        sql = "SELECT batch_id FROM chain_batches WHERE digest = ?"
        batch: int | None = scalar(connection, sql, [digest]) if digest else 0
        return _last_audit(connection) if batch is None else batch

    def bookmark(self, digest: str) -> None:
        write_whole(self.path / BOOKMARK, [f"{digest}\n".encode()])

    def page_for(self, run_id: int) -> Path:
        return self.path / f"report-{self._stamp}-run-{run_id}.html"

    def findings_for(self, run_id: int) -> Path:
        return self.path / f"findings-{self._stamp}-run-{run_id}.csv"

    def owns(self, path: str) -> bool:
        """Reports kept inside the audited folder are not hands."""
        folder, name = os.path.split(path)
        return bool(_OURS.fullmatch(name)) and Path(folder).resolve() == self.path.resolve()


def _last_audit(connection: Connection) -> int:
    return audit_ends(connection, chain.head(connection)[0])[0]
