"""The export form, in a browser."""

import pytest

from tests.dashboards.test_browser import visit

expect = pytest.importorskip("playwright.sync_api").expect


def test_export_a_list_and_then_a_hand_that_was_left_out(page, client):
    def download(to):
        page.get_by_label("Format").select_option(to)
        with page.expect_download() as saved:
            page.get_by_role("button", name="Download").click()
        return saved.value

    visit(page, client, "/hands", site="testroom", game="stud")
    page.get_by_role("button", name="Export these hands").click()
    assert download("phh").suggested_filename == "hands.phhs"
    expect(page.locator("#convert .notice")).to_contain_text("Saved 5 hands as hands.phhs. 2 hands")
    with page.expect_event("load"):
        page.locator("#convert").get_by_role("link", name="wrong").click()

    page.get_by_role("button", name="Export").click()
    page.get_by_label("Hide the names").check()
    text = download("pokerstars").path().read_text()
    assert (text.count("PokerStars Hand #"), text.count("Anon2: brings in")) == (1, 1)
