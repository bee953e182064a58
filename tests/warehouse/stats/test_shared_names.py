"""A name that many people bear is never presented as one player."""

import json

from typer.testing import CliRunner

from handaudit.cli import build
from tests.ingest.test_bovada import STUD
from tests.warehouse.support import hand, run, write
from warehouse import stats
from warehouse.filters import Filters
from warehouse.pipeline import audit_bytes


def test_a_shared_name_is_marked_in_every_answer(database, tmp_path):
    log = json.loads(json.dumps(hand(1)).replace('"ana"', '"Hero"'))
    run(database, write(tmp_path / "a.jsonl", log))
    with database.read() as connection:
        for ask in (stats.list_players, stats.player_stats):
            marks = {row["player"]: row["is_person"] for row in ask(connection, Filters())}
            assert marks == {"Hero": False, "bo": True}

    def text(*words):
        command = ["stats", "--db", str(database.path), *words]
        return CliRunner().invoke(build(("stats", "sessions")), command).stdout

    assert "Hero *" in text()
    assert "who saved these histories" in text("--player", "Hero")
    assert "shared name" not in text("--player", "Hero")
    assert "shared name" not in text("--player", "bo")
    audit_bytes(database, [("stud.txt", STUD.encode())])
    assert "shared name" in text("--player", "Seat+1")
    assert "who saved these histories" in text("--player", "[ME]")
