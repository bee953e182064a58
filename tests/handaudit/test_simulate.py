import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from handaudit.cli import build

APP = build(("simulate", "check", "audit"))
SMALL = ("--hands", "30", "--jobs", "1")


def run(*arguments, stdin=None):
    return CliRunner().invoke(APP, list(arguments), input=stdin, catch_exceptions=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_legal_play_checks_clean_and_says_that_it_is_simulated():
    assert "120 simulated hands" in run("simulate", *SMALL).stdout
    checked = run("check", "simulated", "--format", "jsonl")
    assert checked.exit_code == 0
    assert {json.loads(line)["site"] for line in checked.stdout.splitlines()} == {"simulated"}


def test_a_seed_gives_the_same_files_on_any_number_of_workers():
    options = ("simulate", "--hands", "20", "--faults", "0.3")
    run(*options, "--out", "one", "--jobs", "1")
    run(*options, "--out", "two", "--jobs", "2")
    run(*options, "--out", "other", "--jobs", "1", "--seed", "2")
    assert contents("one") == contents("two") != contents("other")
    assert Path("one.key.jsonl").read_text() == Path("two.key.jsonl").read_text() != ""


def test_a_room_is_the_same_on_any_number_of_workers_and_has_a_key():
    options = ("simulate", "--cheat", "all:subtle", "--hands", "20", "--tables", "2")
    assert "9 cheats; one.cheats.jsonl" in run(*options, "--out", "one", "--jobs", "1").stdout
    run(*options, "--out", "two", "--jobs", "2")
    assert contents("one") == contents("two")
    assert Path("one.cheats.jsonl").read_text().count('"strength": 0.25') == 9


def test_hands_are_shared_among_tables_from_the_first_day():
    options = ("--game", "razz", "--tables", "4", "--start", "2024-02-29", "--days", "1")
    run("simulate", *SMALL, *options)
    hands = [
        json.loads(line) for text in contents("simulated").values() for line in text.splitlines()
    ]
    assert len({hand["hand_id"] for hand in hands}) == 30
    assert len({hand["table"] for hand in hands}) == 4
    assert {hand["started_at"][:10] for hand in hands} == {"2024-02-29"}


def test_pokerstars_text_shows_only_the_heros_cards():
    text = run("simulate", *SMALL, "--format", "pokerstars", "--out", "-").stdout
    assert text.count("Dealt to ana [") == text.count("Dealt to ") > 20
    assert run("check", "-", stdin=text).exit_code == 0


def test_check_is_scored_against_the_key():
    run("simulate", *SMALL, "--faults", "0.5")
    results = run(
        "check", "simulated", "--rulebook", "simulated.rulebook.toml", "--format", "jsonl"
    )
    assert results.exit_code == 1
    assert run("simulate", "--score", "-", stdin=results.stdout).exit_code == 0
    clean = [line for line in results.stdout.splitlines(True) if '"findings": []' in line]
    Path("blind.jsonl").write_text("".join(clean))
    scored = run("simulate", "--score", "blind.jsonl")
    assert scored.exit_code == 1
    assert "was missed" in scored.stdout


def test_a_database_is_scored_conflicting_records_too():
    run("simulate", "--game", "ultimate-holdem", "--hands", "60", "--faults", "1")
    run("audit", "simulated", "--rulebook", "simulated.rulebook.toml", "--db", "a.duckdb")
    scored = run("simulate", "--score", "a.duckdb")
    assert scored.exit_code == 0, scored.stdout
    assert "| conflicting-record" in scored.stdout


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--game pinochle", "is not a game"),
        ("--game blind-draw --format pokerstars", "PokerStars does not deal"),
        ("--game stud --limit spread --format pokerstars", "PokerStars does not deal"),
        ("--game blind-draw --limit pot", "no choice of limit"),
        ("--faults 5", "from 0 to 1"),
        ("--faults nan", "from 0 to 1"),
        ("--faults 0.1 --out -", "answer key"),
        ("--cheat marked-cards", "choose from deal-bias"),
        ("--cheat soft-play:2", "not a strength"),
        ("--cheat soft-play:nan", "not a strength"),
        ("--cheat soft-play:", "not a strength"),
        ("--cheat house-edge --game stud", "add --game ultimate-holdem"),
        ("--cheat all --players 12", "--players 16"),
        ("--cheat all --out -", "answer key"),
        ("--players 30 --days 3", "leave out --days"),
        ("--players 30 --format pokerstars", "table logs"),
        ("--rulebook mine.toml", "built-in"),
        ("--start 0001-01-01", "--start"),
        ("--score results.jsonl", "no answer key"),
    ],
)
def test_bad_options_write_nothing(arguments, reason):
    result = run("simulate", *arguments.split())
    assert result.exit_code == 2
    assert reason in result.stderr
    assert not list(Path().iterdir())


def test_a_folder_in_use_is_left_alone_and_bad_results_are_named():
    run("simulate", *SMALL)
    before = contents("simulated")
    assert run("simulate", *SMALL, "--seed", "2").exit_code == 2
    assert contents("simulated") == before
    assert "standard input:1" in run("simulate", "--score", "-", stdin="[1]\n").stderr
    assert run("simulate", "--score", "missing.jsonl").exit_code == 2
