"""Sending the work to an existing Dask cluster. This process stays the only writer."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any, Final

from audit.version import VERSION
from warehouse.database import first_line
from warehouse.errors import WarehouseError

CONNECT_WAIT: Final = 10  # seconds
WORKER_WAIT: Final = 60

# Evaluated on each worker, and written so as to need nothing of ours there.
_ASK_VERSION: Final = "__import__('audit.version').version.VERSION"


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
    except (OSError, ValueError) as error:
        raise WarehouseError(
            f"cannot reach a Dask scheduler at {address}: {first_line(error)}"
        ) from None
    try:
        yield client.get_executor(pure=False), _capacity(client, address)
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
    # The run records one version, so every verdict in it must come from that version.
    for worker, version in client.run(eval, _ASK_VERSION, {}, on_error="return").items():
        if version != VERSION and not isinstance(version, OSError):
            found = f"handaudit {version}" if isinstance(version, str) else "no handaudit"
            raise WarehouseError(f"the worker {worker} has {found}; install {VERSION} there")
    return int(sum(client.nthreads().values()))
