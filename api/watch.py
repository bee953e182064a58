"""Importing hands as a poker client appends them.

A hand caught half written would be set aside, or worse, stored short. So while a file is fresh, it
is imported only up to its last whole hand.
"""

import io
import os
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Final

from audit.auditor import Auditor
from audit.verdict import is_set_aside
from ingest.decoding import text_blocks
from ingest.documents import Document
from ingest.hand_text import SUMMARY, UNSUPPORTED
from ingest.limits import Refused
from ingest.read import hand_texts_of
from ingest.sources import InMemory, MissingPath, Source, printable, walk
from warehouse.database import Database
from warehouse.errors import first_line
from warehouse.pipeline import Options, Progress, audit_sources
from warehouse.runs import Summary
from workers.ordered import batched

WATCH: Final = "watch"  # the kind of its runs

POLL: Final = 0.2  # seconds, as are the next three
SETTLE: Final = 2.0  # until a hand that reads well, with no blank line after it, is taken as whole
PATIENCE: Final = 120.0  # until a broken last hand is taken to stay broken, and is set aside
RETRY: Final = 10.0
LARGEST_HELD: Final = 64 << 20  # bytes of fresh files in memory at once

_CLOSED: Final = re.compile(r"(\n[ \t]*\n|\}\s*\n|</\w+>)\s*\Z")


class _Stopped(Exception):
    pass


@dataclass
class _Watched:
    stamp: tuple[int, int, int]
    changed_at: float
    due_at: float | None = 0.0  # when to look at it next; None once all of it is imported
    imported: int = 0  # the hash of the part last imported


class Watcher:
    def __init__(
        self,
        database: Database,
        paths: Sequence[str],
        options: Options,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._database = database
        self._paths = paths
        self._options = replace(options, progress=self._go_on)
        self._stop = threading.Event()
        self._clock = clock
        self._auditor = Auditor(options.rulebooks)
        self._files: dict[str, _Watched] = {}

    def poll(self) -> list[Summary]:
        """Import what is new, in one run unless there is a great deal."""
        names = [printable(path) for path in self._paths]
        taken: dict[str, _Watched] = {}
        summaries = []
        ready = self._ready(taken)
        try:
            for batch in batched(ready, lambda one: one[1], LARGEST_HELD):
                sources = [source for source, _ in batch]
                summaries.append(
                    audit_sources(self._database, sources, names, self._options, WATCH)
                )
        except BaseException:
            for path in taken:
                del self._files[path]  # so that it is tried again
            raise
        return summaries

    @contextmanager
    def running(
        self, report: Callable[[Summary], None], complain: Callable[[str], None]
    ) -> Iterator[None]:
        """Poll on a thread while the block runs."""

        def keep_polling() -> None:
            pause = POLL
            while not self._stop.wait(pause):
                began = time.monotonic()
                try:
                    summaries = self.poll()
                    for summary in summaries:
                        report(summary)
                    # Looking through a great many files must not become a core's whole work.
                    pause = POLL if summaries else max(POLL, 10 * (time.monotonic() - began))
                except _Stopped:
                    return
                except Exception as error:  # a full disk or a locked database may well pass
                    complain(f"could not import, and will try again: {first_line(error)}")
                    pause = RETRY

        thread = threading.Thread(target=keep_polling, name="watch", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stop.set()
            thread.join()

    def _go_on(self, _progress: Progress) -> None:
        """A long import ends with the server, and its run shows as interrupted."""
        if self._stop.is_set():
            raise _Stopped("the server was stopped")

    def _ready(self, taken: dict[str, _Watched]) -> Iterator[tuple[Source, int]]:
        """Each source to import, with the memory that it holds."""
        for source, file in self._due():
            taken[source.path] = file
            file.due_at = None
            quiet, size = self._clock() - file.changed_at, file.stamp[0]
            if quiet >= PATIENCE or (size > LARGEST_HELD and quiet >= SETTLE):
                yield source, 0
            elif size > LARGEST_HELD:
                file.due_at = file.changed_at + SETTLE
            elif part := self._new_part(source, file, quiet >= SETTLE):
                yield InMemory(source.name, part), len(part)

    def _due(self) -> Iterator[tuple[Source, _Watched]]:
        now = self._clock()
        for source in self._sources():
            try:
                status = os.stat(source.path)
            except OSError:
                continue
            stamp = (status.st_size, status.st_mtime_ns, status.st_ino)
            file = self._files.get(source.path)
            if file is None or file.stamp != stamp:
                # A copy in progress may carry an old time, so a change seen here counts from now.
                changed_at = now if file else min(status.st_mtime, now)
                file = _Watched(stamp, changed_at, imported=file.imported if file else 0)
                self._files[source.path] = file
            # A client makes its file before the first hand, and may never write one.
            if status.st_size and file.due_at is not None and file.due_at <= now:
                yield source, file

    def _sources(self) -> Iterator[Source]:
        for path in self._paths:
            with suppress(MissingPath):  # it may come back
                for source in walk([path]):
                    if type(source) is Source and not self._database.owns(source.real_path()):
                        yield source

    def _new_part(self, source: Source, file: _Watched, settled: bool) -> bytes:
        """Its whole hands, or nothing if these have been imported already."""
        try:
            with source.open() as stream:
                data = stream.read(file.stamp[0])
        except OSError:
            file.due_at = file.changed_at + PATIENCE  # the import will then say why
            return b""
        part = whole_hands(data, self._auditor, settled)
        if len(part) < len(data):
            file.due_at = file.changed_at + (PATIENCE if settled else SETTLE)
        if not part or hash(part) == file.imported:
            return b""
        file.imported = hash(part)
        return part


def whole_hands(data: bytes, auditor: Auditor, settled: bool) -> bytes:
    """A file, or its text up to its last whole hand. `settled` says that writing has paused."""
    last = deque(hand_texts_of(data), maxlen=1).pop()
    try:
        text = "".join(text_blocks(Document("-", io.BytesIO(data), None)))
    except Refused:
        text = ""  # packed, or no hand history at all
    closed = _CLOSED.search(text[-200:]) is not None
    verdict = auditor.audit(last).verdict
    if closed and verdict == UNSUPPORTED:
        return data
    if ((closed or settled) and not is_set_aside(verdict)) or (settled and verdict == SUMMARY):
        return data
    if last.file != "-":
        return b""  # an archive cannot be cut
    return "".join(line + "\n" for line in text.split("\n")[:-1][: last.line - 1]).encode()
