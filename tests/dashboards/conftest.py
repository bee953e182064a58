import os
import shutil

import pytest

from tests.api.conftest import client, database, guarded, sample  # noqa: F401

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, no other test could start an event loop."""
    path = os.environ.get("HANDAUDIT_BROWSER") or next(
        filter(None, map(shutil.which, BROWSERS)), ""
    )
    if not path:
        pytest.skip("no Chromium on PATH; install one, or name it in HANDAUDIT_BROWSER")
    sync_api = pytest.importorskip("playwright.sync_api")
    sync_api.expect.set_options(timeout=90_000)
    with sync_api.sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=path,
            args=["--disable-background-networking", "--disable-component-update"],
        )
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """A tab that fails its test on any console error, script error or dialog."""
    tab = browser.new_page(viewport={"width": 1280, "height": 900}, timezone_id="UTC")
    tab.set_default_timeout(90_000)
    tab.complaints = []
    tab.on("console", lambda line: line.type == "error" and tab.complaints.append(line.text))
    tab.on("pageerror", lambda error: tab.complaints.append(str(error)))
    tab.on("dialog", lambda dialog: (tab.complaints.append(dialog.message), dialog.dismiss()))
    yield tab
    tab.close()
    assert tab.complaints == []
