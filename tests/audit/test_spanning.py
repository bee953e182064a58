import json
import random

import pytest

from audit.auditor import Auditor
from audit.check import check_hand_texts, check_paths
from audit.rulebooks import load_rulebooks
from audit.rules.catalogue import EVERY_CHECK
from audit.spanning import MAX_REACH, Link, judge_links, link_of
from audit.spanning.stretches import judge_stretch, row_of, stretches
from ingest.read import hand_texts_of
from tests.hands import BLIND_DRAW, STUD, table_log
from tests.outside import EXAMPLES, needs_examples

STACK, BUTTON, CARRY = "stack-discontinuity", "button-not-moved", "carry-over-mismatch"
DOORS = {"ana": "Ac Ad ^2c", "bo": "Kc Kd ^9h", "cy": "Qc Qd ^Th"}
DRAWN = {"ana": "2c 3c 4c 5c 7d", "bo": "2h 3h 4h 5h 8d", "cy": "2s 3s 4s 5s 9d"}


def stud(number, ana, bo, cy=None, buys="", paid=0, **keys):
    """ana brings in and wins the antes, so each of the others loses 1."""
    stacks = {"ana": ana, "bo": bo} | ({} if cy is None else {"cy": cy})
    steps = [buys, *(f"{name} ante 1" for name in stacks), "third"]
    steps += [f"{name} gets {DOORS[name]}" for name in stacks]
    steps += ["ana bring_in 3", *(f"{name} fold" for name in list(stacks)[1:])]
    steps += ["ana return 3", f"ana award {paid or len(stacks)}"]
    keys = {"hand_id": f"h{number}", "hand_number": number, "records": ["buy_ins"]} | keys
    return table_log(";".join(steps), stacks=stacks, stakes=STUD | {"min_buy_in": 100}, **keys)


def void(number, stacks, buys="", **keys):
    keys = {"hand_id": f"h{number}", "hand_number": number, "records": ["buy_ins"]} | keys
    return table_log(f"{buys}; ana ante 1; cancel", stacks=stacks, **keys)


def draw(number, button, carried_in=0, out=None):
    """Everyone checks, so the antes stay in the pot."""
    names = list(DRAWN)
    order = [name for name in names[button:] + names[:button] if name != out]
    steps = [*(f"{name} ante 1" for name in order), "predraw"]
    steps += [f"{name} gets {DRAWN[name]}" for name in order]
    steps += ["draw", *(f"{name} discard" for name in order)]
    steps += ["postdraw", *(f"{name} check" for name in order), f"carry {carried_in + len(order)}"]
    log = table_log(
        ";".join(steps), "blind-draw", dict.fromkeys(names, 100), BLIND_DRAW,
        hand_id=f"h{number}", hand_number=number, button=button, carried_in=carried_in,
    )  # fmt: skip
    for seat in log["seats"]:
        seat["sitting_out"] = seat["player"] == out
    return log


def check(*logs, rulebooks=()):
    text = "".join(json.dumps(log) + "\n" for log in logs)
    return list(check_hand_texts(hand_texts_of(text), load_rulebooks(rulebooks)))


def found(*logs, rulebooks=()):
    verdicts = check(*logs, rulebooks=rulebooks)
    return [(v.hand_id, f.rule, f.severity, f.player) for v in verdicts for f in v.findings]


def unchecked(verdict):
    return {gap.rule for gap in verdict.unchecked}


@pytest.fixture
def rulebook(tmp_path):
    def write(text):
        (tmp_path / "own.toml").write_text(text)
        return [str(tmp_path / "own.toml")]

    return write


def test_stacks_that_carry_over_are_clean_and_checked():
    first, second = check(stud(1, 50, 0, buys="bo buy_in 100"), stud(2, 51, 99))
    assert first.findings == second.findings == []
    assert STACK in unchecked(first) - unchecked(second)


