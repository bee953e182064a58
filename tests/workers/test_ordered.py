import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import psutil
import pytest

from tests.outside import ROOT
from workers.ordered import WorkerError, batched, ordered_map


def process_of(item):
    return item, os.getpid()


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return marker.name


def test_results_come_in_order_from_other_processes():
    results = list(ordered_map(process_of, range(20), 2))
    assert [item for item, _ in results] == list(range(20))
    assert os.getpid() not in {process for _, process in results}
    assert not any(psutil.pid_exists(process) for _, process in results)


@pytest.mark.parametrize(("items", "jobs"), [(3, 8), (20, 1)])
def test_a_small_or_single_job_starts_no_process(items, jobs):
    assert {process for _, process in ordered_map(process_of, range(items), jobs)} == {os.getpid()}


def test_items_are_drawn_only_as_results_are_taken():
    items = count()
    with ThreadPoolExecutor(2) as executor:
        results = ordered_map(str, items, 2, executor)
        assert next(results) == "0"
        results.close()
    assert next(items) < 10


def test_a_dead_workers_item_is_done_again(tmp_path):
    markers = [tmp_path / name for name in "abcde"]
    for marker in markers[1:]:
        marker.touch()
    assert list(ordered_map(die_once, markers, 2)) == list("abcde")


def test_an_item_that_kills_every_worker_fails_cleanly():
    with pytest.raises(WorkerError, match="died 3 times"):
        list(ordered_map(os._exit, [9] * 5, 2))


def test_an_exception_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        list(ordered_map(int, "1234x", 2))


def test_busy_workers_exit_when_the_parent_is_killed():
    script = (
        "import time; from workers.ordered import ordered_map\n"
        "for _ in ordered_map(time.sleep, [0, 0, 600, 600, 600], 2): print(flush=True)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE
    ) as parent:
        assert parent.stdout.readline() == parent.stdout.readline() == b"\n"
        parent.kill()
        # The workers share the pipe, so it ends only once they have all gone.
        assert parent.communicate(timeout=60)[0] == b""


def test_batches_fill_to_the_limit():
    assert list(batched(["aa", "b", "cccc", "d"], len, 3)) == [["aa", "b"], ["cccc"], ["d"]]
