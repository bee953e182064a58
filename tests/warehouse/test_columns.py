"""From outcomes to a batch's frames."""

import random

from audit.rulebooks import load_rulebooks
from tests.hands import table_log
from tests.warehouse.support import hand, lines
from warehouse.load.audited import Audited
from warehouse.load.batch import Batch
from warehouse.load.work import FromStore, audit_task

ALL_IN = (
    "ana small_blind 1; bo big_blind 2; preflop; bo gets Ks Kd; ana gets As Ad;"
    " ana raise 99; bo call 98; flop; board 2c 7h 9d; turn; board 3s; river; board Jc;"
    " showdown; ana show As Ad; bo show Ks Kd; ana award 200"
)


def audited_from(*logs):
    task = [FromStore(1, "f", 1, lines(log), "table-log", "") for log in logs]
    return audit_task(load_rulebooks(), task)


def test_any_text_comes_through_in_its_own_row():
    rng = random.Random(1)
    tables = [rng.choice(["", "a", "é\t\n", "a\0b", "\0"]) for _ in range(60)]
    whole = Audited()
    for start in range(0, 60, 2):
        whole.extend(audited_from(*[hand(n, table=tables[n]) for n in (start, start + 1)]))
    items = Batch.of(whole).items
    assert items["table_name"].to_list() == tables
    assert items["hand_id"].to_list() == [str(n) for n in range(60)]


def test_a_crash_in_the_statistics_is_shown_on_its_hand_alone(monkeypatch):
    monkeypatch.setattr("audit.facts.equity.equities", lambda *_: 1 / 0)
    stacks = {"ana": 100, "bo": 100}
    all_in = table_log(ALL_IN, game="holdem", stacks=stacks, button=1, rulebook="standard")
    items = Batch.of(audited_from(hand(1), all_in, hand(2))).items
    assert items["verdict"].to_list() == ["clean"] * 3
    crashed = items["unchecked"].str.contains("statistics\tinternal error: ZeroDivisionError")
    assert crashed.to_list() == [False, True, False]
