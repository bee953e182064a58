"""The room's own rules, starting with the three in the manual. The hands and lists are made up."""

import json
import re
from datetime import date, datetime
from decimal import Decimal

import pytest
from typer.testing import CliRunner

from audit.rulebooks import RulebookError, load_rulebooks
from handaudit.cli import build
from tests.api.support import renamed
from tests.outside import ROOT
from tests.warehouse.support import command, hand, rows, run, write
from warehouse.errors import RoomRuleError
from warehouse.evidence.verify import verify
from warehouse.pipeline import Options
from warehouse.reaudit import reaudit
from warehouse.room_rules.lists import RoomList, table_of
from warehouse.room_rules.query import try_queries

FOUND = "SELECT hand_id, rule, player, message FROM findings ORDER BY ALL"


def at(hour, day=2, other="bo", **keys):
    """A hand in which ana wins 1 from the other."""
    played = hand(f"{day}-{hour}", started_at=f"2026-03-{day:02}T{hour:02}:00:00Z", **keys)
    return renamed(played, "bo", other)


def book_with(tmp_path, sql, more=""):
    path = tmp_path / "room.toml"
    path.write_text(f"extends = 'house'\n[[queries]]\nid = 'own'\nsql = '''{sql} '''\n{more}")
    return load_rulebooks([str(path)])


@pytest.fixture
def manual(tmp_path):
    text = (ROOT / "docs" / "room-rules.md").read_text("utf-8")
    for name, content in re.findall(r"`(\w+\.csv)`:\n\n```csv\n(.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(content)
    [book] = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)
    (tmp_path / "riverside.toml").write_text(book)
    return tmp_path / "riverside.toml"


def test_the_manuals_rules_over_three_nights_and_a_reaudit(database, manual, tmp_path):
    books = load_rulebooks([str(manual)])
    before_his_exclusion = at(9, other="cy") | {"started_at": "2026-02-28T09:00:00Z"}
    first = [at(1), at(3), at(5, other="cy"), at(6, other="di"), before_his_exclusion, at(23, 1)]
    night = command(database, "audit", write(tmp_path / "1.jsonl", *first), "--rulebook", manual)
    assert night.exit_code == 1
    found = [
        ("2-5", "self-excluded", "cy", "cy is excluded until 2026-09-01"),
        ("2-6", "one-household", "ana", "ana and di are of household H-17"),
    ]
    assert rows(database, FOUND) == found
    assert rows(database, "SELECT hand_id FROM hands WHERE verdict = 'violations'") == [("2-5",)]
    [line] = json.loads(
        command(database, "triage", "--rule", "self-excluded", "--format", "json").stdout
    )
    assert "mean self-excluded" in command(database, "triage", "--rule", "self-exclude").stderr

    # A changed list leaves earlier hands alone. A late hand puts bo over his limit an hour sooner.
    (tmp_path / "excluded.csv").write_text("player,begins,ends\n")
    assert run(database, write(tmp_path / "2.jsonl", at(7), at(8)), rulebooks=books).errors == 1
    assert run(database, write(tmp_path / "3.jsonl", at(2)), rulebooks=books).errors == 2
    losses = [
        (f"2-{hour}", "loss-limit", "bo", f"bo had lost {lost}.00 that day, and the limit is 2.5")
        for hour, lost in ((7, 3), (8, 4))
    ]
    assert rows(database, FOUND) == found + losses
    excluded = (
        "SELECT contains(text, 'cy') FROM lists WHERE file LIKE '%excluded.csv' ORDER BY run_id"
    )
    assert rows(database, excluded) == [(True,), (False,), (False,)]

    result = reaudit(database, Options(books, jobs=1))
    assert result.appeared.count == 0
    assert [one["finding_id"] for one in result.went.findings] == [line["finding_id"]]
    assert rows(database, "SELECT verdict FROM hands WHERE hand_id = '2-5'") == [("clean",)]
    assert verify(database).problems == []


def test_within_hides_old_hands_and_only_the_rulebooks_sites_count(database, tmp_path):
    sql = "SELECT site, hand_id, count(*) OVER () AS message FROM hands"
    run(database, write(tmp_path / "old.jsonl", at(1), at(1, 19)))
    book_with(tmp_path, sql, f"[[queries]]\nid = 'near'\nwithin = '1 day'\nsql = '{sql}'")
    book = tmp_path / "room.toml"
    book.write_text("sites = ['testroom']\n" + book.read_text())
    new = write(tmp_path / "new.jsonl", at(1, 20), at(2, 20, site="elsewhere"))
    run(database, new, rulebooks=load_rulebooks([str(book)]))
    assert rows(database, FOUND) == [("20-1", "near", "", "3"), ("20-1", "own", "", "4")]


