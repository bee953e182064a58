"""Faults done to the real command, in a process of its own."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest

from tests.warehouse.support import command, contents, numbered, rows, run, write
from warehouse.database import Database
from warehouse.evidence.verify import verify
from warehouse.pipeline import audit_bytes

resource = pytest.importorskip("resource", reason="these faults are done with POSIX signals")

HANDS = 240
ERRORS = 7  # money leaves bo's stack once in every thirty hands


@pytest.fixture(scope="module")
def drop(tmp_path_factory):
    """Padding makes a few hands into enough text for a pool of workers and several batches."""
    folder = tmp_path_factory.mktemp("drop")
    chance = random.Random(1)
    logs = [numbered(n, n // 30, note=chance.randbytes(15_000).hex()) for n in range(HANDS)]
    write(folder / "a.jsonl", *logs[:100])
    write(folder / "b.jsonl", *logs[100:])
    return folder


@pytest.fixture(scope="module")
def unharmed(drop, tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("unharmed") / "audit.duckdb")
    assert run(database, drop).errors == ERRORS
    return contents(database)


@contextmanager
def auditing(database, drop, *more, **options):
    words = ["audit", drop, "--db", database.path, "--jobs", "2", "--format", "json", *more]
    with subprocess.Popen(
        [sys.executable, "-m", "handaudit", *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        **options,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def until(condition, process, pause=0.1):
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert process.poll() is None, process.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(pause)
    return result


def stored(database):
    return rows(database, "SELECT count(*) FROM hands")[0][0] if database.exists() else 0


def assert_recovers(database, drop, unharmed):
    before = stored(database)
    assert 0 < before < HANDS
    assert rows(database, "SELECT status, imported FROM runs") == [("interrupted", before)]
    assert verify(database).problems == []
    assert audit_bytes(database, []).errors == 0  # an upload does not answer for the broken run

    result = command(database, "audit", drop, "--jobs", "1", "--format", "json")
    summary = json.loads(result.stdout)
    assert (summary["imported"], summary["duplicates"]) == (HANDS - before, before)
    assert (result.exit_code, summary["errors"], summary["reported_for"]) == (1, ERRORS, [1])
    assert contents(database) == unharmed
    assert verify(database, summary["digest"]).problems == []
    assert command(database, "audit", drop).exit_code == 0


def test_kill_9_in_the_middle_of_a_commit(database, drop, unharmed):
    log = database.path.with_name(database.path.name + ".wal")
    with auditing(database, drop, "--batch-size", "40") as process:
        until(lambda: stored(database), process, 0.2)
        assert rows(database, "SELECT status FROM runs") == [("running",)]
        workers = psutil.Process(process.pid).children()
        until(log.exists, process, 0.001)
        process.kill()
    until_gone = psutil.wait_procs(workers, timeout=2)[1]
    assert [one for one in until_gone if one.status() != psutil.STATUS_ZOMBIE] == []
    assert_recovers(database, drop, unharmed)


def test_ctrl_c(database, drop, unharmed):
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background test run inherits it ignored

    with auditing(database, drop, "--batch-size", "30", preexec_fn=heed_ctrl_c) as process:
        until(lambda: stored(database), process, 0.2)
        os.killpg(process.pid, signal.SIGINT)
        _, complaint = process.communicate()
    assert (process.returncode, complaint) == (130, "handaudit: interrupted\n")
    assert_recovers(database, drop, unharmed)


def test_a_full_disk(database, drop, unharmed):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5 << 20, 5 << 20))

    with auditing(database, drop, "--batch-size", "40", preexec_fn=little_room) as process:
        _, complaint = process.communicate()
    assert (process.returncode, complaint.count("\n"), "free space" in complaint) == (2, 1, True)
    assert_recovers(database, drop, unharmed)


def test_a_dead_worker_and_a_second_audit_at_once(database, drop, unharmed):
    def workers():
        children = psutil.Process(process.pid).children()
        return [one for one in children if "spawn_main" in " ".join(one.cmdline())]

    with auditing(database, drop, "--batch-size", "60") as process:
        until(workers, process, 0.02)[0].kill()
        until(lambda: stored(database), process, 0.2)
        ours = run(database, drop / "b.jsonl", batch_hands=60)
        theirs = json.loads(process.communicate()[0])
    assert (theirs["hands_seen"], theirs["imported"] + ours.imported) == (HANDS, HANDS)
    assert theirs["errors"] + ours.errors == ERRORS
    assert rows(database, "SELECT DISTINCT status FROM runs") == [("finished",)]
    assert contents(database) == unharmed
    assert verify(database).problems == []


def test_a_run_over_unchanged_files_does_not_import_the_gate(database, drop):
    run(database, drop)
    with auditing(database, drop, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}) as process:
        printed, imports = process.communicate()
    assert (process.returncode, json.loads(printed)["duplicates"]) == (0, HANDS)
    assert ("duckdb" in imports, "great_expectations" in imports) == (True, False)