@pytest.mark.parametrize(
    ("records", "stack", "severity"),
    [(["buy_ins"], 48, "error"), (["buy_ins"], 50, "error"), ([], 48, "warning"), ([], 50, None)],
)
def test_a_changed_stack(records, stack, severity):
    second = check(stud(1, 50, 50, records=records), stud(2, 51, stack, records=records))[1]
    expected = [(STACK, severity, "bo", 2, 10_000)] if severity else []
    assert [(f.rule, f.severity, f.player, f.line, f.amount) for f in second.findings] == expected
    assert second.verdict == ("violations" if severity == "error" else "clean")


@pytest.mark.parametrize(
    "keys",
    [{"hand_number": 3}, {"table": "two"}, {"site": "x"}, {"currency": "EUR"}, {"hand_number": 1}],
)
def test_hands_that_are_not_consecutive_are_unchecked(keys):
    second = check(stud(1, 50, 50), stud(2, 20, 20, **keys))[1]
    assert second.findings == []
    assert STACK in unchecked(second)


def test_a_hand_without_a_number_is_unchecked():
    log = draw(1, 1)
    del log["hand_number"]
    assert {STACK, BUTTON, CARRY} <= unchecked(check(log)[0])


def test_a_hand_that_is_set_aside_leaves_a_gap():
    verdicts = check(stud(1, 50, 50), stud(2, 51, 49, game="snap"), stud(3, 52, 48))
    assert verdicts[2].findings == []
    assert STACK in unchecked(verdicts[2])


def test_a_fault_in_the_hand_before_does_not_echo():
    assert found(stud(1, 50, 50, paid=9), stud(2, 58, 49)) == [("h1", "pot-mismatch", "error", "")]
    assert found(stud(1, 50, 50), stud(2, 51, 9), stud(3, 52, 8)) == [("h2", STACK, "error", "bo")]


def test_every_copy_of_a_repeated_hand_gets_the_same_verdict():
    first, second = stud(1, 50, 50), stud(2, 51, 40)
    assert found(first, second, first, second) == [("h2", STACK, "error", "bo")] * 2


@pytest.mark.parametrize("twin_id", ["h2", "other"])
def test_differing_hands_with_one_number_accuse_no_later_hand(twin_id):
    twin = stud(2, 51, 49, buys="bo buy_in 5", hand_id=twin_id)
    verdicts = check(stud(1, 50, 50), twin, stud(2, 51, 49), stud(3, 52, 48))
    assert [verdict.findings for verdict in verdicts] == [[]] * 4
    assert STACK in unchecked(verdicts[3])


@pytest.mark.parametrize(("stack", "faults"), [(49, 0), (59, 0), (48, 1)])
def test_a_void_hand_leaves_stacks_as_they_were(stack, faults):
    cancelled = void(2, {"ana": 51, "bo": 49}, "bo buy_in 10")
    assert len(found(stud(1, 50, 50), cancelled, stud(3, 51, stack))) == faults


def test_a_void_hand_hides_no_change():
    cancelled = void(2, {"ana": 51, "bo": 9})
    assert found(stud(1, 50, 50), cancelled, stud(3, 51, 9)) == [("h2", STACK, "error", "bo")]


def table_rules(*logs, rulebooks=()):
    return [rule for _, rule, _, _ in found(*logs, rulebooks=rulebooks) if rule != STACK]


@pytest.mark.parametrize(
    ("buttons", "out", "faults"),
    [
        ((1, 2), None, []),
        ((3, 1), None, []),
        ((1, 1), None, [BUTTON]),
        ((1, 3), None, [BUTTON]),
        ((1, 3), "bo", []),
        ((1, 2), "bo", [BUTTON]),
    ],
)
def test_the_button_passes_to_the_next_player_dealt_in(buttons, out, faults):
    assert table_rules(draw(1, buttons[0]), draw(2, buttons[1], 3, out)) == faults


