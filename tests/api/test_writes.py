"""Uploads and triage, and a database that others use too."""

import gzip
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

from api.app import create_app
from api.context import Service
from handaudit.cli import build
from tests.api.support import app_for, every, get, ids, refused, sample_files, serving
from tests.warehouse.support import WRONG_BRING_IN, hand, lines
from warehouse.database import Database
from warehouse.pipeline import Options


def test_check_gives_what_the_command_does_and_stores_nothing(client, tmp_path, monkeypatch):
    files = [*sample_files(), ("packed.gz", gzip.compress(lines(hand("zipped")).encode()))]
    for name, data in files:
        (tmp_path / name).write_bytes(data)
    monkeypatch.chdir(tmp_path)
    command = ["check", "--format", "jsonl", *(name for name, _ in files)]
    printed = CliRunner().invoke(build(("check",)), command).stdout.splitlines()
    page = client.post("/api/v1/check", files=[("file", one) for one in files]).json()
    assert page == {"items": [json.loads(line) for line in printed], "next": None}
    assert page["items"][-1]["hand_id"] == "zipped"
    assert ids(client, "hands", hand_id="zipped") == set()


@pytest.mark.parametrize("path", ["/api/v1/check", "/api/v1/imports"])
def test_a_bad_upload_names_the_field(client, path):
    refused(client.post(path), 422, "file")
    refused(client.post(path, files={"upload": b"x"}), 422, "file")
    refused(client.post(path, data={"file": "text"}), 422, "file")
    broken = {"Content-Type": "multipart/form-data; boundary=b"}
    refused(client.post(path, content=b"no parts", headers=broken), 400, "file")


def test_the_size_limit_holds_with_or_without_a_stated_length(sample):
    def streamed():
        yield b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
        yield from [b"x" * 1000] * 20
        yield b"\r\n--b--\r\n"

    multipart = {"Content-Type": "multipart/form-data; boundary=b"}
    with serving(app_for(sample, upload_limit=10_000)) as client:
        assert client.post("/api/v1/check", files={"file": b"x" * 9000}).status_code == 200
        stated = refused(client.post("/api/v1/check", files={"file": b"x" * 11_000}), 413, "file")
        assert "0.01 MB" in stated["detail"]
        refused(client.post("/api/v1/imports", content=streamed(), headers=multipart), 413, "file")


def test_an_import_blocks_nothing_and_shifts_no_page(database):
    begun, release = threading.Event(), threading.Event()

    def hold(_progress):
        begun.set()
        release.wait()

    app = create_app(Service(database, Options(jobs=1, progress=hold)))
    upload = {"file": ("../new.jsonl", lines(hand("new", WRONG_BRING_IN), hand("d1")).encode())}
    with serving(app) as client, ThreadPoolExecutor(1) as pool:
        importing = pool.submit(client.post, "/api/v1/imports", files=upload)
        try:
            assert begun.wait(120)
            assert get(client, "runs")["items"][0]["status"] == "running"
            before, first = every(client, "violations"), get(client, "violations", limit=4)
        finally:
            release.set()
        summary = importing.result().json()
        assert (summary["hands_seen"], summary["imported"], summary["errors"]) == (2, 1, 1)
        assert first["items"] + get(client, "violations", cursor=first["next"])["items"] == before
        assert get(client, "violations")["items"][0]["hand_id"] == "new"


def test_triage_is_kept_in_order_and_leaves_the_queue(database):
    with serving(app_for(database)) as client:
        [finding] = every(client, "violations", hand_id="wrong")
        path = f"/api/v1/violations/{finding['finding_id']}/triage"
        client.post(path, json={"status": "confirmed"})
        decided = client.post(path, json={"status": "dismissed", "note": "<b>misdeal</b>"}).json()
        assert [(one["status"], one["note"], one["who"]) for one in decided["history"]] == [
            ("confirmed", "", "local"),
            ("dismissed", "<b>misdeal</b>", "local"),
        ]
        assert ids(client, "violations", status="dismissed") == {"wrong"}
        assert "wrong" not in ids(client, "violations", status="not-dismissed")
        assert "Not dismissed" in client.get("/findings?status=not-dismissed").text
        assert get(client, "overview", table="two")["by_currency"][0]["at_stake"] == "0"

        as_json = {"Content-Type": "application/json"}
        refused(client.post(path, json={"status": "gone"}), 422, "status")
        refused(client.post(path, content=b"{", headers=as_json), 422, "body")
        half_pair = rb'{"status": "open", "note": "\ud800"}'
        refused(client.post(path, content=half_pair, headers=as_json), 422, "note")
        refused(client.post("/api/v1/violations/none/triage", json={"status": "open"}), 404)


def test_a_missing_database_is_made_and_every_list_is_empty(tmp_path):
    with serving(app_for(Database(tmp_path / "new.duckdb"))) as client:
        for path in ("violations", "hands", "players", "stats", "sessions", "runs", "set-aside"):
            assert get(client, path) == {"items": [], "next": None}
        assert get(client, "overview")["hands"] == 0


def test_a_database_locked_by_another_program_is_a_503(database, monkeypatch):
    monkeypatch.setenv("HANDAUDIT_LOCK_WAIT", "0.1")
    hold = (
        "import duckdb, sys; db = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    )
    command = [sys.executable, "-c", hold, database.name]
    with serving(app_for(Database(database.path))) as client:
        assert ids(client, "hands")  # which must leave the file free
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
            assert other.stdout.readline()
            busy = client.get("/api/v1/hands")
            assert "locked" in refused(busy, 503)["detail"]
            assert busy.headers["retry-after"]
            assert get(client, "health")["status"] == "ok"
        assert ids(client, "hands")


def test_a_decision_on_a_history_that_has_grown_is_refused(database):
    with serving(app_for(database)) as client:
        path = f"/api/v1/violations/{get(client, 'violations')['items'][0]['finding_id']}"

        def decide(**decision):
            return client.post(f"{path}/triage", json=decision)

        refused(decide(status="open", seen=1), 409)
        assert decide(status="dismissed", note="ruling 17", seen=0).status_code == 200
        detail = refused(decide(status="open", seen=0), 409)["detail"]
        assert detail.startswith("local marked")
        assert "ruling 17" in detail
        assert decide(status="confirmed").status_code == 200
        assert [one["status"] for one in get(client, path)["history"]] == ["dismissed", "confirmed"]
