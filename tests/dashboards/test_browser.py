"""The pages as a person uses them, in headless Chromium against a real server."""

import re

import pytest

from dashboards.rendering import link
from tests.api.support import app_for, get, serving
from tests.ingest.stars_hands import HOLDEM
from tests.warehouse.support import WRONG_BRING_IN, hand, lines
from warehouse.database import Database

expect = pytest.importorskip("playwright.sync_api").expect


def visit(page, client, path, **query):
    page.goto(str(client.base_url.join(link(path, **query))))


def follow(page, name):
    """A page shows before its scripts have run, and a key pressed that early is lost."""
    with page.expect_event("load"):
        page.get_by_role("link", name=name).click()


def upload(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def narration(page):
    return page.locator(".narration p:visible")


def test_upload_replay_a_finding_dismiss_it_and_read_the_graph(page, tmp_path):
    with serving(app_for(Database(tmp_path / "new.duckdb"))) as client:
        visit(page, client, "/")
        expect(page.get_by_role("heading", name="No hands yet")).to_be_visible()
        room = upload("room.jsonl", lines(hand("1"), hand("2", WRONG_BRING_IN)))
        page.get_by_label("Choose files").set_input_files([room, upload("own.txt", HOLDEM)])
        expect(page.locator(".drop li")).to_contain_text("3 hands imported")

        follow(page, "Review the findings")
        follow(page, "bring-in-wrong-player")
        refused = page.locator(".act[aria-pressed=true]:visible")
        expect(refused).to_be_disabled()
        at_fault = int(page.get_by_role("slider").input_value())

        page.keyboard.press("Home")
        expect(narration(page)).to_have_text("Seven-card stud, 2 players.")
        expect(page.locator(".alerts")).to_be_hidden()
        for _ in range(at_fault - 1):
            page.keyboard.press("ArrowRight")
        expect(page.locator(".choice:visible")).to_contain_text("ana is to act")
        expect(page.locator(".act:visible:enabled")).to_have_text(["Bring in3", "Complete to10"])
        page.get_by_role("button", name="Step forward").click()
        expect(refused).to_contain_text("Bring in")
        expect(refused).to_be_disabled()
        expect(page.locator(".alerts")).to_contain_text("bo brought in")
        expect(page.locator(".source [aria-current]")).to_contain_text('"bring_in"')
        expect(page).to_have_url(re.compile(f"step={at_fault}$"))

        page.get_by_label("Note").fill("The dealer's slip")
        page.get_by_role("button", name="Dismiss").click()
        expect(page.locator(".triage .badge")).to_have_text("Dismissed")
        (stored,) = get(client, "violations")["items"]
        assert (stored["status"], stored["note"]) == ("dismissed", "The dealer's slip")
        page.get_by_role("link", name="The open queue").click()
        expect(page.get_by_text("Nothing left to review")).to_be_visible()

        page.get_by_role("link", name="Player", exact=True).click()
        expect(page.get_by_role("heading", level=1)).to_have_text("ana")
        (stats,) = get(client, "stats", site="pokerstars", player="ana")["items"]
        expect(page.locator("#winnings path.line")).to_have_count(4)
        page.locator("#winnings .band").last.hover()
        expect(page.locator(".reading:visible")).to_contain_text(f"Total+${stats['net']}")


def test_a_dropped_file_over_the_limit_is_refused_by_name(page, database):
    with serving(app_for(database, upload_limit=5000)) as client:
        visit(page, client, "/import")
        dragged = page.evaluate_handle("""() => {
            const dragged = new DataTransfer();
            dragged.items.add(new File(["x".repeat(6000)], "<b>big.txt"));
            return dragged;
        }""")
        page.dispatch_event(".drop", "drop", {"dataTransfer": dragged})
        expect(page.locator(".drop li")).to_contain_text("<b>big.txt is over the size limit")


def test_the_queue_is_worked_by_keyboard_and_in_bulk(page, database):
    with serving(app_for(database)) as client:
        visit(page, client, "/findings", status="open")
        for key in "jjc":
            page.keyboard.press(key)
        entries = page.locator(".finding")
        expect(entries.nth(1)).to_have_attribute("data-status", "confirmed")
        expect(entries.nth(2)).to_be_focused()
        for place in (3, 4):
            entries.nth(place).get_by_role("checkbox").check()
        page.locator("#bulk").get_by_role("button", name="Dismiss").click()
        expect(page.locator("[data-count=dismissed]")).to_have_text("2")
        statuses = [finding["status"] for finding in get(client, "violations")["items"][:6]]
        assert statuses == ["open", "confirmed", "open", "dismissed", "dismissed", "open"]


def test_a_decision_that_cannot_be_saved_says_so(page, database):
    with serving(app_for(database)) as client:
        visit(page, client, "/findings")
    page.get_by_role("button", name="Dismiss").first.click()
    expect(page.get_by_role("status")).to_contain_text("not saved")
    expect(page.locator(".finding").first).to_have_attribute("data-status", "open")
    page.close()
    assert {"ERR_CONNECTION" in complaint for complaint in page.complaints} == {True}
    page.complaints.clear()


@pytest.mark.parametrize("name", ["<script>", "a/b", "'; --"])
def test_odd_names_are_searched_shown_and_linked(page, client, name):
    visit(page, client, "/players")
    page.get_by_role("searchbox").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    page.get_by_role("link", name="bring-in-wrong-player").click()
    expect(page.locator(".seat.at-fault:visible a")).to_have_text(name)


def test_a_link_to_a_step_and_the_keys_that_leave_it(page, client):
    visit(page, client, "/hand", site="testroom", id="unshown", step=3)
    expect(narration(page)).to_have_text("Before the flop.")
    page.keyboard.press("]")
    expect(narration(page)).to_have_text("The flop.")
    page.keyboard.press("End")
    expect(page.locator(".board:visible").get_by_role("img")).to_have_count(5)
    expect(page.locator(".board:visible").get_by_label("king of hearts")).to_be_visible()


def test_no_page_is_wider_than_a_phone_and_the_theme_is_remembered(page, client):
    page.set_viewport_size({"width": 360, "height": 740})
    visit(page, client, "/")
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.get_by_role("button", name="Switch between light and dark").click()
    paths = ["/", "/findings", "/hands", "/player", "/players", "/runs/1", "/rules", "/import"]
    for path in [*paths, "/hand?site=testroom&id=wrong"]:
        visit(page, client, path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert page.evaluate(background) != light


def test_a_player_signs_in_and_out(page, guarded):
    visit(page, guarded.client, "/hands")
    page.get_by_label("Token").fill(guarded.ana["Authorization"].removeprefix("Bearer "))
    page.keyboard.press("Enter")
    menu = page.get_by_role("navigation", name="Pages").get_by_role("link")
    expect(menu).to_have_text(["Findings", "Ledger", "Hands", "Player", "Tournaments", "Rules"])
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
