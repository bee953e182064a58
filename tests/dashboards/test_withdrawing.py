"""Taking back an import from its page, in a real browser."""

import pytest

from tests.api.support import app_for, every, serving

expect = pytest.importorskip("playwright.sync_api").expect


def test_an_auditor_withdraws_a_run_with_a_reason(browser, database):
    with serving(app_for(database)) as client, browser.new_page() as page:
        page.goto(str(client.base_url.join("/runs/1")))
        page.get_by_label("Reason").fill("<b>wrong</b> export")
        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Withdraw run 1").click()
        expect(page.locator(".notice.warning").first).to_contain_text("<b>wrong</b> export")
        expect(page.locator("#withdraw")).to_have_count(0)
        assert every(client, "hands") == []
