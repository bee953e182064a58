import re
from html import unescape
from urllib.parse import urlsplit

import pytest

from tests.api.support import ODD_NAMES, app_for, get, serving
from tests.ingest.test_bovada import STUD
from warehouse.database import Database
from warehouse.pipeline import audit_bytes

BROWSER = {"Accept": "text/html"}
LISTS = ("/", "/findings", "/hands", "/players", "/player", "/sessions", "/runs", "/set-aside")


def read(client, path, token=None, status=200, **query):
    headers = BROWSER | (token or {})
    response = client.get(path, params=query or None, headers=headers, follow_redirects=True)
    assert response.status_code == status, (path, response.text[-1500:])
    assert response.headers["content-type"].startswith("text/html")
    return response.text


def links(page):
    return [unescape(href) for href in re.findall(r'<a [^>]*href="(/[^"#]*)', page)]


def kind(address):
    """Addresses that differ only in their values lead to the same kind of page."""
    parts = urlsplit(address)
    return re.sub(r"\d+", "", parts.path), frozenset(re.findall(r"(\w+)=", parts.query))


@pytest.mark.parametrize("who", ["auditor", "ana"])
def test_every_page_that_is_linked_opens_and_has_nothing_inline(guarded, who):
    waiting, seen = ["/"], {"/"}
    while waiting:
        page = read(guarded.client, waiting.pop(), getattr(guarded, who))
        assert not re.search(r'<script(?![^>]* src="/static/)|<style| style=| on\w+=', page)
        assert not re.search(r'(src|href)="(\w+:)?//', page)
        for address in links(page):
            path, _ = kind(address)
            if path not in seen and not path.startswith("/api/"):
                seen.add(path)
                waiting.append(address)
    assert {"/hand", "/player", "/rules"} <= seen


def test_the_overviews_figures_open_as_many_rows_as_they_say(client):
    overview = read(client, "/", site="testroom")
    cells = re.findall(r'<a href="(/(?:hands|findings|set-aside)\?[^"]*)">(\d+)</a>', overview)
    cells += re.findall(r'class="figure[^>]*href="([^"]*)".*?<b>(\d+)</b>', overview)
    figures = {kind(unescape(href)): (unescape(href), int(count)) for href, count in cells}
    assert len(figures) > 8
    for address, count in figures.values():
        rows = re.findall(r'href="/hand\?|href="/set-aside/', read(client, address))
        assert len(rows) == count, address


def test_a_session_opens_exactly_its_hands(client):
    page = read(client, "/player", site="testroom", player="ana")
    latest = next(
        address for address in links(page) if "sort=time" in address and "from=" in address
    )
    assert re.findall(r"site=testroom&amp;id=(\w+)", read(client, latest)) == ["d5"]


def test_the_export_keeps_the_queues_filters(client):
    page = read(client, "/findings", table="two", limit=5)
    export = next(address for address in links(page) if "format=csv" in address)
    assert len(client.get(export).text.splitlines()) == 2


def test_the_overview_offers_the_report_for_its_dates(client):
    page = read(client, "/", to="2025-02-03")
    (report,) = [address for address in links(page) if address.startswith("/api/")]
    assert report.endswith("to=2025-02-03")
    assert "attachment" in client.get(report).headers["content-disposition"]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_an_odd_name_survives_the_link_to_its_hand(client, name):
    (address,) = [a for a in links(read(client, "/hands", table=name)) if a.startswith("/hand?")]
    page = read(client, address)
    assert f"<bdi>{name}</bdi>" in unescape(page)
    assert "<script>" not in page


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        ("/", "from", "yesterday"),
        ("/findings", "rule", "out-of-trun"),
        ("/findings", "cursor", "nonsense"),
        ("/hands", "cards", "Zz"),
        ("/hands", "limit", "0"),
        ("/players", "cursor", "x"),
        ("/player", "game", "snap"),
        ("/sessions", "to", "never"),
        ("/set-aside", "run_id", "9" * 30),
        ("/runs", "cursor", "x"),
    ],
)
def test_a_bad_filter_is_named(client, path, field, value):
    page = read(client, path, status=422, **{field: value})
    assert re.search(f'role="alert">(The filter <code>)?{field}', page)


@pytest.mark.parametrize(
    "path", ["/nowhere", "/hand?site=x&id=y", "/player?player=nobody", "/runs/99", "/set-aside/0"]
)
def test_what_is_missing_gets_a_page_with_a_way_on(client, path):
    assert "There is nothing here" in read(client, path, status=404)


def test_a_step_past_the_end_shows_the_last(client):
    page = read(client, "/hand", site="testroom", id="wrong", step=10**6)
    assert re.search(r'data-last="\d+">The hand is over', page)


def test_every_page_of_an_empty_database_says_what_to_do(tmp_path):
    with serving(app_for(Database(tmp_path / "empty.duckdb"))) as client:
        for path in LISTS:
            assert re.search(r'class="(panel )?empty', read(client, path)), path


def test_the_players_page_gives_the_apis_numbers(client):
    page = read(client, "/player", site="testroom", player="ana", game="stud")
    (stats,) = get(client, "stats", site="testroom", player="ana", game="stud")["items"]
    brought_in = "{count} of {opportunities}".format(**stats["bring_in"])
    assert re.search(f"Bring-in</dt>\\s*<dd>.*{brought_in}", re.sub("</?a[^>]*>", "", page))
    assert f"Winnings over {stats['hands']} hands" in page


def test_a_player_sees_no_unshown_card_and_no_source(guarded):
    hidden = ("ace of spades", "ace of hearts", "&#34;As&#34;", "room.jsonl")
    whole = read(guarded.client, "/hand", guarded.auditor, site="testroom", id="unshown")
    own = read(guarded.client, "/hand", guarded.ana, site="testroom", id="unshown")
    assert all(secret in whole for secret in hidden)
    assert not [secret for secret in (*hidden, "As Ah", "pair of aces") if secret in own]
    assert "king of clubs" in own


def test_a_player_is_kept_to_his_own_pages(guarded):
    client, ana = guarded.client, guarded.ana
    for path in ("/runs", "/runs/1", "/set-aside", "/import", "/player?player=bo"):
        read(client, path, ana, 403)
    read(client, "/hand", ana, 404, site="testroom", id="without-ana")
    decision = {"findings": ["any"], "status": "dismissed"}
    assert client.post("/findings/triage", json=decision, headers=ana).status_code == 403


def test_the_owner_of_a_history_is_not_told_that_his_name_is_shared(tmp_path):
    database = Database(tmp_path / "own.duckdb")
    audit_bytes(database, [("stud.txt", STUD.encode())])
    with serving(app_for(database)) as client:
        own = read(client, "/player", site="bovada", player="[ME]")
        other = read(client, "/player", site="bovada", player="Seat+1")
    assert "the player who saved them" in own
    assert ("shared name" in own, "shared name" in other) == (False, True)
