"""The tokens in force, read again whenever the database file has changed."""

import os
import time
from typing import Final

from api.context import LOCAL, Service, Viewer
from warehouse.tokens import hash_of, list_tokens

# Two writes this close together may leave the same time on the file.
_CLOCK_GRAIN: Final = 2_000_000_000  # nanoseconds

Stamp = tuple[tuple[int, int, int], ...]


class Keyring:
    def __init__(self, service: Service) -> None:
        self._database = service.database
        self._required = service.exposed
        self._known: tuple[Stamp | None, dict[str, Viewer]] = (None, {})

    def viewer(self, secret: str | None) -> Viewer | None:
        """LOCAL while no token has ever been made; else the token's holder, or None."""
        holders = self._holders()
        if not self._required:
            return LOCAL
        return holders.get(hash_of(secret)) if secret else None

    def _holders(self) -> dict[str, Viewer]:
        stamp = self._stamp()
        known_at, holders = self._known
        if stamp is None or stamp != known_at:
            tokens = list_tokens(self._database)
            if tokens:
                self._required = True  # for good, even if the file is swapped for an older one
            holders = {t.hash: Viewer(t.name, t.scope) for t in tokens if t.revoked_at is None}
            self._known = (stamp, holders)
        return holders

    def _stamp(self) -> Stamp | None:
        """None when the files cannot vouch that nothing has changed."""
        marks = []
        for path in (str(self._database.path), f"{self._database.path}.wal"):
            try:
                status = os.stat(path)
            except OSError:
                continue
            if abs(time.time_ns() - status.st_mtime_ns) < _CLOCK_GRAIN:
                return None
            marks.append((status.st_ino, status.st_size, status.st_mtime_ns))
        return tuple(marks) or None
