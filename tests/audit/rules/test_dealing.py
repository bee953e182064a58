"""Antes, the deal, burns, seats and buy-ins, shown on a stud hand that is played to the end."""

import pytest

from tests.hands import STUD, audit, audit_log, rules, table_log

HAND = """
antes; third; ana gets 9s; bo gets Ks; ana gets 9d; bo gets Kd; ana gets ^2c; bo gets ^8h
ana bring_in 3; bo call 3
fourth; burn Qc; ana gets ^3c; bo gets ^Ah; bo check; ana check
fifth; burn Qd; ana gets ^5d; bo gets ^4s; bo check; ana check
sixth; burn Qh; ana gets ^Jd; bo gets ^Ts; bo check; ana check
seventh; burn Qs; ana gets 7h; bo gets 6c; bo check; ana check
showdown; bo show Ks Kd 8h Ah 4s Ts 6c; ana muck; bo award 8
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", []),
        ("ana gets 9d; bo gets Kd", "bo gets Kd; ana gets 9d", ["deal-out-of-order"]),
        ("bo gets Ks; ana gets 9d", "ana gets 9d; bo gets Ks", ["deal-out-of-order"]),
        ("ana gets ^5d; bo gets ^4s", "bo gets ^4s; ana gets ^5d", ["deal-out-of-order"]),
        ("ana gets 9s;", "ana gets ^9s;", ["card-wrong-face"]),
        ("bo gets ^Ah", "bo gets Ah", ["card-wrong-face"]),
        ("ana gets 7h", "ana gets ^7h", ["card-wrong-face"]),
        ("ana gets ^5d;", "", ["deal-wrong-count"]),
        ("ana gets 9d;", "", ["deal-wrong-count"]),
        ("ana gets ^5d;", "ana gets ^5d ^5h;", ["deal-wrong-count"]),
        ("ana gets 7h; bo gets 6c", "board 6c", ["deal-wrong-count"]),
        ("seventh; burn Qs; ana gets 7h; bo gets 6c; bo check; ana check", "", ["deal-wrong-count"]),
        ("burn Qd;", "", ["burn-missing"]),
        ("burn Qd; ana gets ^5d;", "ana gets ^5d; burn Qd;", ["burn-missing"]),
        ("burn Qd;", "burn;", []),
        ("ana gets ^5d", "ana gets ^Qd", ["duplicate-card"]),
        ("ana gets ^5d", "ana gets ^Ks", ["duplicate-card"]),
        ("show Ks Kd 8h Ah 4s Ts 6c", "show Kd Ks", []),
        ("show Ks Kd", "show Ks Kc", ["shown-cards-differ"]),
        ("show Ks Kd", "show Ks Ks", ["shown-cards-differ"]),
        ("show Ks Kd", "show Ks 9d", ["shown-cards-differ"]),
        ("bo check; ana check\nsixth", "bo check\nsixth", ["round-unfinished"]),
        ("ana muck", "ana check; ana muck", ["out-of-turn"]),
    ],
)  # fmt: skip
def test_one_change_gives_one_finding(old, new, expected):
    assert old in HAND
    assert rules(HAND.replace(old, new, 1), records=["burns"]) == expected


def test_a_burn_is_missed_only_where_burns_are_promised():
    outcome = audit(HAND.replace("burn Qd;", ""))
    assert outcome.verdict == "clean"
    assert "burn-missing" in dict(outcome.unchecked)


@pytest.mark.parametrize(
    ("antes", "pot", "stated", "expected"),
    [
        ("ana ante 1; bo ante 2", 9, True, ["bo"]),
        ("bo ante 1", 7, True, ["ana"]),
        ("ana ante 2; bo ante 2", 10, False, []),
        ("ana ante 2; bo ante 1", 9, False, ["bo"]),
    ],
)
def test_antes(antes, pot, stated, expected):
    stakes = {key: value for key, value in STUD.items() if stated or key != "ante"}
    outcome = audit(HAND.replace("antes", antes).replace("award 8", f"award {pot}"), stakes=stakes)
    assert [(f.rule, f.player) for f in outcome.findings] == [("ante-wrong", n) for n in expected]


@pytest.mark.parametrize(
    ("stack", "bought", "expected"),
    [
        (0, 100, []),
        (0, 99, ["short-buy"]),
        (1, 20, []),
        (0, 500, []),
        (0, 501, ["buy-in-over-maximum"]),
        (400, 101, ["buy-in-over-maximum"]),
    ],
)
def test_buy_ins(stack, bought, expected):
    play = f"ana buy_in {bought};" + HAND.replace("antes", "ana ante 1; bo ante 1")
    stakes = STUD | {"min_buy_in": 100, "max_buy_in": 500}
    outcome = audit(play, stakes=stakes, stacks={"ana": stack, "bo": 50}, records=["buy_ins"])
    assert [finding.rule for finding in outcome.findings] == expected
    assert sum(outcome.net.values()) == 0


@pytest.mark.parametrize(
    ("seat", "player", "expected"),
    [(3, "cy", []), (3, "bo", ["duplicate-seat"]), (2, "cy", ["duplicate-seat"])],
)
def test_one_player_to_a_seat(seat, player, expected):
    log = table_log(HAND)
    log["seats"].append({"seat": seat, "player": player, "stack": 9, "sitting_out": True})
    assert [finding.rule for finding in audit_log(log).findings] == expected


def test_a_cancelled_hand_is_void():
    outcome = audit(HAND.split("fifth")[0] + "cancel")
    assert (outcome.verdict, outcome.net) == ("void", {"ana": 0, "bo": 0})


def test_a_hand_that_stops_short_is_truncated():
    outcome = audit(HAND.split("fifth")[0])
    assert (outcome.verdict, outcome.findings) == ("truncated", [])


def test_a_street_of_another_game_is_unreadable():
    outcome = audit(HAND.replace("fifth", "flop"))
    assert outcome.verdict == "unreadable"
    assert "flop" in outcome.reason
