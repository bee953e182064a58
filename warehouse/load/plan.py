"""Which files need reading, and their chunks gathered into tasks of an even size."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Final

from ingest.chunks import chunks
from ingest.sources import Source
from warehouse.database import Database
from warehouse.frames import storable
from warehouse.load.hashing import Hashed, all_hashed, hashed
from warehouse.load.work import FromFile, FromStore
from workers.ordered import batched

TASK_SIZE: Final = 1 << 20  # characters
_FILE_WEIGHT: Final = 1000  # what a file costs beyond its text, in characters
_GROUP_BYTES: Final = 256 << 20  # hashed before the database is asked, and while still cached
_GROUP_FILES: Final = 16_000

_KNOWN: Final = """
SELECT sha256, max(hands), coalesce(max(aside), 0)
FROM standing_files LEFT JOIN (
    SELECT run_id, file_number, count(*) AS aside
    FROM stored_texts WHERE hand_key IN (SELECT hand_key FROM set_aside) GROUP BY ALL
) USING (run_id, file_number)
ANTI JOIN (
    -- A version that could not read tournament summaries kept only the start of each file.
    FROM stored_texts WHERE hand_key IN (
        SELECT hand_key FROM stored_set_aside SEMI JOIN derived_results USING (hand_key)
        WHERE verdict = 'unreadable'
    )
) USING (run_id, file_number)
WHERE settled AND sha256 IN (SELECT unnest(string_split(?, ' '))) GROUP BY ALL
"""


@dataclass
class File:
    file_number: int
    file: str
    sha256: str
    hands: int = 0
    unchanged: bool = False
    settled: bool = False
    set_aside: int = 0  # of an unchanged file's hands

    def row(self, run_id: int, read_again: bool) -> dict[str, object]:
        return {
            "run_id": run_id,
            "file_number": self.file_number,
            "file": storable(self.file),
            "sha256": self.sha256,
            "hands": self.hands,
            "unchanged": self.unchanged,
            "settled": self.settled and not read_again,
        }


def in_tasks(texts: Iterable[FromStore]) -> Iterator[list[FromStore]]:
    return batched(texts, lambda one: len(one.text) + len(one.context) + 100, TASK_SIZE)


class Plan:
    """Tasks are drawn ahead of their results, so it remembers which files each one completes."""

    def __init__(self, database: Database, sources: Iterable[Source], jobs: int) -> None:
        self._database = database
        others = (one for one in sources if not database.owns(one.real_path()))
        self._hashed = all_hashed(others, jobs)
        self._ended: list[File] = []
        self._completed: deque[list[File]] = deque()
        self.tasks_made = 0
        self.bytes_done = 0

    def tasks(self) -> Iterator[list[FromFile]]:
        for task in batched(self._parts(), lambda part: part.chunk.size + _FILE_WEIGHT, TASK_SIZE):
            self._completed.append(self._ended)
            self._ended = []
            self.tasks_made += 1
            yield task

    def close(self) -> None:
        self._hashed.close()

    def completed(self) -> list[File]:
        """Call once for each result in turn, and once more at the end."""
        return self._completed.popleft() if self._completed else self._ended

    def _parts(self) -> Iterator[FromFile]:
        least = _GROUP_BYTES // _GROUP_FILES
        number = 0
        for group in batched(self._hashed, lambda one: max(one.size(), least), _GROUP_BYTES):
            known = self._known([one.sha256 for one in group])
            for one in group:
                number += 1
                done = self.bytes_done + one.size()
                if one.sha256 in known:
                    hands, aside = known[one.sha256]
                    file = File(number, one.source.name, one.sha256, hands, True, set_aside=aside)
                    self._ended.append(file)
                else:
                    yield from self._read(number, hashed(one.source) if one.stale() else one)
                self.bytes_done = done

    def _read(self, number: int, one: Hashed) -> Iterator[FromFile]:
        end = self.bytes_done + one.size()
        refused = False
        for chunk in chunks(one.source):
            # A refusal may be the machine's fault, such as no room to unpack, so it is tried again.
            refused = refused or any(not (text or form) for _, text, form, _ in chunk.pieces)
            self.bytes_done = min(self.bytes_done + chunk.size, end)
            yield FromFile(number, chunk)
        sha256 = "" if one.stale() else one.sha256
        settled = bool(sha256) and not refused
        self._ended.append(File(number, one.source.name, sha256, settled=settled))

    def _known(self, hashes: list[str]) -> dict[str, tuple[int, int]]:
        """For each of these files that has been read before: its hands, and those set aside."""
        with self._database.read() as connection:
            rows = connection.execute(_KNOWN, [" ".join(hashes)]).fetchall()
        return {sha256: (hands, aside) for sha256, hands, aside in rows}
