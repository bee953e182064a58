"""The replayer's page and API over stored hands, for an auditor and for a player."""

import re
from types import SimpleNamespace

import pytest

from dashboards.rendering import link
from tests.api.support import MUCKED, app_for, bearer, get, hand_path, serving
from tests.ingest.test_kingsclub import HAND as DRAW
from tests.replayer.test_money import RUN_TWICE
from tests.warehouse.support import WRONG_BRING_IN, hand, lines
from warehouse.database import Database
from warehouse.pipeline import Options, audit_bytes
from warehouse.tokens import add_token

# Ivy's own history. She draws twice, and her cards are not shown.
DRAWN = DRAW.replace("Ivy stands pat", "Ivy discards [8c] draws [7h] [Qs]").replace(
    "Ivy shows [8c 6d 4h 3s 2c]\n", ""
)
SHOWN = DRAWN.replace("#310", "#311").replace(
    "Oak shows", "Run 1: Ivy shows [7h 6d 4h 3s 2c]\nRun 2: Ivy shows [Qs 6d 4h 3s 2c]\nOak shows"
)
# Elm's missed blind shows only in the closing stacks.
UNPRINTED = DRAW.replace("#310", "#312").replace("(208)", "(213)")
DECORATED = MUCKED.replace("#9001", "#9005") + "Best five <b>[8s 4h]\n"
TENS = """antes; third; ana gets Tc Td ^2c; bo gets 9s 9d ^9h; cy gets 3s 4s ^5s; di gets 3d 4d ^5d
    ana bring_in 3; bo call 3; cy fold; di fold; fourth; ana gets ^Th; bo gets ^Kc; bo check; ana check
    fifth; ana gets ^Ts; bo gets ^Qc; ana check; bo check; sixth; ana gets ^3c; bo gets ^Jc; ana check
    bo check; seventh; ana gets 4c; bo gets 8c; ana check; bo check; showdown
    ana show Tc Td 2c Th Ts 3c 4c; ana award 10"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("replayer") / "room.duckdb")
    texts = [DRAWN, SHOWN, RUN_TWICE, DECORATED, UNPRINTED]
    texts.append(lines(hand("wrong", WRONG_BRING_IN), hand("tens", TENS)))
    files = [(f"{number}.txt", text.encode()) for number, text in enumerate(texts)]
    audit_bytes(database, files, Options(jobs=1))
    tokens = {
        "auditor": bearer(add_token(database, "floor", "auditor")),
        "oak": bearer(add_token(database, "oak", "player", "kingsclub", "Oak")),
        "cy": bearer(add_token(database, "cy", "player", "pokerstars", "cy")),
    }
    with serving(app_for(database)) as client:
        yield SimpleNamespace(client=client, database=database, **tokens)


def replay(room, headers, site, hand_id):
    return get(room.client, hand_path(site, hand_id) + "/replay", headers)


def html(room, headers, site, hand_id):
    return room.client.get(link("/hand", site=site, id=hand_id), headers=headers).text


def open_on_phone(page, room, **query):
    page.set_viewport_size({"width": 360, "height": 640})
    page.set_extra_http_headers(room.auditor)
    page.goto(str(room.client.base_url.join(link("/hand", site="testroom", **query))))


def test_board_cards_say_which_run_they_are_for(room):
    actions = get(room.client, hand_path("pokerstars", "9001"), room.auditor)["actions"]
    assert [one["run"] for one in actions if one["action"] == "board"] == [1, 1, 1, 2, 2]
    steps = replay(room, room.auditor, "pokerstars", "9001")["steps"]
    shares = [award["shares"] for step in steps for award in step["awards"]]
    assert shares == [[{"pot": 0, "run": run, "half": None}] for run in (1, 2)]


def test_a_draw_run_twice_keeps_each_runs_cards_from_all_but_those_who_saw_them(room):
    def runs(headers, hand_id):
        ivy = replay(room, headers, "kingsclub", hand_id)["steps"][-1]["seats"][0]
        return [sorted(card["text"] for card in run) for run in ivy["runs"]], ivy["holdings"]

    both = [["2c", "3s", "4h", "6d", "7h"], ["2c", "3s", "4h", "6d", "Qs"]]
    assert runs(room.auditor, "310") == (both, [])
    assert runs(room.oak, "311") == (both, ["7-6-4-3-2 low", "Q-6-4-3-2 low"])
    assert runs(room.oak, "310") == ([], [])
    assert "queen of spades" in html(room, room.auditor, "kingsclub", "310")
    assert "queen of spades" not in html(room, room.oak, "kingsclub", "310")


def test_a_line_passed_over_is_marked_and_its_text_is_kept_from_a_player(room):
    page = html(room, room.auditor, "pokerstars", "9005")
    assert re.search(r"Best five &lt;b&gt;\[8s 4h\] <b [^>]*>Passed over", page)
    (line,) = replay(room, room.cy, "pokerstars", "9005")["passed_over"]
    assert (line["line"], line["text"]) == (MUCKED.count("\n") + 1, None)
    his = html(room, room.cy, "pokerstars", "9005")
    assert "Lines passed over" in his
    assert "8s 4h" not in his


def test_what_a_reader_inferred_is_marked(room):
    given = replay(room, room.auditor, "kingsclub", "312")
    reasons = {one["name"]: one["reason"] for one in given["inferences"]}
    marks = {step["inferred"] for step in given["steps"]} - {None}
    assert marks
    assert marks <= set(reasons)
    actions = get(room.client, hand_path("kingsclub", "312"), room.auditor)["actions"]
    assert {one["inferred"] for one in actions} - {None} == marks
    page = html(room, room.auditor, "kingsclub", "312")
    assert re.search(r'<span class="badge inferred">Inferred</span> \w', page)
    assert all(name in page for name in reasons)


def test_on_a_phone_an_opened_finding_and_its_action_are_both_on_the_screen(page, room):
    (finding,) = get(room.client, hand_path("testroom", "wrong"), room.auditor)["findings"]
    open_on_phone(page, room, id="wrong", finding=finding["finding_id"])
    for part in (".alerts .notice:visible", ".seat.at-fault:visible"):
        box = page.locator(part).bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= 640, part


def test_on_a_phone_no_ten_is_covered_and_seats_and_hands_are_named(page, room):
    open_on_phone(page, room, id="tens", step=999)
    page.keyboard.press("ArrowLeft")
    covered = page.locator('.seat:visible .card[aria-label^="10 "]').evaluate_all(
        """tens => tens.map(ten => {
            const index = document.createRange();
            index.selectNode(ten.firstChild);
            const next = ten.parentNode.nextElementSibling.getBoundingClientRect();
            return index.getBoundingClientRect().right > next.left;
        })"""
    )
    assert covered == [False] * 4
    assert sorted(page.locator(".number:visible").all_inner_texts()) == ["1", "2", "3", "4"]
    assert (
        page.locator(".front:has(.won):visible").inner_text().split("\n")[-1]
        == "four of a kind, tens"
    )
