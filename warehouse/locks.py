"""Lock files in a folder beside the database. The system frees them when their holder dies."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout

from warehouse.errors import DatabaseBusy, WarehouseError

LOCK_WAIT: Final = 20.0  # seconds, for another program
POLL: Final = 0.01


class Locks:
    def __init__(self, database: Path) -> None:
        self.database = database
        self.folder = database.with_name(database.name + ".locks")

    @contextmanager
    def entry(self, wait: float, optional: bool = False) -> Iterator[None]:
        """A writer holds this throughout and a reader only to enter, so that neither starves.

        It is `optional` for readers, since evidence may be kept where nothing can be written.
        """
        lock = FileLock(self.folder / "gate")  # backup scripts lock it by this name
        try:
            self.folder.mkdir(exist_ok=True)
            lock.acquire(timeout=wait, poll_interval=POLL)
        except Timeout:
            raise DatabaseBusy(
                f"another handaudit has been writing to {self.database} for {wait:g} seconds;"
                " try again when it has finished"
            ) from None
        except OSError:
            if not optional:
                raise
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def alive(self, run_id: int) -> Iterator[None]:
        """Show other processes that this run is still going, and afterwards whether it broke off.

        The summary holds the digest of the run's end, so the database cannot say that it got out.
        """
        path, unreported = self.folder / f"run-{run_id}", self.folder / f"unreported-{run_id}"
        try:
            with FileLock(path):
                unreported.touch()
                yield
                unreported.unlink(missing_ok=True)
        finally:
            with suppress(OSError):  # Windows refuses while another process is probing it
                path.unlink()

    def unreported_runs(self) -> list[int]:
        """Those that are over, and whose summary never got out. Call while holding `entry`."""
        live = self.live_runs()
        marked = (int(path.name.partition("-")[2]) for path in self.folder.glob("unreported-*"))
        return sorted(set(marked).difference(live))

    def live_runs(self) -> list[int]:
        """Call while holding `entry`, or two callers could take each other's probe for a run."""
        live = []
        for path in self.folder.glob("run-[0-9]*"):
            try:
                with FileLock(path, timeout=0):
                    pass
            except Timeout:
                live.append(int(path.name.removeprefix("run-")))
            except OSError:
                continue
            else:
                with suppress(OSError):
                    path.unlink()
        return sorted(live)


def lock_wait() -> float:
    wait = os.environ.get("HANDAUDIT_LOCK_WAIT", "")
    if wait and not wait.replace(".", "", 1).isdecimal():
        raise WarehouseError(f"HANDAUDIT_LOCK_WAIT is {wait!r}, and must be a number of seconds")
    return float(wait or LOCK_WAIT)
