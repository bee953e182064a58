"""Each file's SHA-256, by which it is known. A date proves nothing, so every run takes it anew."""

import hashlib
import os
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from itertools import tee
from typing import Final, NamedTuple

from ingest.sources import Pipe, Source
from workers.ordered import batched, default_jobs, ordered_map

_TASK_FILES: Final = 1000
_SMALL: Final = 1 << 18  # bytes. A larger file is hashed just before it is read, while it is cached
_MOST_JOBS: Final = 4

Stamp = tuple[int, int, int] | None


class Hashed(NamedTuple):
    source: Source
    stamp: Stamp
    sha256: str

    def stale(self) -> bool:
        return self.stamp != _stamp(self.source)

    def size(self) -> int:
        return self.stamp[0] if self.stamp else 0


def hashed(source: Source) -> Hashed:
    return Hashed(source, _stamp(source), _sha256(source))


def all_hashed(sources: Iterable[Source], jobs: int) -> Generator[Hashed, None, None]:
    """In order. Thousands of small files are shared out among processes on this machine."""
    groups, again = tee(batched(sources, lambda _: 1, _TASK_FILES))
    tasks = ([one.path if type(one) is Source else "" for one in group] for group in again)
    jobs = min(jobs or _MOST_JOBS, default_jobs(), _MOST_JOBS)
    with closing(ordered_map(_small_files, tasks, jobs)) as results:
        for found, group in zip(results, groups, strict=True):
            for source, done in zip(group, found, strict=True):
                yield Hashed(source, *done) if done else hashed(source)


def _small_files(paths: list[str]) -> list[tuple[Stamp, str] | None]:
    return [_small_file(path) for path in paths]


def _small_file(path: str) -> tuple[Stamp, str] | None:
    """None for any other, and for one that cannot be read."""
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        status = os.fstat(file.fileno())
        if status.st_size <= _SMALL:
            return _stamp_of(status), hashlib.sha256(file.readall()).hexdigest()
    return None


def _sha256(source: Source) -> str:
    try:
        return source.sha256()
    except OSError:
        if isinstance(source, Pipe):
            raise  # what has flowed is gone, so going on would lose hands
        return ""  # reading it will say why


def _stamp(source: Source) -> Stamp:
    """Only for noticing that a file changed under us."""
    if isinstance(source, Pipe):
        return None
    try:
        return _stamp_of(os.stat(source.path))
    except OSError:
        return None


def _stamp_of(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ino
