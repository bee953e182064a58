"""Stud at 10/20, ante 1, bring-in 3. Seats run ana, bo, cy, and ana is due to bring in."""

import pytest

from audit.auditor import start_replay
from ingest.money import UNIT
from tests.hands import STUD, audit, rules

THIRD = "antes; third; ana gets 9s 9d ^2c; bo gets Ks Kd ^8h; cy gets Qs Qd ^7d;"
LIMPED = THIRD + "ana bring_in 3; bo call 3; cy call 3;"
FOURTH = LIMPED + "fourth; ana gets ^3c; bo gets ^Ah; cy gets ^4d;"  # bo opens
PAIRED = LIMPED + "fourth; ana gets ^3c; bo gets ^8s; cy gets ^4d;"  # bo shows eights
DEEP = {"ana": 500, "bo": 500, "cy": 500}


def ended(play, stacks=None, **keys):
    """Audit a hand that stops on a bet by whoever acted last, to which the others then fold."""
    steps = [step.split() for step in play.split(";") if step.strip()]
    stacks = DEEP | (stacks or {})
    put_in = {name: min(1, stack) for name, stack in stacks.items()}
    for step in steps:
        if step[-1].isdigit():
            put_in[step[0]] += int(step[-1])
    winner = steps[-1][0]
    names = list(stacks)
    others = names[names.index(winner) + 1 :] + names[: names.index(winner)]
    folds = "".join(f"{n} fold;" for n in others if [n, "fold"] not in steps)
    return rules(f"{play};{folds}{winner} award {sum(put_in.values())}", stacks=stacks, **keys)


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        (THIRD + "ana bring_in 3", []),
        (THIRD + "ana bring_in 10", []),
        (THIRD + "ana bet 10", []),
        (THIRD + "ana bring_in 4", ["bring-in-wrong-amount"]),
        (THIRD + "ana bring_in 20", ["bring-in-wrong-amount"]),
        (THIRD + "ana check; bo bring_in 3", ["bring-in-wrong-amount"]),
        (THIRD + "ana fold; bo bet 10", ["bring-in-wrong-amount"]),
        (THIRD + "bo bring_in 3", ["bring-in-wrong-player"]),
        (THIRD + "cy bring_in 3; ana call 3; bo raise 10", ["bring-in-wrong-player"]),
        (THIRD + "bo call 3; ana bring_in 3; cy raise 10", ["bring-in-wrong-player"]),
        (THIRD + "bo fold; ana bring_in 3; cy raise 10", ["bring-in-wrong-player"]),
        (THIRD + "ana bring_in 3; bo raise 13", ["bet-wrong-size"]),
        (THIRD + "ana bring_in 3; bo raise 20", ["bet-wrong-size"]),
        (THIRD + "ana bring_in 3; bo raise 12; cy call 12; ana raise 19", ["bet-wrong-size"]),
        (THIRD + "ana bring_in 3; bo check; cy raise 10", ["check-facing-bet"]),
        (THIRD + "ana bring_in 3; bo call 2; cy raise 10", ["call-wrong-amount"]),
        (THIRD + "ana bring_in 3; bo call 5; cy raise 10", ["call-wrong-amount"]),
        (THIRD + "ana bring_in 3; cy call 3; bo raise 10", ["out-of-turn"]),
        (THIRD + "ana bring_in 3; cy raise 10; bo call 3; ana call 7; bo raise 17", ["out-of-turn"]),
        (THIRD + "ana bring_in 3; cy call 10; bo raise 10; ana raise 17", ["out-of-turn"]),
        (THIRD + "ana bring_in 3; cy raise 20; bo raise 10; ana raise 27", ["out-of-turn"]),
        (LIMPED + "ana raise 7", ["out-of-turn"]),
        (FOURTH + "bo check; cy bet 10; ana call 10; bo raise 20", []),
        (FOURTH + "cy bet 10", ["wrong-opener"]),
        (FOURTH + "cy bet 10; bo check; ana call 10; bo raise 20", ["wrong-opener"]),
        (FOURTH + "cy check; ana check; bo bet 10", ["wrong-opener"]),
        (FOURTH + "cy check; bo check; ana bet 10", ["wrong-opener"]),
        (FOURTH + "bo fold; cy bet 10", []),
        (FOURTH + "bo bet 20", ["double-bet-not-allowed"]),
        (FOURTH + "bo bet 10; cy raise 30", ["double-bet-not-allowed"]),
        (FOURTH + "bo bet 20; cy raise 40; ana raise 50", ["double-bet-not-allowed"]),
        (FOURTH + "bo bet 15", ["bet-wrong-size"]),
        (PAIRED + "bo bet 20; cy raise 40", []),
        (PAIRED + "bo bet 10; cy raise 20; ana raise 40", []),
        (PAIRED + "bo bet 20; cy raise 30", ["small-bet-after-double"]),
        (PAIRED + "bo bet 10; cy raise 30; ana raise 40; bo raise 50", ["small-bet-after-double"]),
        (PAIRED + "bo check; cy bet 20", ["double-bet-not-allowed"]),
        (PAIRED + "bo check; cy bet 20; ana raise 40", ["double-bet-not-allowed"]),
        (PAIRED + "bo fold; cy bet 10; ana raise 30", []),
        (PAIRED + "bo fold; cy bet 20", []),
        (FOURTH + "bo bet 10; cy raise 20; ana raise 30; bo raise 30", []),
        (FOURTH + "bo bet 10; cy raise 20; ana raise 30; bo raise 30; cy raise 30", ["raise-over-cap"]),
        (THIRD + "ana bring_in 4; bo check; cy raise 10", ["bring-in-wrong-amount", "check-facing-bet"]),
    ],
)  # fmt: skip
def test_betting_under_the_house_rulebook(play, expected):
    assert ended(play) == expected


