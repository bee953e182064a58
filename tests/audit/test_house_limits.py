"""Approved tables, kill pots, payments, leaving, and the rules that rest on them."""

import json

import pytest

from audit.auditor import Auditor
from audit.check import check_hand_texts
from audit.rulebooks import load_rulebooks
from audit.rules.catalogue import EVERY_CHECK
from audit.rules.example import (
    FOURTH,
    HOLDEM,
    PREDRAW,
    SPREAD,
    STAKED,
    STUD,
    THIRD,
    TO_THE_RIVER,
    ULTIMATE,
)
from audit.rules.notation import table_log
from audit.spanning import Link, judge_links, link_of
from converter.table_log import dump_hand
from ingest.money import UNIT
from ingest.read import hand_texts_of, read_hand_text
from replayer.walk import steps_of
from tests.warehouse.support import lines, rows, run, write
from warehouse.database import Database

FOLDS = THIRD + "ana bring_in 3; bo fold; cy fold; ana wins"
GIVES_UP = STAKED + TO_THE_RIVER + "ana fold; ana nets ante=-10 blind=-10"
HOUR = "ratholing_minutes = 60"


@pytest.fixture
def books(tmp_path):
    def load(text):
        (tmp_path / "own.toml").write_text(text)
        return load_rulebooks([str(tmp_path / "own.toml")])

    return load


@pytest.fixture
def check(books):
    def last_verdict(*logs, rulebook=""):
        *earlier, last = check_hand_texts(hand_texts_of(lines(*logs)), books(rulebook))
        assert not any(verdict.findings for verdict in earlier)
        assert last.verdict in ("clean", "violations"), last.reason
        return last

    return last_verdict


def broken(verdict):
    return [found.rule for found in verdict.findings]


def sitting(number, before="", after="", dee=None, **keys):
    """Hand `number`, a minute after the last. dee sits out with this stack, if she is seated."""
    stacks = {"ana": 500 + 2 * number, "bo": 500 - number, "cy": 500 - number}
    keys |= {"hand_id": f"h{number}", "hand_number": number, "records": ["buy_ins"]}
    keys |= {"started_at": f"2025-01-06T20:{number:02}:00Z", "stakes": STUD | {"max_buy_in": 600}}
    log = table_log(f"{before};{FOLDS};{after}", stacks=stacks, **keys)
    if dee is not None:
        log["seats"].append({"seat": 4, "player": "dee", "stack": dee, "sitting_out": True})
    return log


@pytest.mark.parametrize(
    ("entry", "keys", "actual"),
    [
        ('games = "razz"', {}, "stud"),
        ("until = 2024-12-31", {}, "stud"),
        ('limit = "spread"', {}, "limit fixed"),
        ('currency = "EUR"', {}, "currency chips"),
        ('stakes = "5/10"', {}, "stakes 10/20"),
        ("bring_in = [2, 4]", {}, "bring in 3"),
        ("ante = 0", {}, "ante 1"),
        ('kill = "half"', {"kill": True}, "kill full"),
        ('kill = "half"', {"kill": "half"}, None),
        ('stakes = "10/20"', {"kill": False}, None),
    ],
)
def test_each_term_of_an_approved_table(check, entry, keys, actual):
    verdict = check(table_log(FOLDS, **keys), rulebook=f"[[tables]]\n{entry}")
    expected = [("table-not-approved", actual)] if actual else []
    assert [(found.rule, found.actual) for found in verdict.findings] == expected


def test_a_log_cannot_escape_approval_by_saying_less(check):
    log = table_log(FOLDS, stakes=dict(STUD))
    del log["stakes"]["ante"], log["stakes"]["bring_in"]
    assert broken(check(log, rulebook="[[tables]]\nante = 2")) == ["table-not-approved"]
    assert "table-not-approved" in dict(check(log, rulebook="[[tables]]\nbring_in = 2").unchecked)


def test_a_backers_chips_count_toward_the_trips_limit(check):
    play = f"ana accepts trips=20 trips/bo=20; {GIVES_UP} trips=-20 trips/bo=-20"
    verdict = check(table_log(play, **ULTIMATE), rulebook="[[tables]]\nmax_trips = 25")
    assert [(found.player, found.amount) for found in verdict.findings] == [("ana", 15 * UNIT)]


