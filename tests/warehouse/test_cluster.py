import socket

import psutil
import pytest

from audit import version
from tests.warehouse.support import audit_paths, command, contents, numbered, run, write
from warehouse import cluster
from warehouse.database import Database
from warehouse.errors import WarehouseError
from warehouse.load import plan
from warehouse.pipeline import Options

distributed = pytest.importorskip("distributed", reason="the `cluster` extra is not installed")


def test_a_cluster_that_loses_a_worker_gives_the_local_result(database, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "TASK_SIZE", 1)
    drop = tmp_path / "drop"
    for part in range(30):
        write(drop / f"{part}.jsonl", *(numbered(n, n // 50) for n in range(part, 300, 30)))
    local = Database(tmp_path / "local.duckdb")
    assert run(local, drop).errors == 5

    loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        local_directory=tmp_path / "dask",
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        **loopback,
    ) as dask:
        victim = psutil.Process(dask.workers[0].pid)

        def kill_once(progress):
            if progress.hands_seen == 50:
                victim.kill()

        with cluster.cluster(dask.scheduler_address) as (executor, capacity):
            options = Options(jobs=capacity, executor=executor, progress=kill_once)
            audit_paths(database, [str(drop)], options)
        assert (capacity, victim.is_running()) == (2, False)
        assert contents(database) == contents(local)

        by_command = Database(tmp_path / "command.duckdb")
        assert (
            command(by_command, "audit", drop, "--scheduler", dask.scheduler_address).exit_code == 1
        )
        assert contents(by_command) == contents(local)

        with cluster.cluster(dask.scheduler_address) as (executor, _):
            monkeypatch.setattr(cluster, "build_id", lambda: "0.1.0+other")
            with pytest.raises(WarehouseError, match="a worker has handaudit"):
                executor.submit(abs, 1).result()
        refused = command(by_command, "audit", drop, "--scheduler", dask.scheduler_address)
        assert (refused.exit_code, "this one, 0.1.0+other" in refused.stderr) == (2, True)


def test_a_scheduler_that_is_not_there_is_named(database, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_WAIT", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, and never listened on
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        result = command(database, "audit", tmp_path, "--scheduler", address)
    assert (result.exit_code, f"cannot reach a Dask scheduler at {address}" in result.stderr) == (
        2,
        True,
    )
    assert not database.exists()


def test_tls_without_settings_is_named(database, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_WAIT", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tls://127.0.0.1:{ours.getsockname()[1]}"
        result = command(database, "audit", tmp_path, "--scheduler", address)
    assert (result.exit_code, "TLS needs" in result.stderr) == (2, True)


def test_the_same_version_with_other_code_is_another_build(tmp_path, monkeypatch):
    rule = tmp_path / "audit" / "rule.py"
    rule.parent.mkdir()
    monkeypatch.setattr(version, "__file__", str(rule))
    builds = []
    for code in (b"cap = 3\n", b"cap = 3\r\n", b"cap = 4\n"):
        rule.write_bytes(code)
        builds.append(version.build_id.__wrapped__())
    assert builds[0] == builds[1] != builds[2]