def test_the_bring_in_finding_names_both_cards():
    [finding] = audit(THIRD + "bo bring_in 3; cy fold; ana fold; bo award 6").findings
    assert (finding.player, finding.expected, finding.actual) == ("bo", "ana (2c)", "bo (8h)")
    assert finding.message == "bo brought in with 8h, but ana's 2c was lowest."
    assert (finding.street, finding.event) == ("third", 7)


@pytest.mark.parametrize(
    ("game", "doors", "due"),
    [
        ("stud", "2d 2c As", "bo"),
        ("stud", "Ac 3s 3h", "cy"),
        ("stud-hilo", "Ac 4s Kh", "bo"),
        ("razz", "As Kc Ks", "cy"),
        ("razz", "As 2c Ah", "bo"),
    ],
)
@pytest.mark.parametrize("player", DEEP)
def test_the_bring_in_goes_by_rank_then_suit(game, doors, due, player):
    deal = "".join(f"{n} gets ?? ?? ^{door};" for n, door in zip(DEEP, doors.split(), strict=True))
    found = ended(f"antes; third; {deal} {player} bring_in 3", game=game)
    assert found == ([] if player == due else ["bring-in-wrong-player"])


def test_hidden_door_cards_leave_the_bring_in_unchecked():
    play = (
        "antes; third; ana gets ?? ?? ^2c; bo gets ?? ?? ^??; bo bring_in 3; ana fold; bo award 5"
    )
    outcome = audit(play)
    assert outcome.verdict == "clean"
    assert "bring-in-wrong-player" in dict(outcome.unchecked)


RUN_OUT = """
fifth; {0} gets ^5h; {1} gets ^Jc; sixth; {0} gets ^6h; {1} gets ^Tc
seventh; {0} gets 3s; {1} gets 2s; showdown;
"""


def after_short_all_in(all_in, raised_to, rulebook, first="bo bet 10"):
    """On fourth street cy raises all-in and ana raises again; bo folds, and cy's queens win."""
    play = FOURTH + f"{first}; cy raise {all_in}; ana raise {raised_to}; bo fold;"
    play += f"ana return {raised_to - all_in};" + RUN_OUT.format("ana", "cy")
    pot = 12 + 2 * all_in + (10 if "bet" in first else 0)
    play = play.replace("ana gets 3s", "ana gets Js") + f"cy award {pot}"
    return rules(play, stacks=DEEP | {"cy": 4 + all_in}, rulebook=rulebook)


@pytest.mark.parametrize(
    ("rulebook", "all_in", "legal"),
    [
        ("house", 14, {20}),
        ("house", 15, {25}),
        ("pokerstars", 14, {20}),
        ("pokerstars", 15, {20, 25}),
        ("standard", 14, {20, 24, 30}),
        ("standard", 15, {20, 25, 30}),
    ],
)
def test_the_raise_after_a_short_all_in_follows_the_rulebook(rulebook, all_in, legal):
    clean = {to for to in range(16, 34) if not after_short_all_in(all_in, to, rulebook)}
    assert clean == legal


@pytest.mark.parametrize(
    ("all_in", "to", "expected"), [(4, 10, ["raise-not-reopened"]), (5, 15, [])]
)
def test_a_check_is_an_act(all_in, to, expected):
    play = FOURTH + f"bo check; cy bet {all_in}; ana fold; bo raise {to}; bo return {to - all_in};"
    play += RUN_OUT.format("bo", "cy") + f"bo award {12 + 2 * all_in}"
    assert rules(play, stacks=DEEP | {"cy": 4 + all_in}) == expected


def test_the_standard_rulebook_lifts_the_cap_heads_up():
    war = FOURTH + "bo bet 10; cy fold; ana raise 20;" + "bo raise 20; ana raise 20;" * 3
    assert ended(war, rulebook="standard") == []
    assert ended(war) == ["raise-over-cap"]


def test_a_bet_over_the_stack_is_one_finding_even_if_he_plays_on():
    play = FOURTH + "bo bet 10; cy raise 20; ana fold; bo raise 20"
    assert ended(play, {"bo": 10}) == ["bet-over-stack"]
    assert ended(play, {"bo": 35}) == []