LIMIT = {"limit": "fixed", "small_blind": 1, "big_blind": 2, "small_bet": 2, "big_bet": 4}
DEALT = "preflop; ana gets As Ah; bo gets Ks Kh; cy gets Qs Qh;"
BLINDS = "ana small_blind 1; bo big_blind 2;"


@pytest.mark.parametrize(
    ("posts", "play", "rules"),
    [
        (BLINDS + "cy big_blind 4", "cy raise 4; ana fold; bo fold", []),
        (BLINDS + "cy straddle 4", "cy check; ana fold; bo fold", []),
        (BLINDS + "cy straddle 4", "ana call 3; bo fold; cy raise 4; ana fold", []),
        ("ana small_blind 4; bo big_blind 2", "cy raise 8; ana fold; bo fold", []),
        ("ana small_blind 1; bo big_blind 4", "cy raise 8; ana fold; bo fold", []),
        ("ana small_blind 2; bo big_blind 4", "cy raise 8; ana fold; bo fold", []),
        (BLINDS + "cy big_blind 4", "cy raise 2; ana fold; bo fold", ["bet-wrong-size"]),
        (BLINDS + "cy big_blind 3", "cy raise 5; ana fold; bo fold", ["blind-wrong"]),
        (BLINDS, "cy raise 8; ana fold; bo fold", ["blind-wrong"]),
    ],
)
def test_a_kill_pot_with_blinds(check, posts, play, rules):
    log = table_log(f"{posts};{DEALT}{play}; cy wins", stakes=LIMIT, kill="full", **HOLDEM)
    assert broken(check(log)) == rules


@pytest.mark.parametrize(
    ("play", "rules"),
    [
        (THIRD + "ana bring_in 3; bo raise 20; cy fold; ana fold", []),
        (THIRD + "ana bring_in 6; bo raise 20; cy fold; ana fold", []),
        (THIRD + "ana bring_in 3; bo raise 10; cy fold; ana fold", ["bet-wrong-size"]),
        (THIRD.replace(";", "; cy big_blind 20;", 1) + "ana fold; bo raise 40; cy fold", []),
    ],
)
def test_a_kill_pot_in_stud(check, play, rules):
    assert broken(check(table_log(play + "; bo wins", kill="full"))) == rules


@pytest.mark.parametrize(("rulebook", "bet"), [("house", 10), ("house", 11), ("standard", 11)])
def test_blind_draw_with_no_stated_range(check, rulebook, bet):
    stakes = SPREAD | {"min_bet": None, "max_bet": None}
    play = PREDRAW + f"ana bet {bet}; bo fold; ana wins"
    verdict = check(table_log(play, "blind-draw", stakes=stakes, rulebook=rulebook))
    assert broken(verdict) == ["bet-wrong-size"] * (rulebook == "house" and bet > 10)
    assert ("bet-wrong-size" in dict(verdict.unchecked)) == (rulebook == "standard")


@pytest.mark.parametrize(
    ("play", "table", "rule"),
    [
        (GIVES_UP.replace("river;", "river; burn; burn;"), ULTIMATE, "burn-extra"),
        (GIVES_UP.replace("flop; board", "flop; burn 5c 6c; board"), ULTIMATE, "burn-extra"),
        (GIVES_UP.replace("Kh 4s", "Kh 4s; ana check; board"), ULTIMATE, "deal-out-of-order"),
        (
            GIVES_UP.replace("Kc Qc;", "Kc; house gets 4h; ana check; ana gets Qc;").replace(
                "4h 9s", "9s"
            ),
            ULTIMATE,
            "deal-out-of-order",
        ),
        (GIVES_UP.replace("ana fold", "house show 4h; ana fold"), ULTIMATE, "card-wrong-face"),
        (
            GIVES_UP.replace("2h;", "2h @9;") + "; ana leave 480 @3",
            ULTIMATE,
            "clock-runs-backwards",
        ),
        (FOURTH + "burn; burn; bo bet 10; cy fold; ana fold; bo wins", {}, "burn-extra"),
        # Neither the time-out nor the turn after it can be timed.
        (
            THIRD + "ana bring_in 3 @30; bo timeout fold @2; cy fold @33; ana wins",
            {},
            "clock-runs-backwards",
        ),
    ],
)
def test_a_fault_of_procedure_is_found_alone(check, play, table, rule):
    assert broken(check(table_log(play, **table))) == [rule]


