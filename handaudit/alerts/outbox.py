"""Alerts wait as files until every address has had them. The database may be what has failed."""

import hashlib
import json
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import typer
from filelock import FileLock

from handaudit.alerts.addresses import PATIENCE, Address, deliver
from handaudit.alerts.kinds import Alert
from handaudit.common import counted, note
from warehouse.locks import Locks


@dataclass
class Waiting:
    alert: Alert
    addresses: int  # how many it is for, so that an address that was corrected still gets it
    reached: list[str]  # their marks


class Outbox:
    def __init__(self, database: Path, addresses: Sequence[Address]) -> None:
        self._addresses = addresses
        self._new: dict[str, Waiting] = {}
        self._files: dict[str, Path] = {}
        self._database = database
        name = hashlib.sha256(os.fsencode(database)).hexdigest()[:16]
        # The second is for a night when the database's own disk is missing or full.
        self._folders = [
            Locks(database).folder / "outbox",
            Path(typer.get_app_dir("handaudit"), "outbox", name),
        ]

    def add(self, alert: Alert) -> None:
        """It is on disk before it is sent, so that a run that is killed loses none."""
        key = f"{time.time_ns()}-{os.getpid()}-{len(self._new)}"
        self._new[key] = Waiting(alert, max(len(self._addresses), 1), [])
        for folder in self._folders if os.path.isdir(self._database.parent) else self._folders[1:]:
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                _write(folder / f"{key}.json", self._new[key])
                self._files[key] = folder / f"{key}.json"
                return

    def send(self) -> int:
        """Send what is waiting, and say what did not arrive. Gives the number of such alerts."""
        with ExitStack() as locks:
            waiting = dict(sorted(self._read(locks)))
            due = {
                address: {
                    key: one.alert if key in self._new else _late(one.alert)
                    for key, one in waiting.items()
                    if address.mark not in one.reached
                }
                for address in self._addresses
            }
            arrived = deliver(due)
            for address, key in arrived:
                waiting[key].reached.append(address.mark)
            missed = {
                address: [key for key in alerts if (address, key) not in arrived]
                for address, alerts in due.items()
            }
            undelivered = {key for keys in missed.values() for key in keys}
            for key in waiting.keys() & self._files:
                self._update(self._files[key], waiting[key], key in undelivered)
        for address, keys in missed.items():
            if keys:
                kept = self._files.keys() >= set(keys)
                then = "the next run tries again" if kept else "and there is nowhere to keep it"
                note(f"could not deliver {counted(len(keys), 'alert')} to {address.name}; {then}")
        return len(undelivered)

    def _read(self, locks: ExitStack) -> Iterator[tuple[str, Waiting]]:
        """Two runs that end together take turns, or both would send the same alert."""
        yield from ((key, one) for key, one in self._new.items() if key not in self._files)
        for folder in filter(os.path.isdir, self._folders):
            try:
                locks.enter_context(FileLock(folder / "lock", timeout=2 * PATIENCE))
            except OSError as error:
                note(f"could not deliver the alerts in {folder}: {error}")
                continue
            for file in folder.glob("*.json"):
                try:
                    stored = json.loads(file.read_bytes())
                    one = Waiting(Alert(*stored["alert"]), stored["addresses"], stored["reached"])
                except (OSError, ValueError, LookupError, TypeError):
                    note(f"could not deliver {file}, which cannot be read; delete it")
                else:
                    self._files[file.stem] = file
                    yield file.stem, one

    @staticmethod
    def _update(file: Path, waiting: Waiting, undelivered: bool) -> None:
        try:
            if undelivered or len(waiting.reached) < waiting.addresses:
                _write(file, waiting)
            else:
                file.unlink()
        except OSError as error:
            note(f"cannot update {file}: {error.strerror}; that alert may be sent again")


def _late(alert: Alert) -> Alert:
    return alert._replace(title=f"{alert.title} (delayed)")


def _write(file: Path, waiting: Waiting) -> None:
    draft = file.with_suffix(".draft")
    draft.write_text(json.dumps(asdict(waiting)))
    draft.replace(file)
