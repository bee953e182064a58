"""From a dropped folder to last night's costliest spot, and from its hands to a tag and a file."""

import re

import pytest

from tests.api.support import app_for, get, serving
from tests.dashboards.test_browser import follow, narration, visit
from warehouse.database import Database

expect = pytest.importorskip("playwright.sync_api").expect

HAND = """\
PokerStars Hand #{number}:  Hold'em No Limit ($1/$2 USD) - 2025/03/{when}:00 UTC
Table 'Made up' 2-max Seat #1 is the button
Seat 1: ana ($200 in chips)
Seat 2: bo ($200 in chips)
ana: posts small blind $1
bo: posts big blind $2
*** HOLE CARDS ***
Dealt to ana [Ah 9h]
ana: calls $1
bo: checks
*** FLOP *** [Kh 7h 2c]
bo: bets ${bet}
{rest}
*** SUMMARY ***
Total pot ${pot} | Rake $0


"""
FOLDS = "ana: folds\nUncalled bet (${bet}) returned to bo\nbo collected $4 from pot"
CALLS = """\
ana: calls ${bet}
*** TURN *** [Kh 7h 2c] [3s]
bo: checks
ana: checks
*** RIVER *** [Kh 7h 2c 3s] [4d]
bo: checks
ana: checks
*** SHOW DOWN ***
bo: shows [Ks Kd] (three of a kind, Kings)
ana: mucks hand
bo collected ${pot} from pot"""


def hand(number, when, rest, bet):
    figures = {"bet": bet, "pot": 4 + 2 * bet * (rest is CALLS)}
    return HAND.format(number=number, when=when, rest=rest.format(**figures), **figures)


def drop(page, folder):
    box, browser = page.locator(".drop").bounding_box(), page.context.new_cdp_session(page)
    dragged = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        where = {"x": box["x"] + 20, "y": box["y"] + 20}
        browser.send("Input.dispatchDragEvent", {"type": kind, "data": dragged, **where})


def press(page, key):
    with page.expect_event("load"):
        page.keyboard.press(key)


def test_last_nights_costliest_spot_is_stepped_through_tagged_and_exported(page, tmp_path):
    folder = tmp_path / "histories"
    (folder / "older").mkdir(parents=True)
    (folder / "older" / "a.txt").write_text(hand(10, "01 20:00", CALLS, 90))
    night = [(21, "08 20:00", CALLS, 2), (22, "08 20:01", FOLDS, 4), (23, "08 20:02", CALLS, 6)]
    (folder / "b.txt").write_text("".join(hand(*one) for one in night))
    with serving(app_for(Database(tmp_path / "new.duckdb"))) as client:
        visit(page, client, "/")
        drop(page, folder)
        follow(page, "See the results")
        follow(page, "Last session")
        costliest = page.locator("#spots tbody tr").first
        expect(costliest).to_have_text(re.compile(r"River: checked\s+2\s+−\$12\.00"))
        follow(page, "River: checked")
        expect(page.locator("#totals")).to_contain_text("−$12.00")

        follow(page, re.compile("^23$"))
        expect(narration(page)).to_have_text("ana checks.")
        page.get_by_role("link", name="Flop", exact=True).click()
        for _ in range(3):
            page.keyboard.press("ArrowRight")
        expect(page.locator(".price:visible")).to_contain_text("6 to call, to win 10")
        expect(page.locator(".odds .own:visible")).to_contain_text("24.6%")  # 244 of 990

        page.keyboard.press("h")
        press(page, ".")
        expect(page).to_have_title(re.compile("^Hand 21 "))
        expect(page.get_by_text("Last in the list")).to_be_visible()
        expect(page.get_by_text("Equity is hidden").filter(visible=True)).to_be_visible()
        assert not re.search(r"Showdown|Kings|awarded|collected|204|−", page.inner_text("main"))
        expect(page.get_by_label("king of spades").filter(visible=True)).to_have_count(0)
        press(page, "b")
        page.keyboard.press("End")
        expect(page.locator(".outcome")).to_be_visible()
        expect(page.locator(".outcome")).to_contain_text("−2 bb")

        page.keyboard.press("t")
        page.keyboard.type("Missed bluff\n")
        expect(page.locator(".in-brief")).to_have_text("missed bluff")
        assert [one["hand_id"] for one in get(client, "hands", tag="missed bluff")["items"]] == [
            "21"
        ]

        page.get_by_role("button", name="Export").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download").click()
        assert re.findall(r"Hand #(\d+)", download.value.path().read_text()) == ["21"]

        page.keyboard.press("Escape")
        follow(page, "Back to the list")
        expect(page.get_by_role("link", name="missed bluff")).to_be_visible()
        assert "$" not in page.inner_text("main")