def test_the_button_is_a_house_matter_and_assumed(rulebook):
    hands = draw(1, 1), draw(2, 1, 3)

    def settings(rulebooks):
        last = check(*hands, rulebooks=rulebooks)[1]
        return [finding.setting for finding in last.findings if finding.rule == BUTTON]

    assert settings([]) == ["button_moves"]
    assert settings(["standard"]) == []
    assert settings(rulebook("button_moves = true")) == [""]


def ultimate(number, button, staking):
    """All three are seated; those who stake fold at once."""
    log = table_log(
        ";".join(["preflop", *(f"{n} gets {DRAWN[n][:5]}" for n in staking)]), "ultimate-holdem",
        dict.fromkeys(DRAWN, 100), {}, hand_id=f"h{number}", hand_number=number, button=button,
    )  # fmt: skip
    spots = [{"player": name, "bet": bet} for name in staking for bet in ("ante", "blind")]
    log["events"] = [
        *(spot | {"type": "stake", "amount": 5} for spot in spots),
        *log["events"],
        {"type": "deal", "house": True, "down": ["Ac", "Ad"]},
        *({"type": "fold", "player": name} for name in staking),
        *(spot | {"type": "settle", "amount": -5} for spot in spots),
    ]
    return log


@pytest.mark.parametrize(
    ("button", "staking", "fault", "checked"),
    [
        (2, ["cy", "ana", "bo"], False, True),
        (1, ["bo", "cy", "ana"], True, True),
        (3, ["ana", "cy"], False, True),
        (1, ["cy", "ana"], False, False),
    ],
)
def test_the_ultimate_button_is_free_once_the_players_change(button, staking, fault, checked):
    last = check(ultimate(1, 1, ["bo", "cy", "ana"]), ultimate(2, button, staking))[1]
    assert [(f.rule, f.setting) for f in last.findings if f.rule != STACK] == [(BUTTON, "")] * fault
    assert (BUTTON not in unchecked(last)) == checked


@pytest.mark.parametrize(("carried", "faults"), [(3, []), (0, [CARRY]), (4, [CARRY])])
def test_the_carried_pot(carried, faults):
    assert table_rules(draw(1, 1), draw(2, 2, carried)) == faults


@pytest.mark.parametrize("button", [2, 3])
def test_a_void_hand_keeps_the_carry_and_may_keep_the_button(button):
    cancelled = void(2, dict.fromkeys(DRAWN, 99), game="blind-draw", button=2, carried_in=3)
    assert table_rules(draw(1, 1), cancelled, draw(3, button, 3)) == []


@pytest.mark.parametrize(("severity", "count"), [("warning", 1), ("off", 0)])
def test_the_rulebook_sets_the_severity(rulebook, severity, count):
    books = rulebook(f'[rules]\n{STACK} = "{severity}"')
    findings = found(stud(1, 50, 50), stud(2, 51, 9), rulebooks=books)
    assert findings == [("h2", STACK, "warning", "bo")] * count


def rebuy_after(first_buy, second_buy, skip=None):
    """cy buys in, loses an ante a hand until he is broke, and buys again. The minimum is 4."""
    logs = [stud(1, 50, 50, 0, f"cy buy_in {first_buy}")]
    for played in range(1, first_buy + 1):
        buys = f"cy buy_in {second_buy}" if played == first_buy else ""
        logs.append(stud(played + 1, 50 + 2 * played, 50 - played, first_buy - played, buys))
    for log in logs:
        log["stakes"] = log["stakes"] | {"min_buy_in": 4}
    last = check(*(log for log in logs if log["hand_number"] != skip), rulebooks=["standard"])[-1]
    return [finding.rule for finding in last.findings], "short-buy" in unchecked(last)


def test_one_short_buy_may_follow_a_full_one():
    assert rebuy_after(4, 3) == ([], False)
    assert rebuy_after(3, 4) == ([], False)
    assert rebuy_after(3, 3) == (["short-buy"], False)
    assert rebuy_after(3, 3, skip=2) == ([], True)
    assert rebuy_after(3, 3, skip=1) == ([], True)