def test_check_and_rules_know_them(manual, tmp_path):
    def output(*words):
        return CliRunner().invoke(build(words[:1]), [*words, "--rulebook", str(manual)]).stdout

    verdict = output("check", str(write(tmp_path / "a.jsonl", at(1))), "--format", "jsonl")
    assert "loss-limit" in {gap["rule"] for gap in json.loads(verdict)["unchecked"]}
    assert re.search(r"one-household +warning +Two accounts", output("rules"))
    assert "FROM seats JOIN limits" in output("rules", "loss-limit")


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("SELECT site, hand_id, mesage FROM seats", 'Referenced column "mesage" not found'),
        ("SELECT site, hand_id FROM seats", "it has no message"),
        ("SELEC 1", "Parser Error"),
        ("DELETE FROM stored_hands", "may only read"),
        ("SELECT 1; SELECT 2", "single SELECT"),
        ("FROM read_csv('other.csv')", r"it reads read_csv\(\)"),
        ("FROM 'other.csv'", "it reads other.csv"),
        ("WITH api_tokens AS (FROM api_tokens) FROM api_tokens", "it reads api_tokens"),
    ],
)
def test_a_broken_query_is_named_before_anything_is_stored(database, tmp_path, sql, said):
    with pytest.raises(RoomRuleError, match=f"the query own in the rulebook room .*{said}"):
        run(database, write(tmp_path / "a.jsonl", at(1)), rulebooks=book_with(tmp_path, sql))
    assert not database.exists()


def test_a_query_may_name_its_own_parts(tmp_path):
    sql = """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3),
        Mine AS (FROM Seats, n, range(2)) SELECT site, hand_id, i AS Message FROM mine; -- done"""
    assert try_queries(book_with(tmp_path, sql)) == {}


def test_a_query_that_breaks_on_real_rows_judges_them_once_mended(database, tmp_path):
    file = write(tmp_path / "a.jsonl", at(1))
    sql = "SELECT site, hand_id, game{} AS message FROM hands"
    with pytest.raises(RoomRuleError, match="Conversion Error"):
        run(database, file, rulebooks=book_with(tmp_path, sql.format("::INTEGER")))
    assert run(database, file, rulebooks=book_with(tmp_path, sql.format(""))).errors == 1


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("[[queries]]\nid = 'own'\nsql = 'x'", "another rule has the id own"),
        ("[[queries]]\nid = 'wrong-winner'\nsql = 'x'", "another rule has the id wrong-winner"),
        ("[[queries]]\nid = 'other'", "needs both an id and its sql"),
        ("within = 'a week'", "is not a length of time"),
        ("[lists]\nbanned = 'absent.csv'", "lists.banned: there is no file"),
    ],
)
def test_a_rulebooks_mistakes_are_named(tmp_path, more, said):
    with pytest.raises(RulebookError, match=said):
        book_with(tmp_path, "SELECT 1", more)


@pytest.mark.parametrize(
    "saved",
    [
        "player,ends,most\n007,2026-03-31,1200.5\nJosé,,3\n".encode(),
        "\ufeffplayer;ends;most;\r\n007;31.03.2026;1.200,50;\r\n;;;\r\nJosé;;3;\r\n".encode(),
        'player, ends, most\n\n007 , 3/31/2026, "1,200.50"\nJosé,,3'.encode("cp1252"),
        "player\tends\tmost\n007\t31/03/2026 00:00\t1200.50\nJosé\t\t3\n".encode("utf-16"),
        "sep=;\nplayer;ends;most\n007;2026-03-31T02:00+02:00;1200,5\nJosé;;3\n".encode(),
    ],
)
def test_a_list_reads_alike_however_it_was_saved(tmp_path, saved):
    (tmp_path / "l.csv").write_bytes(saved)
    sql = "SELECT site, hand_id, most AS message FROM seats JOIN l USING (player)"
    [one] = try_queries(book_with(tmp_path, sql, "[lists]\nl = 'l.csv'")).values()
    assert table_of(one).rows() == [
        ("007", date(2026, 3, 31), Decimal("1200.5")),
        ("José", None, 3),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("ends\n01/02/2026", f"could be {datetime(2026, 2, 1)} or {datetime(2026, 1, 2)}"),
        ("player;most\nana;1,500", "could be 1500 or 1.500"),
        ("player\nSmith, J", "line 2 has more cells"),
        ("", "its first line must give each column a name"),
    ],
)
def test_an_ambiguous_list_is_refused(text, said):
    with pytest.raises(RoomRuleError, match=said):
        table_of(RoomList("l.csv", "", text))
