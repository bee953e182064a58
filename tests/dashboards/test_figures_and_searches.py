"""The overview's figures and the search for hands, on a database that is untidy on purpose."""

import json
import re
from decimal import Decimal

import pytest

from tests.api.support import UNSHOWN, app_for, bearer, every, get, holdem, ids, renamed, serving
from tests.dashboards.test_pages import links, read
from tests.ingest.stars_hands import HOLDEM
from tests.warehouse.support import WRONG_BRING_IN, command, hand, lines
from warehouse.database import Database
from warehouse.pipeline import Options, audit_bytes
from warehouse.tokens import add_token


def stars(number, text=HOLDEM):
    return text.replace("#9001", f"#{number}") + "\n\n"


def cut_short(number):
    return stars(number, HOLDEM.partition("*** FLOP")[0])


def stored(folder, **files):
    database = Database(folder / "untidy.duckdb")
    audit_bytes(database, [(name, text.encode()) for name, text in files.items()], Options(jobs=1))
    return database


@pytest.fixture(scope="module")
def untidy(tmp_path_factory):
    """At pokerstars the files are cy's, who plays less than ana does, and six hands are cut."""
    own = HOLDEM.replace("Dealt to ana [Ah Kh]", "Dealt to cy [Qc Qd]")
    logs = [
        hand(f"t{n}", table=f"table {n}", started_at=f"2025-02-01T{10 + n // 6}:{n % 6}5:00Z")
        for n in range(22)
    ]
    bigger = WRONG_BRING_IN.replace("bring_in 3", "bring_in 4").replace("return 3", "return 4")
    logs += [hand("slip", bigger), holdem("paid"), holdem("paid-in-euros", currency="EUR")]
    logs += [renamed(holdem("offsuit", UNSHOWN.replace("Kc Qd", "Ac Ks")), "ana", "di")]
    text = stars(1, own) + "".join(map(cut_short, range(11, 17)))
    return stored(tmp_path_factory.mktemp("untidy"), room=lines(*logs), own=text)


@pytest.fixture(scope="module")
def server(untidy):
    with serving(app_for(untidy)) as client:
        yield client


def hands_on(page):
    return set(re.findall(r'href="/hand\?site=\w+&amp;id=([\w-]+)', page))


@pytest.mark.parametrize(
    ("first", "end", "hands"),
    [("10:20", "12:30", 13), ("10:10", "10:40", 3), ("11:00", "11:06", 1)],
)
def test_a_period_that_cuts_an_hour_counts_the_hands_that_it_opens(server, first, end, hands):
    period = {"from": f"2025-02-01T{first}:00Z", "to": f"2025-02-01T{end}:00Z"}
    assert get(server, "overview", **period)["hands"] == hands
    assert len(ids(server, "hands", **period)) == hands


def test_money_by_rule_opens_a_queue_with_that_total(server):
    page = read(server, "/")
    (address,) = [a for a in links(page) if "rule=wrong-winner&currency=EUR" in a]
    assert re.search(r'id="total">.*€4\.00', read(server, address))
    rules = {row["rule"]: row["at_stake"] for row in get(server, "overview")["by_rule"]}
    assert rules["wrong-winner"] == {"EUR": "4", "chips": "8"}


def test_the_largest_come_first_on_every_page_of_the_queue(server):
    found = every(server, "violations", order="largest", limit=1)
    amounts = [Decimal(one["amount"]) for one in every(server, "violations", order="oldest")]
    assert amounts != [Decimal(one["amount"]) for one in found] == sorted(amounts, reverse=True)


def test_one_filter_is_a_parameter_a_box_and_a_flag(server, untidy):
    listed = [one["finding_id"] for one in every(server, "violations", min_amount="3.5")]
    assert 0 < len(listed) < len(every(server, "violations"))
    page = read(server, "/findings", min_amount="3.5")
    assert 'name="min_amount" value="3.5"' in page
    assert re.findall(r'data-finding="(\w+)"', page) == listed
    for words in (["triage"], ["report", "--out", "-"]):
        printed = command(untidy, *words, "--format", "json", "--min-amount", "3.5").stdout
        assert {one["finding_id"] for one in json.loads(printed)} == set(listed)