def test_a_first_buy_must_be_full():
    arrival = stud(2, 51, 49, 0, "cy buy_in 99")
    last = check(stud(1, 50, 50), arrival, rulebooks=["standard"])[1]
    assert [(f.rule, f.player, f.event) for f in last.findings] == [("short-buy", "cy", 0)]
    assert "buy_in" in last.quotes[2, 0]
    assert found(arrival, rulebooks=["standard"]) == []
    assert len(found(stud(1, 50, 50), arrival)) == 1  # the house bans it once, not twice


def site_hand(number, minute, stacks, joins=""):
    """The first player posts the small blind and folds to the second."""
    first, second = list(stacks)[:2]
    seats = [
        f"Seat {list(DOORS).index(name) + 1}: {name} (${stacks[name]} in chips)"
        for name in sorted(stacks)
    ]
    button = list(DOORS).index(list(stacks)[-1] if len(stacks) > 2 else first) + 1
    return "\n".join([
        f"PokerStars Hand #{number}:  Hold'em No Limit ($0.05/$0.10 USD)"
        f" - 2024/05/01 12:{minute:02}:00 ET",
        f"Table 'Lyra' 6-max Seat #{button} is the button", *seats,
        f"{first}: posts small blind $0.05", f"{second}: posts big blind $0.10",
        "*** HOLE CARDS ***", *([f"{joins} joins the table at seat #3"] if joins else []),
        *(f"{name}: folds" for name in [*list(stacks)[2:], first]),
        f"Uncalled bet ($0.05) returned to {second}", f"{second} collected $0.10 from pot",
        "*** SUMMARY ***", "Total pot $0.10 | Rake $0",
        f"Seat {list(DOORS).index(second) + 1}: {second} (big blind) collected ($0.10)", "\n\n",
    ])  # fmt: skip


MINIMUM = 'extends = "pokerstars"\n[[buy_ins]]\nstakes = "0.05/0.10"\nminimum = 4'
JOINED = site_hand(1, 0, {"ana": "9", "bo": "9"}, joins="cy")
BUST = site_hand(1, 0, {"cy": "0.05", "ana": "8.90", "bo": "9.05"})


def site_findings(text, rulebooks):
    verdicts = list(check_hand_texts(hand_texts_of(text), load_rulebooks(rulebooks)))
    assert {verdict.verdict for verdict in verdicts} == {"clean"}
    return [(f.rule, f.severity, f.player) for verdict in verdicts for f in verdict.findings]


@pytest.mark.parametrize(
    ("before", "minute", "stacks", "warned"),
    [
        (JOINED, 1, {"ana": "8.95", "bo": "9.05", "cy": "3"}, True),
        (BUST, 1, {"ana": "8.95", "bo": "9.05", "cy": "3"}, True),
        (JOINED, 1, {"ana": "8.95", "bo": "9.05", "cy": "4"}, False),
        (JOINED, 30, {"ana": "8.95", "bo": "9.05", "cy": "3"}, False),
        (JOINED, 1, {"ana": "8.90", "bo": "9.05", "cy": "3"}, False),
        (JOINED, 1, {"ana": "9.95", "bo": "9.05", "cy": "3"}, False),
        (
            JOINED.replace("cy joins", "di joins"),
            1,
            {"ana": "8.95", "bo": "9.05", "cy": "3"},
            False,
        ),
    ],
    ids=["join", "bust", "full", "later", "hand missing", "may have lost it", "no join line"],
)
def test_site_text_implies_a_short_buy(rulebook, before, minute, stacks, warned):
    text = site_hand(2, minute, stacks) + before
    assert site_findings(text, rulebook(MINIMUM)) == [("short-buy", "warning", "cy")] * warned
    assert site_findings(text, []) == []


