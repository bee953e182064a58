import csv
import io
import json

import pytest
from typer.testing import CliRunner

from handaudit.cli import build
from tests.warehouse.stats.room import ODD_NAMES
from warehouse import stats
from warehouse.filters import Filters
from warehouse.spreadsheet import as_text

APP = build(("stats", "sessions"))


@pytest.fixture
def run(room):
    def run(command, *arguments):
        words = [command, "--db", str(room.path), *arguments]
        return CliRunner().invoke(APP, words, catch_exceptions=False)

    return run


def test_json_holds_the_rows_of_the_queries(run, room):
    everybody = Filters()
    for command, rows in (("stats", stats.all_stats), ("sessions", stats.all_sessions)):
        assert json.loads(run(command, "--format", "json").stdout) == list(rows(room, everybody))


@pytest.mark.parametrize("command", ["stats", "sessions"])
def test_csv_keeps_a_formula_as_text_and_a_loss_as_a_number(run, command):
    text = run(command, "--site", "elsewhere", "--format", "csv").stdout
    rows = {row["player"]: row["net"] for row in csv.DictReader(io.StringIO(text))}
    assert rows == {"'=1+1": "1", ODD_NAMES[1]: "-1"}


def test_csv_has_a_column_for_every_key_of_every_game(run):
    rows = {
        r["player"]: r for r in csv.DictReader(io.StringIO(run("stats", "--format=csv").stdout))
    }
    assert (rows["eve"]["bets.play.net"], rows["eve"]["vpip.count"]) == ("40", "")
    assert rows["gus"]["cards_drawn.1.2.count"] == "1"


@pytest.mark.parametrize("cell", ["=1", "+1", "-x", "@x", "\tx", "  =1"])
def test_what_a_spreadsheet_would_run(cell):
    assert (as_text(cell), as_text("a" + cell)) == ("'" + cell, "a" + cell)


@pytest.mark.parametrize("command", ["stats", "sessions"])
def test_text_spells_out_escapes_and_calls_chips_chips(run, command):
    text = run(command).stdout
    assert "\\x1b[31m[red]'; --" in text
    assert "\x1b" not in text
    assert "tournament chips (not money)" in text


@pytest.mark.parametrize(
    ("player", "line"),
    [
        ("ana", "Complete 75% 3 4 Made the first full bet, when able to"),
        ("cy", "All-in net +40.00, by equity in 1 all-in"),
        ("gus", "Draw 1 1 0% 0% 100% 0%"),
        ("fay", "Trips 100.00 -100.00 -3.50"),
    ],
)
def test_a_profile(run, player, line):
    text = run("stats", "--player", player).stdout
    assert line.split() in [each.split() for each in text.splitlines()]


def test_text_says_what_it_leaves_out(run):
    assert "2 busiest of 12 players" in run("stats", "--top", "2").stderr
    assert "last 2 sessions" in run("sessions", "--last", "2").stderr


@pytest.mark.parametrize("command", ["stats", "sessions"])
@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("--player anna", 0, "did you mean ana"),
        ("--stake 9/9", 0, "10/20"),
        ("--from 2030-01-01", 0, "no hands match"),
        ("--game poker", 2, "--game"),
        ("--to yesterday", 2, "--to: 'yesterday' is not a date"),
        ("--from 2025-02-01 --to 2025-01-01", 2, "--to: the period ends before it begins"),
        ("--db nowhere.duckdb", 2, "there is no database"),
    ],
)
def test_nothing_found_says_why(run, command, arguments, status, said):
    result = run(command, "--format", "json", *arguments.split())
    assert (result.exit_code, result.stdout) == (status, "" if status else "[]\n")
    assert said in result.stderr
