"""The second pass without a database: results wait on disk, and come back in their order."""

import pickle
import sqlite3
import tempfile
from collections import deque
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from audit.result import Finding, Unchecked
from audit.spanning.judge import judge_links
from audit.spanning.link import Link
from audit.verdict import Verdict, with_second_pass

_SCHEMA: Final = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE links (table_key TEXT, place INTEGER, link TEXT);
    CREATE TABLE judged (arrival INTEGER, judgement BLOB);
"""


class Waiting(NamedTuple):
    """A linked hand's verdict, packed by the worker so that the one spooling process need not."""

    table_key: str
    order: int
    link: str
    verdict: bytes


def waiting(link: Link, verdict: Verdict) -> Waiting:
    return Waiting(link.table_key, link.order, link.dumps(), pickle.dumps(verdict))


def second_pass(results: Iterator[Any]) -> Iterator[Any]:
    """Turn each Waiting into its whole Verdict. Anything else passes through, in order."""
    for result in results:
        if isinstance(result, Waiting):
            yield from _spooled(result, results)
            return
        yield result


def _spooled(first: Waiting, rest: Iterator[Any]) -> Iterator[Any]:
    spool = _Spool()
    try:
        spool.add(first)
        for result in rest:
            spool.add(result)
        spool.judge()
        yield from spool.results()
    except sqlite3.OperationalError as error:
        raise OSError(f"temporary space: {error}; set TMPDIR to a folder with room") from error
    finally:
        spool.close()


class _Spool:
    """Both files are nameless, so they go with the process however it ends."""

    def __init__(self) -> None:
        self._queue = tempfile.TemporaryFile(buffering=1 << 20)  # noqa: SIM115
        self._count = 0
        self._sorter = sqlite3.connect("", check_same_thread=False)
        self._sorter.executescript(_SCHEMA)

    def add(self, result: object) -> None:
        if isinstance(result, Waiting):
            row = (result.table_key, result.order, result.link)
            self._sorter.execute("INSERT INTO links VALUES (?, ?, ?)", row)
            pickle.dump((True, result.verdict), self._queue)
        else:
            pickle.dump((False, result), self._queue)
        self._count += 1

    def judge(self) -> None:
        arrivals: deque[int] = deque()
        for _, findings, gaps in judge_links(self._sorted_links(arrivals)):
            packed = pickle.dumps((findings, gaps)) if findings or gaps else None
            self._sorter.execute("INSERT INTO judged VALUES (?, ?)", (arrivals.popleft(), packed))

    def _sorted_links(self, arrivals: deque[int]) -> Iterator[Link]:
        query = "SELECT rowid, link FROM links ORDER BY table_key, place, rowid"
        for arrival, text in self._sorter.execute(query):
            arrivals.append(arrival)
            yield Link.loads(text)

    def results(self) -> Iterator[Any]:
        judged = self._sorter.execute("SELECT judgement FROM judged ORDER BY arrival")
        self._queue.seek(0)
        for _ in range(self._count):
            linked, result = pickle.load(self._queue)
            yield _whole(pickle.loads(result), judged.fetchone()[0]) if linked else result

    def close(self) -> None:
        self._sorter.close()
        self._queue.close()


def _whole(first: Verdict, packed: bytes | None) -> Verdict:
    if packed is None:
        return first
    judgement: tuple[list[Finding], list[Unchecked]] = pickle.loads(packed)
    return with_second_pass(first, judgement[0], judgement[1])
