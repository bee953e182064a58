"""Sending the work to an existing Dask cluster. This process stays the only writer."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from functools import partial
from typing import Any, Final

from audit.version import build_id
from warehouse.errors import WarehouseError, first_line

CONNECT_WAIT: Final = 10  # seconds
WORKER_WAIT: Final = 60

_TLS_HINT: Final = "; TLS needs `distributed.comm.tls` in Dask's configuration"
# Evaluated on each worker, and written so as to need nothing of ours there.
_ASK_BUILD: Final = "__import__('audit.version').version.build_id()"


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many tasks its workers can run at once."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise WarehouseError(
            "--scheduler needs Dask; install handaudit with its `cluster` extra"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    connect: Any = Client
    try:
        client = connect(address, timeout=CONNECT_WAIT, set_as_default=False)
    except Exception as error:  # for missing TLS settings, Dask raises TypeError or RuntimeError
        hint = _TLS_HINT if address.startswith("tls:") else ""
        raise WarehouseError(
            f"cannot reach a Dask scheduler at {address}: {first_line(error)}{hint}"
        ) from None
    try:
        yield _SameBuild(client.get_executor(pure=False)), _capacity(client, address)
    except (KilledWorker, CancelledError) as error:
        raise WarehouseError(
            f"the cluster at {address} could not finish: {first_line(error) or 'cancelled'}."
            " What was committed is safe; run the command again"
        ) from error
    finally:
        client.close()


def _capacity(client: Any, address: str) -> int:
    try:
        client.wait_for_workers(1, timeout=WORKER_WAIT)
    except TimeoutError:
        raise WarehouseError(f"the scheduler at {address} has no workers; start some") from None
    for worker, build in client.run(eval, _ASK_BUILD, {}, on_error="return").items():
        if build != build_id() and not isinstance(build, OSError):
            raise _other_build(f"the worker {worker}", build, build_id())
    return int(sum(client.nthreads().values()))


class _SameBuild(Executor):
    """A run records one version, so a worker that joins in the middle of it is checked too."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._executor.submit(_on_build, build_id(), partial(fn, **kwargs), *args)


def _on_build(wanted: str, work: Callable[..., Any], *args: Any) -> Any:
    if build_id() != wanted:
        raise _other_build("a worker", build_id(), wanted)
    return work(*args)


def _other_build(worker: str, build: object, wanted: str) -> WarehouseError:
    found = f"handaudit {build}" if isinstance(build, str) else "an older handaudit, or none"
    return WarehouseError(f"{worker} has {found}; install this one, {wanted}, there")