@pytest.mark.parametrize(("paid_to", "stack"), [("stack", 150), ("account", 100)])
def test_a_payment_is_in_the_net_and_perhaps_the_next_stack(check, paid_to, stack):
    first = sitting(1, after="dee jackpot 50", dee=100)
    first["events"][-1]["paid_to"] = paid_to
    assert dict(check(first).net)["dee"] == 50 * UNIT
    assert broken(check(first, sitting(2, dee=stack))) == []
    assert broken(check(first, sitting(2, dee=250 - stack))) == ["stack-discontinuity"]


def test_a_promotion_may_be_staked_and_taken_away_in_ultimate_holdem(check):
    play = f"ana promotion 15; {GIVES_UP}; ana leave 5"
    verdict = check(table_log(play, stacks={"ana": 10}, **ULTIMATE))
    assert (broken(verdict), dict(verdict.net)) == ([], {"ana": -5 * UNIT})


def test_the_additions_are_replayed_and_written_as_they_were_read():
    log = sitting(1, "bo promotion 5", "ana jackpot 50; ana leave 504", kill="half")
    log["events"][-2]["paid_to"] = "account"
    [text] = hand_texts_of(lines(log))
    hand = read_hand_text(text)
    steps = steps_of(hand, load_rulebooks().settings_for(hand))
    assert [step.seats[0].stack // UNIT for step in steps[-4:]] == [504, 504, 0, 0]
    assert [seat.net // UNIT for seat in steps[-1].seats] == [52, 4, -1]
    assert steps[-3].sentence == "ana is paid a jackpot of 50, to the account."
    written = json.loads(dump_hand(hand))
    assert written["kill"] == "half"
    assert [written["events"][at] for at in (0, -2, -1)] == [
        log["events"][at] for at in (0, -2, -1)
    ]


@pytest.mark.parametrize(
    ("took", "back", "rules"),
    [
        (300, 299, ["ratholing"]),
        (300, 300, []),
        (900, 599, ["ratholing"]),
        (900, 600, []),
        (900, 900, []),
        (900, 901, ["buy-in-over-maximum"]),
    ],
)
def test_what_a_player_must_and_may_bring_back(check, took, back, rules):
    leaves, buys = f"dee leave {took}", f"dee buy_in {back}"
    for hands in (
        [sitting(1, after=leaves, dee=took), sitting(2, buys, dee=0)],
        [sitting(1, dee=took), sitting(2), sitting(3, dee=0), sitting(4, buys, dee=0)],
        [sitting(1, f"{leaves}; {buys}", dee=took)],
    ):
        assert broken(check(*hands, rulebook=HOUR)) == rules


def test_a_missing_hand_leaves_a_return_unchecked(check):
    hands = [sitting(1, dee=300), sitting(3), sitting(4, "dee buy_in 50", dee=0)]
    verdict = check(*hands, rulebook=HOUR)
    assert (broken(verdict), "ratholing" in dict(verdict.unchecked)) == ([], True)


@pytest.mark.parametrize("nights", [(0, 1, 2, 3), (3, 2, 0, 1)])
def test_ratholing_and_protections_are_followed_across_runs(tmp_path, books, nights):
    hands = [
        sitting(1, after="dee leave 300", dee=300, protections=["bo"]),
        sitting(2),
        sitting(3),
        sitting(4, "dee buy_in 50", dee=0),
    ]
    database = Database(tmp_path / "room.duckdb")
    for night in nights:
        run(database, write(tmp_path / f"{night}.jsonl", hands[night]), rulebooks=books(HOUR))
    assert rows(database, "SELECT hand_id, rule, player FROM findings ORDER BY ALL") == [
        ("h2", "protection-discontinuity", "bo"),
        ("h4", "ratholing", "dee"),
    ]
    assert rows(database, "SELECT player, amount FROM actions WHERE action = 'leave'") == [
        ("dee", 300)
    ]


def test_a_stored_link_without_protections_or_a_time_leaves_their_rules_unchecked(books):
    texts = hand_texts_of(lines(sitting(1, protections=["bo"]), sitting(2)))
    first, second = [link_of(Auditor(books(HOUR)).audit(text)) for text in texts]
    first.flags = first.flags & 31
    stored = Link.loads(json.dumps(json.loads(first.dumps())[:23]))
    _, (_, findings, gaps) = judge_links([stored, second], EVERY_CHECK)
    assert (findings, {gap.rule for gap in gaps}) == ([], {"protection-discontinuity", "ratholing"})