def test_the_report_keeps_every_filter(server):
    page = read(server, "/", game="holdem", currency="EUR")
    (report,) = [address for address in links(page) if address.startswith("/api/")]
    assert "game <b><bdi>holdem</bdi></b>, currency <b><bdi>EUR<" in server.get(report).text


@pytest.mark.parametrize(("currency", "aside"), [("USD", 6), ("EUR", 0)])
def test_coverage_counts_what_was_set_aside_in_its_own_currency(server, currency, aside):
    assert sum(get(server, "overview", currency=currency)["set_aside"].values()) == aside
    assert len(every(server, "set-aside", currency=currency)) == aside
    assert f"{aside} set aside" in server.get(f"/api/v1/report?currency={currency}").text


def test_the_list_of_tables_says_where_it_stops(server):
    assert "The 20 with the most findings, of 24 tables" in read(server, "/")
    assert "with the most findings" not in read(server, "/", currency="EUR")


def test_many_set_aside_for_one_reason_lead(server):
    for path in ("/", "/runs/1"):
        page = read(server, path)
        assert page.index("6 set aside for one reason") < page.index('class="figures"')
        (address,) = [address for address in links(page) if "reason=" in address]
        assert read(server, address).count('href="/set-aside/') == 6
    assert "for one reason" not in read(server, "/", site="testroom")
    report = server.get("/api/v1/report").text
    assert "6 for one reason" in re.findall(r"<li .*</li>", report)[0]


@pytest.mark.parametrize("path", ["/player", "/sessions"])
def test_a_players_pages_say_that_his_totals_leave_hands_out(server, path):
    assert "Up to 6 of the items" in read(server, path, site="pokerstars", player="cy")
    assert "leave out hands" not in read(server, path, site="testroom", player="ana")


def test_a_database_of_only_set_aside_hands_says_so(tmp_path):
    database = stored(tmp_path, own=cut_short(11))
    with serving(app_for(database)) as client:
        assert "1 set aside" in read(client, "/")
        assert "No hand could be audited" in read(client, "/hands")
        assert get(client, "overview", currency="USD")["set_aside_unplaced"] == 1
        token = bearer(add_token(database, "ana", "player", "pokerstars", "ana"))
        assert "/set-aside" not in read(client, "/hands", token, hand_id="11")


def test_cards_are_the_heros_unless_every_seat_is_asked_for(server):
    assert hands_on(read(server, "/hands", cards="QQ")) == {"1"}
    assert hands_on(read(server, "/hands", cards="AK", game="holdem")) == {"offsuit"}  # no hero
    assert hands_on(read(server, "/hands", cards="AK", site="pokerstars", whose="anyone")) == {"1"}
    assert ids(server, "hands", cards="AKs", game="holdem") == {"1"}


@pytest.mark.parametrize("pasted", ["#1", " 1 ", "# 1:", "PokerStars Hand #1: Hold'em"])
def test_a_pasted_id_finds_its_hand(server, pasted):
    assert hands_on(read(server, "/hands", hand_id=pasted)) == {"1"}


def test_the_id_of_a_set_aside_hand_finds_its_reason(server):
    page = read(server, "/hands", hand_id="#12")
    assert page.count('href="/set-aside/') == 1
    assert "No hands match" not in page


def test_choosing_a_site_opens_on_its_hero_and_never_on_a_strangers_sessions(server):
    assert "<h1><bdi>cy</bdi>" in read(server, "/player", site="pokerstars")
    assert "Sessions</span><b><bdi>cy<" in read(server, "/hands", site="pokerstars")
    assert "Every session" not in read(server, "/hands", site="testroom")
