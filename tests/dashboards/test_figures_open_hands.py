"""Every figure on a player's pages is a link to a list that has that count and net."""

import re
from decimal import Decimal
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.api.support import app_for, get, serving
from tests.dashboards.test_pages import links, read
from tests.ingest.stars_hands import HOLDEM
from tests.warehouse import evening
from tests.warehouse.stats import room
from tests.warehouse.support import lines
from warehouse.database import Database
from warehouse.filters import HANDS, read_filters
from warehouse.pipeline import Options, audit_bytes
from warehouse.queries.hands import list_hands
from warehouse.queries.paging import Ordered
from warehouse.queries.scope import EVERYTHING
from warehouse.queries.totals import totals

FIGURE = re.compile(r'href="(/hands\?[^"]*)"((?: data-(?:hands|net|times)="[^"]*")+)')
ANA = {"site": "testroom", "player": "ana"}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("figures") / "evening.duckdb")
    others = [log for log in room.logs() if log["game"] in ("blind-draw", "ultimate-holdem")]
    text = lines(*evening.logs(), *(log | {"hand_id": log["game"]} for log in others))
    files = [("evening.jsonl", text.encode()), ("ana.txt", HOLDEM.encode())]
    audit_bytes(database, files, Options(jobs=1))
    return database


@pytest.fixture(scope="module")
def server(stored):
    with serving(app_for(stored)) as client:
        yield client


@pytest.mark.parametrize(
    ("path", "player", "fewest"),
    [("/player", "ana", 90), ("/player", "gus", 10), ("/player", "eve", 4),
     ("/leaks", "ana", 20), ("/players", "ana", 5)],
)  # fmt: skip
def test_each_figure_equals_its_list(server, stored, path, player, fewest):
    figures = dict(FIGURE.findall(read(server, path, site="testroom", player=player)))
    assert len(figures) >= fewest
    with stored.read() as connection:
        for address, attributes in figures.items():
            said = dict(re.findall(r'data-(\w+)="([^"]*)"', attributes))
            wanted = read_filters(HANDS, dict(parse_qsl(urlsplit(unescape(address)).query)))
            if "times" in said:
                assert totals(connection, EVERYTHING, wanted)["times"] == int(said["times"]), (
                    address
                )
                continue
            rows = list_hands(connection, EVERYTHING, wanted, Ordered()).items
            assert len(rows) == int(said["hands"]), address
            if "net" in said:
                assert sum(row.seat.net for row in rows) == Decimal(said["net"]), address


def test_the_totals_at_and_without_showdown_open_their_hands(server):
    nets = {
        reached: get(server, "hands/totals", **query)
        for address in links(read(server, "/player", **ANA))
        for query in [dict(parse_qsl(urlsplit(address).query))]
        if (reached := query.get("showdown"))
    }
    assert {key: whole["results"][0]["net"] for key, whole in nets.items()} == {
        "true": "-236",
        "false": "19",
    }


def test_the_costliest_spot_leads_to_its_hand_and_the_list_goes_with_it(server):
    spot = next(address for address in links(read(server, "/leaks", **ANA)) if "spot=" in address)
    page = read(server, spot)
    assert "Turn: raised a bet" in page
    [row] = [address for address in links(page) if address.startswith("/hand?")]
    query = dict(parse_qsl(urlsplit(row).query))
    assert (query["id"], dict(parse_qsl(query["list"]))["sort"]) == ("all-in", "net")


def test_the_list_of_players_has_the_heros_result_against_each(server):
    [cy] = get(server, "opponents", site="pokerstars", player="cy")["items"]
    [against], [hand] = cy["against"], get(server, "hands", site="pokerstars")["items"]
    assert (against["hands"], against["net"]) == (1, hand["seat"]["net"])
    [ana] = get(server, "opponents", **ANA)["items"]
    assert (ana["style"]["game"], ana["style"]["label"]) == ("holdem", None)
    assert ana["style"]["rates"]["vpip"] == {"count": 4, "opportunities": 6}
