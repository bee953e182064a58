import json

import pytest

from audit.auditor import Auditor
from audit.result import Finding
from audit.rulebooks import load_rulebooks
from dashboards.replayer.buttons import choice_at
from dashboards.replayer.source import source_rows
from dashboards.replayer.table import around, draw, runs
from ingest.read import hand_texts_in, hand_texts_of
from poker.games import GAMES
from replayer import steps_of
from tests.hands import table_log
from tests.ingest.stars_hands import HOLDEM
from tests.outside import EXAMPLES, needs_examples
from tests.replayer.test_steps import THIRD, steps, steps_for

OVER_LIMIT = Finding("discard-over-limit", "error", "draw", "ana", 1, 6, "3", "4", 0, "")


def buttons(play, number):
    row = choice_at(steps(THIRD + play)[number], GAMES["stud"]).buttons
    return [
        f"{'*' * button.pressed}{button.label} {button.amount}".strip() + "!" * (not button.legal)
        for button in row
    ]


def test_a_legal_action_presses_an_enabled_button():
    assert buttons("ana bring_in 3; bo raise 10; ana fold; bo award 15", 7) == [
        "Fold", "Check!", "Call 3", "Bring in!", "*Complete to 10", "Raise!",
    ]  # fmt: skip


def test_a_wrong_size_is_a_disabled_button_beside_the_right_one():
    row = buttons("ana bring_in 3; bo raise 13; ana fold; bo award 18", 7)
    assert row[4:6] == ["Complete to 10", "*Complete to 13!"]


def test_out_of_turn_every_button_is_disabled():
    assert all(label.endswith("!") for label in buttons("bo bring_in 3; ana fold; bo award 5", 6))


@pytest.mark.parametrize(
    ("play", "rule", "pressed"),
    [
        ("bo call 3 @12", None, "Call"),
        ("bo call 3 @40", "time-limit-exceeded", "Call"),
        ("bo timeout fold @20", None, "Timed out"),
        ("bo timeout fold @12", "timeout-mishandled", "Timed out"),
        ("bo timeout check @20", "timeout-mishandled", "Timed out"),
    ],
)
def test_the_clock_can_rule_out_an_action_that_was_on_offer(play, rule, pressed):
    found = steps(THIRD + f"ana bring_in 3 @10; {play}; ana award 5")
    assert [finding.rule for finding in found[7].findings if finding.player == "bo"][:1] == [
        rule
    ] * bool(rule)
    row = choice_at(found[7], GAMES["stud"]).buttons
    assert [(one.label, one.legal) for one in row if one.pressed] == [(pressed, rule is None)]


def test_a_discard_that_is_not_held_presses_a_disabled_button():
    play = """antes; predraw; ana gets Ac Kd 2c 3c 4d; bo gets 9s 9d 9h 5c 6c; draw
        ana discard Qh; ana gets 5d; bo discard; postdraw; ana bet 2; bo fold; ana award 4"""
    row = choice_at(steps(play, game="blind-draw", button=2)[7], GAMES["blind-draw"]).buttons
    assert [(one.amount, one.legal) for one in row if one.pressed] == [("1 card", False)]


def test_each_number_of_discards_has_a_button():
    play = """antes; predraw; ana gets Ac Kd 2c 3c 4d; bo gets 9s 9d 9h 5c 6c; draw
        ana discard Ac Kd 2c 3c; bo discard"""
    step = steps(play, [OVER_LIMIT], game="blind-draw", button=2)[7]
    row = choice_at(step, GAMES["blind-draw"]).buttons
    assert [button.amount for button in row] == ["", "1 card", "2 cards", "3 cards", "4 cards"]
    assert [(button.legal, button.pressed) for button in row[-2:]] == [(True, False), (False, True)]


@pytest.mark.parametrize("count", range(1, 13))
def test_everyone_sits_once_and_clockwise_from_the_bottom(count):
    sides = around(list(range(count)))
    clockwise = sides["bottom"][::-1] + sides["left"] + sides["top"] + sides["right"]
    start = clockwise.index(0)
    assert clockwise[start:] + clockwise[:start] == list(range(count))
    assert 0 in sides["bottom"]


def test_equal_looks_share_a_run():
    assert runs("aaba") == [(0, 1, "a"), (2, 2, "b"), (3, 3, "a")]


def test_a_one_line_log_is_shown_an_event_to_a_row():
    log = table_log(THIRD + "ana bring_in 3; bo check; ana fold; bo award 5", table='"events": [{')
    rows = source_rows(json.dumps(log), 7, steps_for(log))
    events = [row for row in rows if row.label.startswith("#")]
    assert [json.loads(row.text) for row in events] == log["events"]
    assert [(row.label, row.steps) for row in rows if row.severity][:1] == [("#6", (7,))]
    assert rows[0].label == "7"


def test_a_sites_text_keeps_its_line_numbers():
    (hand_text,) = hand_texts_of("\n\n" + HOLDEM)
    outcome = Auditor(load_rulebooks([])).audit(hand_text)
    found = steps_of(outcome.hand, outcome.settings, outcome.findings)
    rows = source_rows(hand_text.text, hand_text.line, found)
    (award,) = [row for row in rows if "ana collected" in row.text and row.steps]
    assert found[award.steps[0]].kind == "award"
    assert ("\n\n" + HOLDEM).split("\n")[int(award.label) - 1] == award.text


@needs_examples
def test_only_an_action_with_a_finding_presses_a_disabled_button():
    auditor = Auditor(load_rulebooks([]))
    refusals = 0
    for outcome in map(auditor.audit, hand_texts_in([str(EXAMPLES)])):
        if outcome.replay:
            found = steps_of(outcome.hand, outcome.settings, outcome.findings)
            for first, _, choice in draw(found, outcome.game, "").choices:
                pressed = [button for button in choice.buttons if button.pressed]
                assert len(pressed) == choice.made
                if pressed and not pressed[0].legal:
                    refusals += 1
                    assert found[first].findings
    assert refusals > 20
