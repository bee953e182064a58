import json

import pytest

from audit.rulebooks import load_rulebooks
from tests.warehouse.support import (
    WRONG_BRING_IN,
    command,
    contents,
    hand,
    numbered,
    row,
    rows,
    run,
    write,
)
from warehouse.database import Database
from warehouse.errors import DatabaseBusy
from warehouse.evidence.verify import verify
from warehouse.gate.suites import Suite
from warehouse.load import texts
from warehouse.pipeline import Options
from warehouse.reaudit import reaudit


@pytest.fixture
def lax(tmp_path):
    book = tmp_path / "lax.toml"
    book.write_text('extends = "house"\n[rules]\nbring-in-wrong-player = "off"\n')
    return book


@pytest.fixture
def hands(tmp_path):
    logs = [hand(1, WRONG_BRING_IN), hand(2), hand(2, WRONG_BRING_IN), hand(3) | {"game": "whist"}]
    return write(tmp_path / "a.jsonl", *logs, numbered(2, skim=5), numbered(1))


def test_findings_go_and_come_back_with_their_ids_and_triage(database, hands, lax, tmp_path):
    digest = run(database, hands).digest
    finding = row(database, "FROM findings WHERE hand_id = '1'")["finding_id"]
    command(database, "triage", finding, "--set", "dismissed", "--note", "ruling 7", "--who", "qa")
    before = contents(database)
    moved = hands.rename(tmp_path / "gone.jsonl")

    result = command(database, "reaudit", "--rulebook", lax, "--format", "json")
    changes = json.loads(result.stdout)
    assert (result.exit_code, changes["appeared"]["count"]) == (0, 0)
    assert [one["finding_id"] for one in changes["went"]["findings"]] == [finding]
    assert rows(database, "SELECT edition FROM finding_history WHERE hand_id = '1'") == [(0,)]
    fresh = Database(tmp_path / "fresh.duckdb")
    run(fresh, moved, rulebooks=load_rulebooks([str(lax)]))
    assert rows(database, "SELECT DISTINCT rulebook FROM hands") == [("lax",)]
    assert [len(part) for part in contents(database)] == [len(part) for part in contents(fresh)]
    assert contents(database)[0] == contents(fresh)[0]

    result = command(database, "reaudit")
    assert (result.exit_code, "1 finding appeared" in result.stdout) == (1, True)
    assert contents(database) == before
    assert verify(database, digest).problems == []


def test_set_aside_hands_get_another_chance(database, tmp_path, monkeypatch):
    monkeypatch.setattr(texts, "_PAGE_TEXT", 1)
    only = {"column": "hand_id", "value_set": ["1"]}
    suite = Suite(
        "s", True, "hands", [{"type": "expect_column_values_to_be_in_set", "kwargs": only}]
    )
    run(database, write(tmp_path / "a.jsonl", *map(hand, range(150))), suites=[suite])
    assert reaudit(database, Options(jobs=1)).recovered == 149
    assert rows(database, "SELECT (SELECT count(*) FROM hands), count(*) FROM set_aside") == [
        (150, 0)
    ]


def test_a_reaudit_shows_nothing_until_it_ends_and_takes_in_what_arrives(
    database, hands, lax, tmp_path
):
    run(database, hands)
    before = contents(database)
    books = load_rulebooks([str(lax)])

    def stop(progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        reaudit(database, Options(books, batch_hands=1, progress=stop))
    assert contents(database) == before

    def meanwhile(progress):
        if progress.done == 6:
            run(database, write(tmp_path / "b.jsonl", hand(9, WRONG_BRING_IN)))
            with pytest.raises(DatabaseBusy, match="already a reaudit"):
                reaudit(database)

    assert reaudit(database, Options(books, progress=meanwhile)).went.count == 2
    assert rows(database, "SELECT verdict FROM hands WHERE hand_id = '9'") == [("clean",)]
    assert verify(database).problems == []


def test_triage_keeps_every_decision(database, hands):
    run(database, hands)
    listed = json.loads(command(database, "triage", "--format", "json").stdout)
    assert [one["status"] for one in listed] == ["open"] * 3
    finding = listed[0]["finding_id"]
    command(database, "triage", finding, "--set", "confirmed", "--who", "qa")
    last = command(database, "triage", finding, "--set", "dismissed", "--note", "\x1b[2Jfine")
    assert last.stdout.startswith(f"{finding} is dismissed")
    assert ("confirmed  qa" in last.stdout, "\x1b" in last.stdout) == (True, False)
    assert command(database, "triage", "--status", "open").stdout.endswith("2 findings.\n")

    refused = command(database, "triage", finding, "nothing", "--set", "open")
    assert (refused.exit_code, "no finding nothing" in refused.stderr) == (2, True)
    assert command(database, "triage", "--set", "open").exit_code == 2
    assert rows(database, "SELECT count(*) FROM triage_history") == [(2,)]


def test_a_token_follows_its_site_to_its_one_name(database):
    database.create()
    with database.write() as connection:
        connection.execute(
            "INSERT INTO api_tokens VALUES ('t', 'player', 'PokerStars', 'ana', '', now(), NULL)"
        )
    reaudit(database)
    assert rows(database, "SELECT site FROM api_tokens") == [("pokerstars",)]