SPREAD = {"limit": "spread", "ante": 1, "bring_in": 1, "min_bet": 2, "max_bet": 10, "chip": 1}
SPREAD_FOURTH = FOURTH.replace(" 3;", " 1;")


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        (THIRD + "ana bring_in 1; bo raise 2", []),
        (THIRD + "ana bring_in 1; bo raise 11", []),
        (THIRD + "ana bring_in 1; bo raise 12", ["bet-wrong-size"]),
        (THIRD + "ana bring_in 7; bo raise 14", []),
        (THIRD + "ana bring_in 11", ["bring-in-wrong-amount"]),
        (SPREAD_FOURTH + "bo bet 4; cy raise 8; ana raise 18", []),
        (SPREAD_FOURTH + "bo bet 4; cy raise 7", ["bet-wrong-size"]),
        (SPREAD_FOURTH + "bo bet 1", ["bet-wrong-size"]),
        (SPREAD_FOURTH + "bo bet 12; cy raise 22", ["bet-wrong-size"]),
    ],
)
def test_spread_limit(play, expected):
    assert ended(play, stakes=SPREAD) == expected


UNSTATED = {key: value for key, value in STUD.items() if key not in ("bring_in", "chip")}


def test_an_unstated_bring_in_may_be_any_size_up_to_the_small_bet():
    assert ended(THIRD + "ana bring_in 7; bo raise 10", stakes=UNSTATED) == []
    assert ended(THIRD + "ana bring_in 11", stakes=UNSTATED) == ["bring-in-wrong-amount"]


@pytest.mark.parametrize("rulebook", ["house", "standard", "pokerstars"])
@pytest.mark.parametrize("to", [13, 20])
def test_an_unstated_bring_in_is_completed_to_exactly_the_small_bet(to, rulebook):
    play = THIRD + f"ana bring_in 3; bo raise {to}"
    assert ended(play, stakes=UNSTATED, rulebook=rulebook) == ["bet-wrong-size"]


def offered(play, after):
    outcome = audit(THIRD + play, stakes=UNSTATED)
    replay = start_replay(outcome.hand, outcome.settings)
    for event in outcome.hand.events[: 7 + after]:
        replay.apply(event)
    return [
        (action, low / UNIT, high / UNIT) for action, low, high in replay.options(replay.to_act())
    ]


def test_an_unstated_bring_in_is_offered_as_posted_with_one_completion():
    play = "ana bring_in 3; bo fold; cy fold; ana award 6"
    assert offered(play, 0) == [("bring_in", 3, 3), ("complete", 10, 10)]
    assert offered(play, 1) == [("fold", 0, 0), ("call", 3, 3), ("complete", 10, 10)]


def test_a_bring_in_that_was_never_posted_is_offered_in_whole_cents():
    assert offered("ana bet 10; bo fold; cy fold; ana award 13", 0)[0] == ("bring_in", 0.01, 10)


def test_a_player_whose_fold_is_missing_is_one_finding():
    play = THIRD + "ana bring_in 3; cy call 3; fourth; ana gets ^3c; cy gets ^4d; cy bet 10"
    assert rules(play + "; ana fold; cy award 19") == ["out-of-turn"]
    play = THIRD + "ana bring_in 3; bo call 3; fourth; ana gets ^3c; bo gets ^4d; bo bet 10"
    assert rules(play + "; ana fold; bo award 19") == ["round-unfinished"]


CLOCKED = "antes; third; ana gets 9s 9d ^2c; bo gets Ks Kd ^8h @3.9; ana bring_in 3 @13.9;"
PROTECTED = RUN_OUT.format("ana", "bo").replace("fifth", "fourth; ana gets ^Jd; bo gets ^4c; fifth")


@pytest.mark.parametrize(
    ("play", "protections", "expected"),
    [
        ("bo fold @23.9; ana award 5", [], []),
        ("bo fold @23.91; ana award 5", [], ["time-limit-exceeded"]),
        ("bo timeout fold @23.9; ana award 5", [], []),
        ("bo timeout fold @23.8; ana award 5", [], ["timeout-mishandled"]),
        ("bo timeout fold @24; ana award 5", ["bo"], ["timeout-mishandled"]),
        ("bo timeout all_in @24; ana return 3;" + PROTECTED + "bo award 2", ["bo"], []),
        ("bo timeout all_in @24; ana return 3;" + PROTECTED + "bo award 2", [], ["timeout-mishandled"]),
        ("bo timeout all_in @24;" + PROTECTED + "bo award 5", ["bo"], ["wrong-winner"]),
    ],
)  # fmt: skip
def test_the_clock(play, protections, expected):
    assert rules(CLOCKED + play, protections=protections) == expected


@pytest.mark.parametrize(("to", "expected"), [(13, []), (12, ["bet-wrong-size"])])
def test_a_raise_over_a_short_all_in_on_third_may_count_from_the_bring_in(to, expected):
    play = THIRD + f"ana bring_in 3; bo raise 4; cy raise {to}; ana fold; cy return {to - 4};"
    play += "fourth; bo gets ^Ah; cy gets ^4d;" + RUN_OUT.format("bo", "cy") + "bo award 14"
    assert rules(play, stacks=DEEP | {"bo": 5}) == expected
