"""The second pass without a database: results wait on disk, and come back in their order."""

import pickle
import sqlite3
import tempfile
from collections import deque
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from audit.checks import Checklist
from audit.spanning.judge import judge_links
from audit.spanning.link import Link
from audit.verdict import Verdict, add_second_pass

_SCHEMA: Final = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE links (table_key TEXT, place INTEGER, link BLOB);
    CREATE TABLE judged (arrival INTEGER, judgement BLOB);
"""


class Waiting:
    def __init__(self, link: Link, verdict: Verdict) -> None:
        self.link = link
        self.verdict = verdict


class Packed(NamedTuple):
    """A batch with linked hands in it. Workers pack it, so the one spooling process need not."""

    links: list[tuple[str, int, bytes]]
    results: bytes


Batch = list[Any] | Packed


def batch_of(results: list[Any]) -> Batch:
    return _packed(results) if any([isinstance(each, Waiting) for each in results]) else results


def _packed(results: list[Any]) -> Packed:
    links = [each.link for each in results if isinstance(each, Waiting)]
    marked = [
        (True, each.verdict) if isinstance(each, Waiting) else (False, each) for each in results
    ]
    rows = [(link.table_key, link.order, pickle.dumps(link.values())) for link in links]
    return Packed(rows, pickle.dumps(marked))


def second_pass(batches: Iterator[Batch], checklist: Checklist) -> Iterator[Any]:
    """Each result in order, with every Waiting turned into its whole Verdict."""
    for batch in batches:
        if isinstance(batch, Packed):
            yield from _spooled(batch, batches, checklist)
            return
        yield from batch


def _spooled(first: Packed, rest: Iterator[Batch], checklist: Checklist) -> Iterator[Any]:
    spool = _Spool()
    try:
        spool.add(first)
        for batch in rest:
            spool.add(batch if isinstance(batch, Packed) else _packed(batch))
        spool.judge(checklist)
        yield from spool.results()
    except sqlite3.OperationalError as error:
        raise OSError(f"temporary space: {error}; set TMPDIR to a folder with room") from error
    finally:
        spool.close()


class _Spool:
    """Both files are nameless, so they go with the process however it ends."""

    def __init__(self) -> None:
        self._queue = tempfile.TemporaryFile()  # noqa: SIM115
        self._batches = 0
        self._sorter = sqlite3.connect("", check_same_thread=False)
        self._sorter.executescript(_SCHEMA)

    def add(self, batch: Packed) -> None:
        self._sorter.executemany("INSERT INTO links VALUES (?, ?, ?)", batch.links)
        pickle.dump(batch.results, self._queue)
        self._batches += 1

    def judge(self, checklist: Checklist) -> None:
        arrivals: deque[int] = deque()
        for _, findings, gaps in judge_links(self._sorted_links(arrivals), checklist):
            arrival = arrivals.popleft()
            if findings or gaps:
                row = (arrival, pickle.dumps((findings, gaps)))
                self._sorter.execute("INSERT INTO judged VALUES (?, ?)", row)

    def _sorted_links(self, arrivals: deque[int]) -> Iterator[Link]:
        query = "SELECT rowid, link FROM links ORDER BY table_key, place, rowid"
        for arrival, values in self._sorter.execute(query):
            arrivals.append(arrival)
            yield Link.of(pickle.loads(values))

    def results(self) -> Iterator[Any]:
        judged = self._sorter.execute("SELECT arrival, judgement FROM judged ORDER BY arrival")
        due = judged.fetchone()
        arrival = 0  # as SQLite numbered the links
        self._queue.seek(0)
        for _ in range(self._batches):
            for linked, result in pickle.loads(pickle.load(self._queue)):
                arrival += linked
                if due is not None and due[0] == arrival:
                    findings, gaps = pickle.loads(due[1])
                    add_second_pass(result, findings, gaps)
                    due = judged.fetchone()
                yield result

    def close(self) -> None:
        self._sorter.close()
        self._queue.close()
