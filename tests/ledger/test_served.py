"""The ledger over HTTP, and in a real browser."""

import pytest

from tests.api.support import app_for, bearer, every, get, refused, serving
from tests.ledger.support import judge_again, rake_capped, rule
from tests.warehouse.support import rows
from warehouse.tokens import add_token

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_player_sees_his_own_part_and_changes_nothing(database):
    rule(database, "confirmed")
    floor = bearer(add_token(database, "night-desk", "auditor"))
    bo = bearer(add_token(database, "bo", "player", "testroom", "bo"))
    with serving(app_for(database)) as client:
        listed = every(client, "ledger/entries", floor, part="to-pay", limit=3)
        paid = [{"reference": one["reference"], "amount": one["to_pay"]} for one in listed]
        body = {"payments": paid, "note": "batch 17"}
        refused(client.post("/api/v1/ledger/payments", json=body, headers=bo), 403)
        refused(client.post("/ledger/pay", data={"paid": "x=1"}, headers=bo), 403)
        for path in ("payments-file", "undetermined"):
            refused(client.get(f"/api/v1/ledger/{path}", headers=bo), 403)
        wrong = {"payments": [paid[0] | {"amount": "400"}]}
        refused(client.post("/api/v1/ledger/payments", json=wrong, headers=floor), 409)
        receipt = client.post("/api/v1/ledger/payments", json=body, headers=floor).json()
        assert len(receipt["recorded"]) == 4
        assert [one["who"] for one in every(client, "ledger/payments", floor, limit=3)] == [
            "night-desk"
        ] * 4

        for path in ("balances", "entries", "payments"):
            assert {one["player"] for one in every(client, f"ledger/{path}", bo)} == {"bo"}
        assert every(client, "ledger/entries", bo, player="ana") == []
        assert get(client, "ledger/totals", bo, currency="USD")["items"][0]["overpaid"] == "0"
        for tab in ("balances", "all", "undetermined", "payments"):
            text = client.get("/ledger", params={"tab": tab}, headers=bo).text
            assert "<bdi>bo</bdi>" in text
            assert not any(word in text for word in (">ana<", "batch 17", "night-desk", "/ledger/"))


def test_from_the_nights_findings_to_a_balance_of_zero(database, page, tmp_path):
    def follow(name, role="link"):
        with page.expect_navigation():
            page.get_by_role(role, name=name, exact=True).click()

    with serving(app_for(database)) as client:
        page.goto(f"{client.base_url}/findings?status=open")
        page.locator(".finding > input").first.check()
        page.locator("#select-all").click()
        page.locator("#bulk").get_by_role("button", name="Confirm").click()
        expect(page.locator(".finding[data-status=open]")).to_have_count(0)
        follow("Ledger")
        follow("Undetermined")
        page.get_by_label("bo", exact=True).fill("2")
        page.get_by_label("Why").fill("seen on camera")
        follow("Decide", "button")
        with page.expect_download() as download:
            page.get_by_role("link", name="Payments file").click()
        for told in ("5 recorded.", "5 already on record"):
            page.get_by_label("Payments or claw-backs file").set_input_files(download.value.path())
            follow("Record the file as paid", "button")
            expect(page.locator(".notice.gain")).to_contain_text(told)
        page.set_viewport_size({"width": 360, "height": 640})
        follow("To claw back")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("button", name="Tick the page").click()
        page.get_by_role("button", name="Record the ticked").dblclick()
        expect(page.get_by_text("Nothing to claw back")).to_be_visible()

    judge_again(database, rake_capped(tmp_path, 1))
    with serving(app_for(database)) as client:
        assert {one["balance"] for one in every(client, "ledger/balances")} == {"0"}
    assert rows(database, "SELECT count(*) FROM payments") == [(8,)]
