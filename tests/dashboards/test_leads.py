"""Working an integrity lead: triage, pages, bundle, report and alerts. The hands are simulated."""

import io
import json
import re
import shutil
from random import Random
from zipfile import ZipFile

import pytest
from filelock import FileLock

from handaudit.alerts.leads import tell_new_leads
from ingest.cards import card_text
from integrity.own_luck import own_luck
from integrity.review import review
from tests.api.support import app_for, bearer, get, holdem, refused, renamed, serving
from tests.handaudit.receivers import Webhook, receiving, titles
from tests.report.support import words_in, written
from tests.warehouse.support import command, hand, run, write
from warehouse.database import Database
from warehouse.filters import Filters
from warehouse.queries.scope import EVERYTHING
from warehouse.tokens import add_token
from warehouse.triage import decide

CHEAT = "<b>ana"
DECK = [card_text(card) for card in range(52)]


def dealt(number, rigged=True, hidden=0):
    """If it is rigged, ana gets the higher hand. `hidden` changes only bo's cards."""
    ana = Random(number).sample(DECK, 2)
    bo = Random(f"{number} {hidden}").sample([card for card in DECK if card not in ana], 2)
    if rigged:
        bo, ana = sorted((ana, bo), key=lambda cards: sum(map(DECK.index, cards)))
    held = {"ana": " ".join(ana), "bo": " ".join(bo)}
    small, big = ("bo", "ana") if number % 2 else ("ana", "bo")
    play = (
        f"{small} small_blind 1; {big} big_blind 2; preflop; {big} gets {held[big]};"
        f" {small} gets {held[small]}; {small} fold; {big} award 3"
    )
    return renamed(hand(f"h{number}", play, game="holdem", button=1 + number % 2), "ana", CHEAT)


@pytest.fixture(scope="module")
def rigged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rigged")
    database = Database(folder / "room.duckdb")
    run(database, write(folder / "room.jsonl", *map(dealt, range(200))))
    return database


@pytest.fixture(scope="module")
def lead(rigged):
    result = command(rigged, "integrity", "--format", "json")
    assert result.exit_code == 1
    leads = json.loads(result.stdout)["leads"]
    [his] = [one for one in leads if one["players"] == [CHEAT]]
    decide(
        rigged,
        list(others := {one["id"]: one["evidence"] for one in leads if one != his}),
        "dismissed",
        "",
        "al",
        leads=others,
    )
    return his


@pytest.fixture
def room(rigged, lead):
    """A fresh copy, always in one place, so that its hands are examined only once."""
    folder = shutil.copytree(rigged.path.parent, rigged.path.parent.with_name("rigged-copy"))
    yield Database(folder / rigged.path.name)
    shutil.rmtree(folder)


def test_a_decision_is_sealed_and_moves_the_exit_status_and_the_report(room, lead, tmp_path):
    def decided(status):
        assert command(room, "triage", lead["id"], "--set", status, "--who", "jo").exit_code == 0
        return command(room, "integrity").exit_code, words_in(written(room, tmp_path / "r.html"))

    status, report = decided("open")
    assert status == 1
    assert "Action needed: 1 integrity lead to review" in report
    assert lead["message"] in report
    assert "over all 200 stored hands, played on" in report
    status, report = decided("confirmed")
    assert status == 0
    assert "1 confirmed integrity lead" in report
    assert "No action needed" not in report
    status, report = decided("dismissed")
    assert status == 0
    assert re.search("No action needed.* favoured-player gave a lead;.* house-edge", report)
    assert "Dismissed by jo" in report
    assert command(room, "verify").exit_code == 0
    assert command(room, "triage", "0" * 16, "--set", "dismissed").exit_code == 2


def test_the_api_refuses_a_stale_decision_and_tests_again_only_for_new_hands(
    room, lead, tmp_path, monkeypatch
):
    path = f"leads/{lead['id']}"
    with serving(app_for(room)) as client:
        assert get(client, path) == lead
        with monkeypatch.context() as patch:
            patch.delattr("integrity.review.examine")
            decision = {"status": "dismissed", "note": "a trial table", "seen": 0}
            first, again = (client.post(f"/api/v1/{path}/triage", json=decision) for _ in "12")
            assert [one["note"] for one in first.json()["history"]] == ["a trial table"]
            refused(again, 409)
            assert get(client, "leads", status="open")["items"] == []
            assert CHEAT not in client.get("/integrity").text
        run(room, write(tmp_path / "more.jsonl", *map(dealt, range(200, 220))))
        later = get(client, path)
        assert (later["status"], later["picture"]["suspect"]["hands"]) == ("dismissed", 220)


def test_a_dismissed_lead_opens_again_once_its_evidence_has_doubled(room, lead, tmp_path):
    def now():
        [found] = review(room, EVERYTHING, Filters(player=CHEAT)).leads
        return found.status, found.dismissed_at_evidence

    def told():
        alerts = []
        tell_new_leads(room, alerts.append)
        return len(alerts)

    assert (told(), told()) == (1, 0)
    command(room, "triage", lead["id"], "--set", "dismissed")
    run(room, write(tmp_path / "more.jsonl", *map(dealt, range(200, 600))))
    assert now() == ("open", lead["evidence"])
    assert (told(), told()) == (1, 0)
    command(room, "triage", lead["id"], "--set", "dismissed")
    assert now() == ("dismissed", None)


