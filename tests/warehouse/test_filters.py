import subprocess
import sys

import duckdb
import pytest
from typer.main import get_command

from handaudit.cli import build
from handaudit.filter_flags import flag
from warehouse import filters
from warehouse.filters import HANDS, About, BadFilter, read_filters
from warehouse.sql import Where, bind

SEATS = {
    "aces": ("Ah Ad", ""),
    "suited": ("Kh Ah", ""),
    "offsuit": ("Ad Ks", ""),
    "nines": ("9c 9d", ""),
    "tens": ("Tc Td", ""),
    "ace-ten": ("Ac Tc", ""),
    "omaha": ("Qs 4h Jd 4c", ""),
    "split-jacks": ("Js 2c 8d", "Jh 3c 4d 5s"),
    "late-sevens": ("7s 2d 7c", "3h 7d Qc Qh"),
    "unseen": ("", "6h 6d"),
}


@pytest.fixture(scope="module")
def seats():
    with duckdb.connect() as connection:
        connection.execute("CREATE TABLE seats (name TEXT, cards TEXT, up_cards TEXT)")
        for name, cards in SEATS.items():
            connection.execute("INSERT INTO seats VALUES (?, ?, ?)", [name, *cards])
        yield connection


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("AA", "aces"),
        ("aks", "suited"),
        ("KAo", "offsuit"),
        ("AK", "suited offsuit"),
        ("QJo", "omaha"),
        ("QJs", ""),
        ("TT+", "aces tens split-jacks"),
        ("1010", "tens"),
        ("99-44", "nines omaha"),
        ("ATs+", "suited ace-ten"),
        ("AJs+", "suited"),
        ("A2s-ATs", "ace-ten"),
        ("99, AKo", "nines offsuit"),
        ("J2J", "split-jacks"),
        ("732", "late-sevens"),
        ("732s", ""),
        ("77", ""),
        ("7 7 7", "late-sevens"),
        ("6 6", "unseen"),
        ("Ad Ks", "offsuit"),
        ("A Ks", "offsuit"),
        ("Qc,7c", "late-sevens"),
        ("QJ44", "omaha"),
    ],
)
def test_cards_in_players_notation(seats, cards, expected):
    where = read_filters(HANDS, {"cards": cards}).where(About.SEAT)
    found = seats.execute(*bind("SELECT name FROM seats WHERE ?", where)).fetchall()
    assert {name for (name,) in found} == set(expected.split())


@pytest.mark.parametrize(
    "cards", ["AAs", "AKQ+", "AK-QJ", "77-AK", "A2s-A5o", "A+", "Zz", " ", ","]
)
def test_cards_that_mean_nothing_are_refused(cards):
    with pytest.raises(BadFilter, match="write"):
        read_filters(HANDS, {"cards": cards})


def test_pieces_of_sql_bring_their_values_in_order():
    inner = Where().equal(a="?", b=None).add("c = ? OR d", 2)
    text, values = bind("SELECT ? FROM t WHERE ? LIMIT ?", "\udc80", inner, 3)
    assert text == "SELECT ? FROM t WHERE (a = ?) AND (c = ? OR d) LIMIT ?"
    assert values == ["?", "?", 2, 3]


@pytest.mark.parametrize(
    ("name", "offered"),
    [("stats", "STATS"), ("sessions", "STATS"), ("triage", "FINDINGS"), ("report", "REPORT")],
)
def test_every_filter_of_a_list_is_a_flag_of_its_command(name, offered):
    command = get_command(build((name,))).commands[name]
    flags = {flag(one.name) for one in getattr(filters, offered).values()}
    assert flags < {option for parameter in command.params for option in parameter.opts}


def test_the_flags_cost_no_slow_import():
    code = "import sys, handaudit.filter_flags; print({'duckdb', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
