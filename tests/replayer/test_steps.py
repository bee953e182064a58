from audit.auditor import Auditor
from audit.result import NO_EVENT, Finding
from audit.rulebooks import load_rulebooks
from ingest.money import UNIT
from ingest.read import hand_texts_in
from replayer import Legal, steps_of
from tests.hands import audit_log, table_log
from tests.outside import EXAMPLES, needs_examples

THIRD = "antes; third; ana gets Ac Kd ^2c; bo gets 9s 9d ^9h; "
RULEBOOKS = load_rulebooks([])


def steps_for(log, findings=None):
    outcome = audit_log(log)
    return steps_of(outcome.hand, outcome.settings, findings or outcome.findings)


def steps(play, findings=None, **keys):
    return steps_for(table_log(play, **keys), findings)


def legal(action, amount=0):
    return Legal(action, amount * UNIT, amount * UNIT)


def test_nobody_is_to_act_until_the_deal_is_over():
    found = steps(THIRD + "ana bring_in 3; bo fold; ana award 5")
    assert [step.to_act for step in found] == ["", "", "", "", "", "ana", "bo", "", "", ""]
    assert found[5].legal == (legal("bring_in", 3), legal("complete", 10))
    assert found[6].legal == (legal("fold"), legal("call", 3), legal("complete", 10))


def test_chips_move_from_stack_to_pot_to_winner():
    found = steps(THIRD + "ana bring_in 3; bo raise 10; ana fold; bo return 7; bo award 8")
    completed, returned, end = found[7], found[9], found[-1]
    assert completed.sentence == "bo completes to 10."
    assert [(s.stack // UNIT, s.bet // UNIT) for s in completed.seats] == [(496, 3), (489, 10)]
    assert (completed.pot, returned.pot, end.pot) == (15 * UNIT, 8 * UNIT, 0)
    assert [(s.stack // UNIT, s.net // UNIT) for s in end.seats] == [(496, -4), (504, 4)]


def test_an_illegal_action_is_not_among_the_choices_and_carries_its_finding():
    step = steps(THIRD + "ana bring_in 3; bo check; ana award 5")[7]
    assert (step.taken.action, step.taken.legal) == ("check", False)
    assert [choice.action for choice in step.taken.choices] == ["fold", "call", "complete"]
    assert [finding.rule for finding in step.findings] == ["check-facing-bet"]


def test_acting_out_of_turn_leaves_no_choices():
    taken = steps(THIRD + "bo bring_in 3; ana fold; bo award 5")[6].taken
    assert (taken.player, taken.due, taken.choices, taken.legal) == ("bo", "ana", (), False)


def test_down_cards_are_secret_until_shown_and_never_in_a_sentence():
    found = steps(THIRD + "ana bring_in 3; bo fold; ana show Ac; ana award 5")
    assert [card.public for card in found[6].seats[0].cards] == [False, False, True]
    assert [card.public for card in found[-1].seats[0].cards] == [True, False, True]
    assert not any(card in step.sentence for step in found for card in ("Kd", "9s", "9d"))


def test_an_all_in_makes_a_side_pot():
    play = """ana small_blind 1; bo big_blind 2; preflop; ana gets Ac Ad; bo gets Kc Kd
        cy gets Qc Qd; cy raise 10; ana raise 29; bo call 28; flop"""
    found = steps(play, game="holdem", stacks={"ana": 99, "bo": 99, "cy": 10}, button=3)
    assert found[7].sentence == "cy raises to 10 and is all-in."
    assert found[9].pots == ((30 * UNIT, ("ana", "bo", "cy")), (40 * UNIT, ("ana", "bo")))
    assert found[-1].kind == "stopped"


def test_a_void_hand_gives_every_stake_back():
    last = steps(THIRD + "ana bring_in 3; cancel")[-1]
    assert (last.kind, last.pot) == ("cancel", 0)
    assert [seat.stack for seat in last.seats] == [500 * UNIT] * 2


def test_a_stored_finding_with_no_event_is_placed_by_its_line():
    stored = Finding("stack-discontinuity", "error", "", "bo", 1, NO_EVENT, "9", "500", 0, "")
    found = steps(THIRD + "ana bring_in 3; bo check; ana award 5", [stored])
    assert [step.number for step in found if step.findings] == [0]


def test_ultimate_holdem_has_four_spots_and_a_house_hand():
    log = table_log(
        "preflop; ana gets Ac Ad", game="ultimate-holdem", stakes={"chip": 1}, rulebook="standard"
    )

    def spot(kind, bet, amount):
        return {"type": kind, "player": "ana", "bet": bet, "amount": amount}

    log["events"] = [
        spot("stake", "ante", 5),
        spot("stake", "blind", 5),
        *log["events"],
        {"type": "deal", "house": True, "down": ["Kc", "Kd"]},
        spot("stake", "play", 20),
        {"type": "street", "name": "flop"},
        {"type": "board", "cards": ["2c", "7d", "9h"]},
        {"type": "street", "name": "river"},
        {"type": "board", "cards": ["Js", "3s"]},
        {"type": "street", "name": "showdown"},
        spot("settle", "ante", 5),
        spot("settle", "blind", 0),
        spot("settle", "play", 20),
    ]
    assert audit_log(log).verdict == "clean"
    found = steps_for(log)
    played, end = found[6], found[-1]
    assert played.taken.legal
    assert [spot.staked // UNIT for spot in played.seats[0].spots] == [5, 5, 0, 20]
    assert not any(card.public for card in played.house)
    assert all(card.public for card in end.house)
    assert found[-2].seats[0].stack == end.seats[0].stack == 525 * UNIT


def test_with_unknown_up_cards_nobody_is_named_as_due():
    found = steps(
        "antes; third; ana gets Ac Kd ^2c; bo gets ?? ?? ^??; bo bring_in 3; ana fold; bo award 5"
    )
    assert (found[5].to_act, found[5].legal, found[5].may_act) == ("", (), ("ana", "bo"))
    assert (found[6].taken.legal, found[6].taken.due, found[6].to_act) == (True, "", "ana")


def test_in_ultimate_holdem_only_the_last_to_decide_can_be_due():
    play = "preflop; ana gets Ac Ad; bo gets 7c 2d; bo check; ana check; flop; board 2c 7d 9h; bo check; river"
    log = table_log(play, game="ultimate-holdem", stakes={"chip": 1}, rulebook="standard", button=2)
    log["events"].insert(3, {"type": "deal", "house": True, "down": ["Kc", "Kd"]})
    log["events"][:0] = [
        {"type": "stake", "player": player, "bet": bet, "amount": 5}
        for player in ("ana", "bo")
        for bet in ("ante", "blind")
    ]
    assert [(step.may_act, step.to_act) for step in steps_for(log) if step.may_act] == [
        (("ana", "bo"), ""),
        (("ana",), "ana"),
        (("ana", "bo"), ""),
        (("ana",), ""),  # her check on the flop is not logged
    ]


@needs_examples
def test_looking_on_changes_no_result():
    auditor = Auditor(RULEBOOKS)
    outcomes = [auditor.audit(hand_text) for hand_text in hand_texts_in([str(EXAMPLES)])]
    audited = [outcome for outcome in outcomes if outcome.replay]
    assert audited
    for outcome in audited:
        found = steps_of(outcome.hand, outcome.settings, outcome.findings)
        assert sorted(f for step in found for f in step.findings) == sorted(outcome.findings)
        assert [s.net for s in found[-1].seats] == [p.net for p in outcome.replay.table.players]
