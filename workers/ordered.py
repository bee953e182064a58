"""Spread work over processes, and get the results back in order and in bounded memory."""

import gc
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Final, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

Item = TypeVar("Item")
Result = TypeVar("Result")

SMALL_JOB: Final = 3  # this few items are done before a pool could start
AHEAD: Final = 2  # items in flight for each worker


class WorkerError(Exception):
    """The work cannot be finished, because workers keep dying."""


def collect_seldom() -> None:
    """Hands are freed by reference counting, so Python's frequent hunts for cycles are waste."""
    gc.set_threshold(50_000, 20, 20)


def default_jobs() -> int:
    """The number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def batched(
    items: Iterable[Item], weight: Callable[[Item], int], limit: int
) -> Iterator[list[Item]]:
    """Group items until each group weighs `limit`, so that tiny ones are worth sending."""
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += weight(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int,
    executor: "Executor | None" = None,
) -> Generator[Result, None, None]:
    """Like `map`, on `jobs` processes (0 for every core) or on the caller's own executor.

    The function, items and results must pickle. Items are drawn only as results are taken. One
    job, or a small one, starts no process. Close the generator to stop the workers early.
    """
    jobs = jobs or default_jobs()
    if executor is not None:
        yield from _in_order(function, items, executor, AHEAD * jobs)
        return
    rest = iter(items)
    first = list(islice(rest, SMALL_JOB + 1)) if jobs > 1 else []
    if len(first) <= SMALL_JOB:
        yield from map(function, chain(first, rest))
        return
    from workers.pool import WorkerPool  # multiprocessing is slow to import

    pool = WorkerPool(jobs)
    try:
        yield from _in_order(function, chain(first, rest), pool, AHEAD * jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _in_order(
    function: Callable[[Item], Result], items: Iterable[Item], executor: "Executor", window: int
) -> Iterator[Result]:
    from concurrent.futures import BrokenExecutor, Future  # slow to import, as it brings logging

    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(function, item))
            if len(pending) > window:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor as error:
        raise WorkerError(str(error)) from error
    finally:
        for future in pending:
            future.cancel()
