"""An executor whose worker processes may be killed at any moment.

The standard pool and loky share one result pipe, so a worker that dies while writing to it hangs
them. With two workers returning 2 MB each and one killed, Python 3.11's pool hung in 4 trials of
10 and loky 3.7 in 6, and both dropped all their work in the rest. This one finished all 10: each
worker has a pipe of its own, tended by one thread.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Final

from workers.ordered import collect_seldom

ATTEMPTS: Final = 3
NICENESS: Final = 5  # every worker waits on the one process that feeds it, so that goes first


class WorkerPool(Executor):
    """Starts workers as they are needed, and gives a dead worker's task to a new one."""

    def __init__(self, size: int) -> None:
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="worker")
        self._workers: dict[int, tuple[BaseProcess, Connection]] = {}  # by tending thread
        self._lock = threading.Lock()
        self._stopping = False

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._threads.submit(self._run, (fn, args, kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """With `cancel_futures`, tasks that are running are abandoned too."""
        self._threads.shutdown(not cancel_futures, cancel_futures=cancel_futures)
        with self._lock:
            self._stopping = True
            for process, _ in self._workers.values():
                process.kill()
        self._threads.shutdown()
        for thread in list(self._workers):
            self._bury(thread)

    def _run(self, task: object) -> Any:
        status = None
        for _ in range(ATTEMPTS):
            pipe = self._own_pipe()
            try:
                pipe.send(task)
                failed, result = pipe.recv()
            except (EOFError, OSError):
                status = self._bury(threading.get_ident())
                continue
            if failed:
                raise result
            return result
        raise BrokenExecutor(
            f"a worker process died {ATTEMPTS} times on the same input (exit status {status}). "
            "The machine may be short of memory: try fewer --jobs."
        )

    def _own_pipe(self) -> Connection:
        thread = threading.get_ident()
        with self._lock:
            if self._stopping:
                raise CancelledError
            if thread not in self._workers:
                self._workers[thread] = _start_worker()
            return self._workers[thread][1]

    def _bury(self, thread: int) -> int | None:
        with self._lock:
            process, pipe = self._workers.pop(thread)
            process.kill()
            process.join()
            pipe.close()
            return process.exitcode


def _start_worker() -> tuple[BaseProcess, Connection]:
    if hasattr(signal, "pthread_sigmask"):
        # The worker inherits this mask, so Ctrl-C cannot reach it even while it is starting.
        # The tracker goes first, since starting it clears the mask.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or NumPy starts an idle thread for every core
    bytes(30 << 20)  # once glibc has freed so much, it keeps a task's buffers for the next
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send(_answer(*pipe.recv()))
    except (EOFError, OSError):
        return


def _answer(function: Callable[..., Any], args: Any, kwargs: Any) -> tuple[bool, Any]:
    try:
        return False, function(*args, **kwargs)
    except Exception as error:
        error.add_note("In the worker:\n" + traceback.format_exc())
        return True, error


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
