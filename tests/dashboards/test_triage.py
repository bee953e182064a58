"""Deciding about findings in a real browser, with two auditors at one database."""

import pytest

from tests.api.support import app_for, get, serving
from tests.dashboards.test_browser import follow, visit
from warehouse import triage

expect = pytest.importorskip("playwright.sync_api").expect

PHONE = {"width": 360, "height": 640}


@pytest.fixture
def server(database):
    with serving(app_for(database)) as client:
        yield client


def ids_in(page):
    return page.locator(".finding").evaluate_all("all => all.map(one => one.dataset.finding)")


def history(server, finding_id):
    past = get(server, f"violations/{finding_id}")["history"]
    return [(one["status"], one["note"], one["who"]) for one in past]


def test_the_buttons_stay_put_and_a_double_click_confirms_once(page, server):
    visit(page, server, "/findings", status="open")
    for place, size in enumerate([page.viewport_size, PHONE]):
        page.set_viewport_size(size)
        entry = page.locator(".finding").nth(place)
        entry.get_by_label("Note").fill("a long note " * 20)
        confirm = entry.get_by_role("button", name="Confirm")
        confirm.click()
        before = confirm.bounding_box()
        expect(entry).to_have_attribute("data-status", "confirmed")
        assert confirm.bounding_box() == before
        page.mouse.click(before["x"] + before["width"] - 3, before["y"] + 9)
    page.locator(".finding").nth(2).get_by_role("button", name="Confirm").dblclick()
    expect(page.locator("[data-count=confirmed]")).to_have_text("3")
    assert [len(history(server, one)) for one in ids_in(page)[:3]] == [1, 1, 1]


def test_after_back_a_note_and_a_tick_are_still_with_their_finding(page, server, database):
    visit(page, server, "/findings", status="open")
    first, second = ids_in(page)[:2]
    entry = page.locator(f"[data-finding='{second}']")
    entry.get_by_role("checkbox").check()
    entry.get_by_label("Note").fill("half written")
    follow(page, "Rules")
    triage.decide(database, [first], "dismissed", "", "floor")
    page.go_back()
    expect(page.locator("[data-count=dismissed]")).to_have_text("1")
    expect(entry.get_by_role("checkbox")).to_be_checked()
    expect(entry.get_by_label("Note")).to_have_value("half written")
    assert page.locator(".finding :checked").count() == 1
    notes = page.locator(".triage input").evaluate_all("all => all.map(box => box.value)")
    assert list(filter(None, notes)) == ["half written"]


def test_a_stale_page_is_refused_and_shows_who_decided(page, server, database):
    visit(page, server, "/findings")
    first, second = ids_in(page)[:2]
    triage.decide(database, [first, second], "dismissed", "ruling 17\n<b>stands", "floor")
    entry = page.locator(".finding").first
    entry.get_by_label("Note").fill("mine")
    entry.get_by_label("Note").press("Enter")
    expect(page.locator("#toast")).to_contain_text("not saved. floor marked")
    expect(entry.locator(".decided")).to_contain_text("Dismissed by floor")
    expect(entry.locator(".note")).to_have_text("ruling 17 <b>stands")
    expect(entry.get_by_label("Note")).to_have_value("mine")
    expect(page.locator("[data-count=dismissed]")).to_have_text("2")
    assert "409" in page.complaints.pop()
    assert len(history(server, first)) == 1

    entry.get_by_role("button", name="Confirm").click()
    entry.get_by_text("1 earlier decision").click()
    expect(entry.locator(".note:visible")).to_have_text(["mine", "ruling 17 <b>stands"])

    page.reload()
    page.locator(".finding").nth(1).get_by_role("button", name="Reopen").click()
    expect(page.locator("[data-count=dismissed]")).to_have_text("0")
    assert history(server, second)[-1] == ("open", "ruling 17\n<b>stands", "local")


def test_keys_decide_the_ticked_with_one_note_from_a_bar_in_view(page, server):
    page.set_viewport_size(PHONE)
    visit(page, server, "/findings", status="not-dismissed")
    ids = ids_in(page)
    for place in (5, 6):
        page.locator(".finding").nth(place).get_by_role("checkbox").check()
    expect(page.locator("#bulk")).to_be_in_viewport(ratio=0.99)
    page.locator("#bulk input").fill("one slip")
    page.locator(".finding").nth(7).focus()
    page.keyboard.press("d")
    expect(page.locator("#bulk output")).to_have_text("2 dismissed")
    expect(page.locator("[data-count=not-dismissed]")).to_have_text(str(len(ids) - 2))
    dismissed = [("dismissed", "one slip", "local")]
    assert [history(server, one) for one in ids[5:8]] == [dismissed, dismissed, []]
