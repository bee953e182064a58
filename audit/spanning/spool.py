"""The second pass without a database: batches wait on disk, and come back in their order."""

import pickle
import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final

from audit.spanning.stretches import Judgement, Row, Stretch, stretches
from workers.ordered import ordered_map

_SCHEMA: Final = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE links (table_key TEXT, place INTEGER, link BLOB);
    CREATE TABLE judged (arrival INTEGER, judgement BLOB);
"""
_SORTED: Final = "SELECT table_key, place, link, rowid FROM links ORDER BY table_key, place, rowid"


def second_pass(
    batches: Iterable[tuple[list[Row], Any]], judge: Callable[[Stretch], list[Judgement]], jobs: int
) -> Iterator[tuple[Any, list[Judgement]]]:
    """Takes each batch's links with whatever goes with them.

    Gives that back, with what there is to add to it, by the link's place among the batch's.
    """
    spool = _Spool()
    try:
        for links, results in batches:
            spool.add(links, results)
        spool.judge(judge, jobs)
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

    def add(self, links: list[Row], results: Any) -> None:
        self._sorter.executemany("INSERT INTO links VALUES (?, ?, ?)", links)
        pickle.dump((len(links), results), self._queue)
        self._batches += 1

    def judge(self, judge: Callable[[Stretch], list[Judgement]], jobs: int) -> None:
        for judgements in ordered_map(judge, stretches(self._sorter.execute(_SORTED)), jobs):
            rows = [(one[0], pickle.dumps(one[1:])) for one in judgements]
            self._sorter.executemany("INSERT INTO judged VALUES (?, ?)", rows)

    def results(self) -> Iterator[tuple[Any, list[Judgement]]]:
        judged = self._sorter.execute("SELECT arrival, judgement FROM judged ORDER BY arrival")
        due = judged.fetchone()
        first = 1  # as SQLite numbered the links
        self._queue.seek(0)
        for _ in range(self._batches):
            links, results = pickle.load(self._queue)
            judgements: list[Judgement] = []
            while due is not None and due[0] < first + links:
                findings, gaps = pickle.loads(due[1])
                judgements.append((due[0] - first, findings, gaps))
                due = judged.fetchone()
            first += links
            yield results, judgements

    def close(self) -> None:
        self._sorter.close()
        self._queue.close()