def test_a_newcomer_who_waits_is_warned_of_once(rulebook):
    text = JOINED + site_hand(2, 1, {"bo": "9.05", "ana": "8.95"})
    text += site_hand(3, 2, {"ana": "9", "bo": "9", "cy": "3"})
    text += site_hand(4, 3, {"bo": "9.05", "cy": "3", "ana": "8.95"})
    assert site_findings(text, rulebook(MINIMUM)) == [("short-buy", "warning", "cy")]


def untidy_table(rng):
    """Forty hands with gaps, repeats, shared numbers, changed stacks and short buys."""
    logs = []
    for number in range(40):
        buys = rng.choice(["", "", "cy buy_in 5", "cy buy_in 100"])
        bo = 90 - number + (rng.random() < 0.2)
        log = stud(number, 50 + number, bo, 0 if buys else None, buys, rulebook="standard")
        logs += [log] * rng.choice([0, 1, 1, 1, 1, 1, 1, 2])
        if rng.random() < 0.05:
            logs.append(stud(number, 7, 7, hand_id=f"twin{number}"))
    return logs


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_arrival_changes_nothing(seed):
    rng = random.Random(seed)
    logs = untidy_table(rng)

    def results():
        verdicts = check(*logs)
        assert [verdict.hand_id for verdict in verdicts] == [log["hand_id"] for log in logs]
        return sorted((v.hand_id, [f.message for f in v.findings], v.unchecked) for v in verdicts)

    in_order = results()
    rng.shuffle(logs)
    assert results() == in_order
    assert any(messages for _, messages, _ in in_order)


@pytest.mark.parametrize("seed", range(5))
def test_a_stored_link_needs_only_the_links_within_its_reach(seed):
    text = "\n".join(json.dumps(log) for log in untidy_table(random.Random(seed)))
    auditor = Auditor(load_rulebooks([]))
    links = [link_of(auditor.audit(hand_text)) for hand_text in hand_texts_of(text)]
    for link, findings, gaps in judge_links(links, EVERY_CHECK):
        near = [other for other in links if 0 <= link.order - other.order <= link.reach]
        again = list(judge_links([Link.loads(other.dumps()) for other in near], EVERY_CHECK))
        assert again[near.index(link)][1:] == (findings, gaps)
        assert link.reach <= MAX_REACH


@pytest.mark.parametrize("length", [1, 7])
def test_stretches_of_links_can_be_judged_apart(length):
    text = "\n".join(json.dumps(log) for log in untidy_table(random.Random(length)))
    auditor = Auditor(load_rulebooks([]))
    links = [link_of(auditor.audit(hand_text)) for hand_text in hand_texts_of(text)]
    rows = [(*row_of(link), number) for number, link in enumerate(links)]
    apart = [judge_stretch(stretch, EVERY_CHECK) for stretch in stretches(rows, length)]
    assert len(apart) > 2
    assert [one for part in apart for one in part] == judge_stretch((rows, 0), EVERY_CHECK)


def test_a_stretch_begins_with_all_that_its_first_hand_can_look_back_at():
    rows = [("t", order // 2, b"", order) for order in range(1000)]
    _, (second, earlier) = stretches(rows, 799)
    assert (second[0][1], second[earlier][1]) == (400 - MAX_REACH, 400)


@needs_examples
def test_every_example_that_spans_hands():
    seen = 0
    for path in sorted(EXAMPLES.glob("*/*.jsonl")):
        logs = [json.loads(line) for line in path.read_text().splitlines()]
        for log, verdict in zip(logs, check_paths([str(path)], load_rulebooks([])), strict=True):
            expected = [
                (each["rule"], each["severity"], each.get("player", ""))
                for each in log["expect"]["findings"]
                if each["rule"] in (STACK, BUTTON, CARRY)
            ]
            spanning = [f for f in verdict.findings if f.rule in (STACK, BUTTON, CARRY)]
            assert [(f.rule, f.severity, f.player) for f in spanning] == expected, log["hand_id"]
            seen += len(expected)
    assert seen
