"""The real command, in a process of its own."""

import json
import re
import signal
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from decimal import Decimal

import httpx
import pytest
from typer.testing import CliRunner

from api.server import listen
from handaudit.cli import build
from tests.api.support import app_for, eventually, every, ids, serving
from tests.outside import CORPUS, needs_corpus
from tests.warehouse.support import hand, lines, write
from warehouse.database import Database


def command(name, *arguments):
    return CliRunner().invoke(build((name,)), [name, *map(str, arguments)])


@contextmanager
def served(*arguments):
    line = [sys.executable, "-m", "handaudit", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            assert url, server.stderr.read()
            with httpx.Client(base_url=url[0], timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()
    assert server.returncode == 0


def test_it_audits_first_watches_and_lets_an_audit_run_beside_it(tmp_path):
    db, table = tmp_path / "new.duckdb", write(tmp_path / "hands" / "table.jsonl", hand("first"))
    with served(table.parent, "--watch", "--db", db) as client:
        assert ids(client, "hands") == {"first"}
        with table.open("a") as file:
            file.write(lines(hand("appended")))
        beside = command("audit", write(tmp_path / "night.jsonl", hand("beside")), "--db", db)
        assert beside.exit_code == 0, beside.output
        eventually(lambda: ids(client, "hands") == {"first", "appended", "beside"})
        assert client.get("/").status_code == 200


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["--watch"], "needs a file or folder"), (["no-such-folder"], "no such file"), ([], "in use")],
)
def test_what_stops_it_from_starting(tmp_path, arguments, complaint):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        result = command("serve", *arguments, "--db", tmp_path / "a.duckdb", "--port", port)
    assert result.exit_code == 2
    assert complaint in result.stderr
    assert list(tmp_path.iterdir()) == []


def tampered_hand(folder):
    """A real hand, renumbered, with its pot paid to a player who folded."""
    text = (folder / "7-stud-200911.txt").read_text("utf-8-sig").split("\n\n")[0]
    winner, loser = re.search(r"(.+) collected \$", text)[1], re.search(r"(.+): folds", text)[1]
    return re.sub(r"#\d+:", "#1:", text).replace(f"\n{winner} collected", f"\n{loser} collected")


@needs_corpus
def test_violations_and_stats_are_what_check_found(tmp_path):
    folder, db = CORPUS / "pokerstars" / "stud", tmp_path / "stud.duckdb"
    tampered = tmp_path / "tampered.txt"
    tampered.write_text(tampered_hand(folder))
    printed = command("check", folder, tampered, "--format", "jsonl").stdout.splitlines()
    checked = {one["hand_id"]: one for one in map(json.loads, printed)}  # a repeat counts once
    with serving(app_for(Database(db))) as client:
        assert command("audit", folder, tampered, "--db", db).exit_code == 1
        violations, stats = every(client, "violations", order="oldest"), every(client, "stats")
    found = [(one["hand_id"], finding) for one in checked.values() for finding in one["findings"]]
    assert ("1", "wrong-winner") in [(hand_id, finding["rule"]) for hand_id, finding in found]
    for (hand_id, finding), violation in zip(found, violations, strict=True):
        assert violation == violation | finding | {"hand_id": hand_id}
    expected, given = Counter(), Counter()
    for one in checked.values():
        for player, net in one["net"].items():
            expected.update({(player, "hands"): 1, (player, "net"): Decimal(net)})
    for row in stats:
        player = row["player"]
        given.update({(player, "hands"): row["hands"], (player, "net"): Decimal(row["net"])})
    assert given == expected
    assert stats == json.loads(command("stats", "--db", db, "--format", "json").stdout)