def test_the_page_shows_what_there_is_while_the_tests_are_at_work(room, tmp_path, monkeypatch):
    monkeypatch.setattr("dashboards.pages.integrity.PATIENCE", 0)
    run(room, write(tmp_path / "more.jsonl", dealt(999)))
    with serving(app_for(room)) as client:
        with FileLock(room.locks.folder / "integrity" / "lock"):  # as a nightly run would hold it
            earlier, none = (client.get(f"/integrity{only}").text for only in ("", "?game=holdem"))
        assert ("their last results" in earlier, "Favoured player" in earlier) == (True, True)
        assert ("The tests are at work" in none, "refresh" in none) == (True, True)
        assert get(client, "integrity", game="holdem")["tests"][0]["hands"] == 201


def test_a_players_token_gets_no_lead_nor_learns_that_there_is_one(room, lead):
    own = bearer(add_token(room, "own", "player", "testroom", CHEAT))
    with serving(app_for(room)) as client:
        for path in ("/lead?id={}", "/api/v1/leads/{}", "/api/v1/bundle?lead={}"):
            real, none = (client.get(path.format(i), headers=own) for i in (lead["id"], "0"))
            assert (real.status_code, none.status_code) == (403, 403)
        page = client.get("/player", headers=own).text
    assert "Is my luck normal?" in page
    assert not re.search(f"(?i)integrity|favoured|{lead['id']}", page)


def test_a_leads_bundle_has_it_and_its_hands_and_no_players_copy(room, lead):
    made = command(room, "bundle", "--lead", lead["id"], "--out", "-")
    with ZipFile(io.BytesIO(made.stdout_bytes)) as bundle:
        assert json.loads(bundle.read("lead.json")) == lead
        hands = json.loads(bundle.read("manifest.json"))["hands"]
        assert "&lt;b&gt;ana&#39;s" in bundle.read("index.html").decode()
    assert {one["hand_id"] for one in hands} == set(lead["hands"])
    copy = command(room, "bundle", "--lead", lead["id"], "--for-player", "bo", "--out", "-")
    assert (copy.exit_code, copy.stdout) == (2, "")


def test_a_night_tests_only_for_a_report_or_alerts_and_sends_a_lead_once(
    room, lead, tmp_path, monkeypatch
):
    def night(*words):
        drop = room.path.with_suffix(".jsonl")
        done = command(room, "audit", drop, "--jobs", "1", "--format", "json", *words)
        assert done.exit_code == 0
        return json.loads(done.stdout)["leads"]

    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with monkeypatch.context() as patch:
        patch.delattr("integrity.review._within")
        assert night() is None
    assert [one["id"] for one in night("--report", tmp_path / "reports")] == [lead["id"]]
    [report] = (tmp_path / "reports").glob("*.html")
    assert "1 integrity lead still to review" in words_in(report)
    with receiving(Webhook) as hook:
        assert night("--alert", hook.url) == night("--alert", hook.url)
    assert lead["id"] in hook.received[0]["message"]
    assert titles(hook) == ["1 new integrity lead"]


def test_a_lead_is_worked_in_the_browser(room, lead, page):
    with serving(app_for(room)) as client:
        page.goto(f"{client.base_url}/integrity")
        page.get_by_role("button", name="Dismiss").first.dblclick()
        page.locator("#total", has_text="0").wait_for()
        page.get_by_role("link", name="the picture and").first.click()
        page.locator(".chart text", has_text=CHEAT).wait_for()
        page.get_by_role("button", name="Reopen").click()
        page.locator(".badge.open").wait_for()
        page.locator(".telling a").first.click()
        page.wait_for_url(f"**/hand?*id={lead['hands'][0]}")
        history = get(client, f"leads/{lead['id']}")["history"]
    assert [one["status"] for one in history] == ["dismissed", "open"]


def luck(database, player=CHEAT):
    with database.read() as connection:
        return own_luck(connection, Filters(site="testroom", player=player))


def test_luck_is_judged_from_his_own_cards_alone(rigged, tmp_path):
    pairs, _, high = luck(rigged).cards
    assert (pairs.expected, high.expected) == pytest.approx((200 / 17, 400 * 5 / 13))
    assert high.actual > high.expected + high.margin
    found = []
    for hidden in (0, 1):
        database = Database(tmp_path / f"{hidden}.duckdb")
        logs = (dealt(number, False, hidden) for number in range(60))
        run(database, write(tmp_path / "fair.jsonl", *logs))
        found.append(luck(database))
    assert found[0] == found[1]
    assert [one.is_normal for one in found[0].cards] == [True] * 3


def test_all_ins_are_set_against_equity_and_shown_cards_are_no_sample(tmp_path):
    outdrawn = (
        "ana small_blind 1; bo big_blind 2; preflop; bo gets As Ah; ana gets 7c 2d; ana raise 99;"
        " bo call 98; flop; board 7d 7h Kh; turn; board 9s; river; board 3c; showdown;"
        " ana show 7c 2d; bo show As Ah; ana award 200"
    )
    unseen = "ana small_blind 1; bo big_blind 2; preflop; bo gets ?? ??; ana gets ?? ??; ana fold"
    keys = {"limit": "none", "stacks": {"ana": 100, "bo": 100}}
    logs = [holdem(n, outdrawn if n < 12 else unseen + "; bo award 2", **keys) for n in range(14)]
    database = Database(tmp_path / "all-ins.duckdb")
    run(database, write(tmp_path / "all-ins.jsonl", *logs))
    found = luck(database, "bo")
    assert (found.hands, found.all_ins, found.winnings.actual) == (0, 12, -1200)
    assert found.winnings.expected == pytest.approx(12 * 75, rel=0.05)
    assert not found.winnings.is_normal
