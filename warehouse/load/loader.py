"""Gathers the workers' results into batches, and commits each while the next is being read."""

import gc
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Final

from warehouse.gate.gate import warm_up
from warehouse.load.audited import Audited
from warehouse.load.plan import File
from warehouse.load.store import Store

BATCH_HANDS: Final = 40_000
BATCH_TEXT: Final = 40 << 20  # characters; with the above, this is what bounds memory
WORTH_COLLECTING: Final = 4 << 20


def is_full(audited: Audited, batch_hands: int) -> bool:
    return audited.rows >= batch_hands or audited.size >= BATCH_TEXT


class Loader:
    """A context manager. On leaving it, for any reason, the batch being committed is finished."""

    def __init__(self, store: Store, batch_hands: int = BATCH_HANDS) -> None:
        self._store = store
        self._batch_hands = batch_hands
        self._audited = Audited()
        self._files: list[File] = []
        self._hands_by_file: Counter[int] = Counter()
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="writer")
        self._writing: Future[None] | None = None
        self._warm = False
        self.hands_seen = 0

    def __enter__(self) -> "Loader":
        return self

    def __exit__(self, *_: object) -> None:
        self._writer.shutdown(cancel_futures=True)

    def warm_up(self) -> None:
        """Have the gate's slow import done beside the reading. A failure shows at the gate."""
        if not self._warm:
            self._warm = True
            self._writer.submit(warm_up)

    def add(self, audited: Audited, completed: Sequence[File] = ()) -> None:
        if audited.rows and not self._store.reaudit:
            self._hands_by_file.update(audited.origins())
        self.hands_seen += audited.rows
        for file in completed:
            if file.unchanged:
                self.hands_seen += file.hands
            else:
                file.hands = self._hands_by_file.pop(file.file_number, 0)
        self._audited.extend(audited)
        self._files += completed
        if self._writing is not None and self._writing.done():
            self._writing.result()  # stop at once if it failed
        if is_full(self._audited, self._batch_hands):
            self._send()

    def flush(self) -> None:
        if self._audited.rows or self._files:
            self._send()
        self._wait()

    def _send(self) -> None:
        self._wait()
        self._writing = self._writer.submit(self._commit, self._audited, self._files)
        self._audited, self._files = Audited(), []

    def _commit(self, audited: Audited, files: list[File]) -> None:
        self._store.commit(audited, files)
        if audited.size >= WORTH_COLLECTING:
            # A commit leaves cycles that hold its batch: large, but too few to prompt a collection.
            gc.collect()

    def _wait(self) -> None:
        if self._writing is not None:
            self._writing.result()
            self._writing = None
