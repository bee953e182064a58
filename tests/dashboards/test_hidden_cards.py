"""Two sites have the same hands but for cards that ana never saw. Her token cannot tell which."""

import re

import pytest

from tests.api.support import app_for, bearer, serving
from tests.warehouse.support import hand, lines
from warehouse.database import Database
from warehouse.load import rollups
from warehouse.pipeline import Options, audit_bytes
from warehouse.tokens import add_token

HIDDEN = {"left": ("Qh Jh", "6h 3h"), "right": ("8d 3d", "Tc Td")}
CHECKS = "ana check; bo check"
BLINDS = "ana small_blind 1; bo big_blind 2; preflop; ana gets Ac Kc"
QUESTIONS = [
    *(f"/api/v1/hands/SITE/{one}/odds" for one in ("mucked", "shown", "stud")),
    "/hand?site=SITE&id=stud&list=sort%3Dcards",
    "/hand/odds?site=SITE&id=mucked",
    "/api/v1/hands?player=bo&sort=-cards",
    "/api/v1/hands?whose=anyone&cards=QJs",
    "/api/v1/hands/totals",
    "/api/v1/leaks?player=bo",
    "/api/v1/stats",
    "/session",
    "/api/v1/sessions",
    "/player",
    "/leaks",
]


def logs(site):
    bo, cy = HIDDEN[site]
    holdem = {"game": "holdem", "button": 3, "stacks": dict.fromkeys(("ana", "bo", "cy"), 20)}
    mucked = f"""{BLINDS}; bo gets {bo}; cy gets {cy}; cy fold; ana call 1; bo check
        flop; board Kh 7h 2c; ana check; bo check; turn; board 9s; ana bet 18; bo call 18
        river; board 4s; showdown; ana show Ac Kc; bo muck; ana wins"""
    shown = f"""{BLINDS}; bo gets 9h 8h; cy gets {cy}; cy fold; ana call 1; bo check
        flop; board Kh 7h 2c; {CHECKS}; turn; board 9s; {CHECKS}; river; board 4s; {CHECKS}
        showdown; ana show Ac Kc; bo show 9h 8h; ana wins"""
    stud = f"""antes; third; ana gets Ah 4h ^2h; bo gets {bo} ^7s; cy gets {cy} ^5h
        ana bring_in 3; bo call 3; cy fold; fourth; ana gets ^Kh; bo gets ^9c
        ana bet 10; bo fold; ana return 10; ana wins"""
    place = {"site": site, "rulebook": "standard", "currency": "USD"}
    return [
        hand("mucked", mucked, **holdem, **place | {"table": "a"}),
        hand("shown", shown, **holdem, **place | {"table": "b"}),
        hand("stud", stud, game="stud-hilo", **place | {"table": "c"}),
    ]


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("hidden") / "twins.duckdb")
    files = [(f"{site}.jsonl", lines(*logs(site)).encode()) for site in HIDDEN]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rollups, "REGULAR", 1)  # so that her sums are stored too
        assert audit_bytes(database, files, Options(jobs=1)).errors == 0
    tokens = {site: add_token(database, site, "player", site, "ana") for site in HIDDEN}
    auditor = add_token(database, "floor", "auditor")

    def answers(question, as_auditor=False):
        for site, token in tokens.items():
            headers = bearer(auditor if as_auditor else token)
            response = client.get(question.replace("SITE", site), headers=headers)
            assert response.status_code == 200, response.text
            yield re.sub(r'(\b|(?<=%3D))(left|right)\b|"hand_key":\d+', "", response.text)

    with serving(app_for(database)) as client:
        yield answers


@pytest.mark.parametrize("question", QUESTIONS)
def test_her_token_gets_the_same_answer(ask, question):
    left, right = ask(question)
    assert left == right


def test_an_auditor_does_not(ask):
    left, right = ask("/api/v1/stats?site=SITE&player=ana", as_auditor=True)
    assert left != right


def test_she_has_the_equity_against_a_hand_that_was_shown_and_a_sample_says_so(ask):
    assert "Exact, over all 990 run-outs" in next(ask("/hand/odds?site=SITE&id=shown"))
    assert "A seeded sample of" in next(ask("/hand/odds?site=SITE&id=stud", as_auditor=True))
