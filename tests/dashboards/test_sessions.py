"""A player's first page, his sessions and tournaments, his zone and his joined names."""

import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.api.support import app_for, bearer, get, serving
from tests.dashboards.test_pages import links, read
from tests.ingest.stars_hands import HOLDEM
from tests.ingest.summaries import stars, stars_hand, winamax
from tests.warehouse.support import command, hand, lines
from warehouse.database import Database
from warehouse.pipeline import Options, audit_bytes
from warehouse.tokens import add_token

NEW_YORK = {"Cookie": "browser_zone=America/New_York"}


def played(number, day, clock, hero="ana"):
    """ana wins 16, bo loses 0.50 and cy loses 17. The time is New York's."""
    text = re.sub(r"- 2021.*", f"- 2021/07/{day:02} {clock}:00 ET", HOLDEM, count=1)
    text = text.replace("#9001", f"#{number}")
    if hero == "cy":  # the same hand, with her in his seat
        text = re.sub(r"\b(ana|cy)\b", lambda name: "cy" if name[1] == "ana" else "ana", text)
        text = text.replace("Dealt to cy [Ah Kh]", "Dealt to ana [Qc Qd]")
    return text


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """Her night of 4 July runs past midnight, and the file has it out of order."""
    database = Database(tmp_path_factory.mktemp("sessions") / "own.duckdb")
    texts = [played(3, 5, "00:10"), played(1, 4, "23:40"), played(2, 4, "23:50", "cy")]
    texts += [played(4, 1, "12:00"), stars_hand(), stars(), winamax()]
    elsewhere = hand("x", started_at="2021-07-05T04:00:00Z", currency="USD")  # she wins 1
    files = [("own.txt", "\n\n".join(texts).encode()), ("room.jsonl", lines(elsewhere).encode())]
    assert audit_bytes(database, files, Options(jobs=1)).errors == 0
    return database


@pytest.fixture(scope="module")
def server(stored):
    auditor = bearer(add_token(stored, "floor", "auditor"))
    token = bearer(add_token(stored, "bo", "player", "pokerstars", "bo"))
    with serving(app_for(stored)) as client:
        client.headers.update(auditor)
        client.bo = token
        yield client


def figures(page):
    found = re.findall(r'class="figure[^>]*href="([^"]*)".*?label">(.*?)<.*?<b>(.*?)</b>', page)
    return {label: (unescape(href), re.sub("<.*?>", "", text)) for href, label, text in found}


def hands_in(page):
    return re.findall(r'href="/hand\?site=\w+&amp;id=(\w+)', page)


def test_a_players_database_opens_on_results_and_a_rooms_on_the_audit(server, client):
    assert figures(read(server, "/"))["Net winnings"][1] == "+$31.00"
    assert "Audit overview" in read(server, "/overview")
    assert "Audit overview" in read(client, "/")


def test_the_last_session_in_her_zone_with_its_hands_in_order(server):
    page = read(server, "/session", NEW_YORK)
    assert "Sun 4 Jul 2021, 23:40 to 00:10" in page and "America/New_York time" in page
    losses, wins, in_order = re.split(
        "Biggest wins|in order of play", page.split("Biggest losses")[1]
    )
    assert (hands_in(losses), sorted(hands_in(wins))) == (["2"], ["1", "3"])
    assert hands_in(in_order) == ["1", "2", "3"]
    said = figures(page)
    assert [said[label][1] for label in ("Net winnings", "Hands")] == ["+$15.00", "3"]
    address = said["Net winnings"][0]
    whole = get(server, "hands/totals", **dict(parse_qsl(urlsplit(address).query)))
    assert (whole["hands"], whole["results"][0]["net"]) == (3, "15")


def test_a_tournaments_session_has_a_graph_of_chips_and_no_winnings(server):
    page = read(server, "/session", currency="tournament")
    assert "Chips over 1 hand: +17.50" in page and "Net winnings" not in page


@pytest.mark.parametrize(
    ("cookies", "shown", "hands"),
    [
        ("", "UTC", ["1", "2", "3"]),
        ("browser_zone=Nowhere", "UTC", ["1", "2", "3"]),
        ("browser_zone=Asia/Tokyo; chosen_zone=America/New_York", "America/New_York", ["3"]),
    ],
)
def test_a_day_is_the_viewers_day(server, cookies, shown, hands):
    day = {"site": "pokerstars", "from": "2021-07-05", "to": "2021-07-05"}
    page = read(server, "/hands", {"Cookie": cookies}, **day)
    assert (sorted(hands_in(page)), f"<option>{shown}</option>" in page) == (hands, True)


def test_the_overviews_days_are_too(server):
    page = read(server, "/overview", NEW_YORK)
    assert "/hands?from=2021-07-04T04%3A00%3A00Z&to=2021-07-05T04%3A00%3A00Z" in links(page)
    days = get(server, "overview", timezone="America/New_York")["by_time"]
    assert [(day["start"], day["hands"]) for day in days] == [
        ("2021-07-01T04:00:00Z", 1), ("2021-07-04T04:00:00Z", 3), ("2021-07-05T04:00:00Z", 2),
    ]  # fmt: skip


def test_commands_take_the_zone_from_the_environment(stored):
    zone = {"HANDAUDIT_TIMEZONE": "America/New_York"}
    printed = command(stored, "sessions", "--player", "ana", env=zone).stdout
    assert "Started (America/New_York)" in printed and "2021-07-04 23:40" in printed
    shown = command(stored, "show", "pokerstars", "1", env=zone).stdout
    assert "2021-07-04 23:40:00 America/New_York" in shown


def test_joined_names_are_one_player_until_they_are_separated(server, stored):
    join = ("join", "<Ana>", "PokerStars:ana", "testroom:ana", "winamax:ana")
    assert command(stored, "names", *join).exit_code == 0
    page = read(server, "/session", person="<Ana>")
    assert hands_in(page.split("in order of play")[1]) == ["1", "2", "x", "3"]
    assert figures(read(server, "/"))["Net winnings"][1] == "+$32.00"
    assert len(get(server, "tournaments", person="<Ana>")["items"]) == 2
    for path in ("/player", "/leaks", "/sessions", "/tournaments"):
        assert "&lt;Ana&gt;" in read(server, path, person="<Ana>")
        read(server, path, server.bo, 403, person="<Ana>")
    taken = server.post("/names/join", data={"person": "Bo", "site": "winamax", "player": "ana"})
    assert (taken.status_code, "separate it first" in taken.text) == (422, True)
    assert server.post("/names/separate", data={"person": "<Ana>"}).status_code == 303
    assert figures(read(server, "/"))["Net winnings"][1] == "+$31.00"


def test_the_tournaments_page_has_profit_return_and_cashes_and_opens_the_hands(server):
    page = read(server, "/tournaments", currency="USD")
    said = [figures(page)[label][1] for label in ("Profit", "Return on investment", "Cashes")]
    assert said == ["+$4.00", "+80.0%", "1"]
    [address] = [address for address in links(page) if "tournament=71" in address]
    assert hands_in(read(server, address)) == ["9001"]
    assert "Tournaments</a>" in read(server, "/player", site="winamax", player="ana")


def test_a_token_reads_no_other_players_results(server):
    assert [one["player"] for one in get(server, "tournaments", server.bo)["items"]] == ["bo"]
    for path in ("/tournaments", "/session", "/sessions"):
        read(server, path, server.bo, 403, player="ana")
