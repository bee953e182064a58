import mimetypes

import pytest

from tests.api.support import app_for, serving
from tests.ingest.stars_hands import HOLDEM
from warehouse.database import Database

expect = pytest.importorskip("playwright.sync_api").expect


def test_leaving_during_a_drop_is_questioned_and_then_told(browser, client):
    page, held, asked = browser.new_page(), [], []
    page.route("**/api/v1/imports", lambda route: held.append(route))
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.goto(f"{client.base_url}/import")
    page.get_by_role("heading", name="Drop hand histories").click()
    page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        for (let n = 0; n < 620; n++) dataTransfer.items.add(new File(["x"], `${n}.txt`));
        document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }""")
    expect(page.locator(".drop li")).to_contain_text("500 files, with 120 more to send")
    page.goto(f"{client.base_url}/rules")
    page.goto(f"{client.base_url}/import")
    expect(page.locator(".drop li")).to_contain_text("left with 620 files of a drop unfinished")
    page.close()
    assert asked == ["beforeunload"]


def test_litter_in_an_upload_is_passed_over(tmp_path):
    files = [("file", (name, b"junk")) for name in ("h/Thumbs.db", "h/._a.txt")]
    with serving(app_for(Database(tmp_path / "new.duckdb"))) as client:
        answer = client.post("/api/v1/check", files=[*files, ("file", ("h/a.txt", HOLDEM))])
    assert [one["file"] for one in answer.json()["items"]] == ["h/a.txt"]


def test_scripts_are_scripts_whatever_the_registry_says(client, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert client.get("/static/upload.js").headers["content-type"].startswith("text/javascript")
