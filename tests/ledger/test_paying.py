from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import duckdb
import pytest

from tests.ingest.stars_hands import HOLDEM
from tests.ledger.support import due, entries, judge_again, night, rake_capped, rule
from tests.report.support import report_on
from tests.warehouse.support import command, rows, run
from warehouse.database import Database
from warehouse.errors import BadEntry, StaleDecision
from warehouse.ledger.decisions import decide
from warehouse.ledger.payments import Shown, record, reverse
from warehouse.pipeline import audit_bytes
from warehouse.withdraw import withdraw

QUARTER = Decimal("0.25")


def state(database, hand_id, player="bo"):
    [one] = entries(database, hand_id=hand_id, player=player)
    return one.status, one.owed, one.paid, one.to_pay, one.to_claw_back


def test_only_what_is_confirmed_is_due_and_nothing_is_netted(database):
    assert due(database) == []
    rule(database, "confirmed", "hand_id = 'dollars'")
    sql = """SELECT player, owed, confirmed, to_pay, overpaid, to_claw_back FROM balances
        WHERE currency = 'USD' ORDER BY player"""
    assert rows(database, sql) == [("ana", 0, 0, 0, 4, 4), ("bo", 4 + QUARTER, 4, 4, 0, 0)]
    [back] = due(database, "to-claw-back")
    record(database, [back], "floor")
    assert rows(database, "SELECT player, amount FROM payments") == [("ana", -4)]
    assert (len(due(database)), due(database, "to-claw-back")) == (1, [])


def test_a_hand_with_several_errors_waits_for_all_of_them(database):
    winner, turn = "hand_id = 'two' AND rule = 'wrong-winner'", "rule = 'wrong-opener'"
    rule(database, "confirmed", winner)
    assert state(database, "two") == ("open", 4, 0, 0, 0)
    rule(database, "dismissed", turn)
    assert state(database, "two") == ("confirmed", 4, 0, 4, 0)
    rule(database, "confirmed", turn)
    rule(database, "dismissed", winner)
    assert state(database, "two") == ("undetermined", None, 0, 0, 0)


def test_auditors_at_once_pay_nobody_twice(database):
    rule(database, "confirmed")
    shown = due(database)
    with ThreadPoolExecutor(3) as auditors:
        receipts = list(auditors.map(lambda who: record(database, shown * 2, who), "abc"))
    assert sorted(len(one.recorded) for one in receipts) == [0, 0, 4]
    assert rows(database, "SELECT count(*) FROM payments") == [(4,)]
    with pytest.raises(StaleDecision, match="is on record as"):
        record(database, [shown[0]._replace(amount=1)], "floor", as_shown=True)


def test_a_reaudit_shows_the_difference_and_a_stale_list_is_refused(database, tmp_path):
    rule(database, "confirmed")
    stale, [raked] = due(database), due(database, hand_id="raked")
    judge_again(database, rake_capped(tmp_path, "0.50"))
    assert due(database, hand_id="raked") == [Shown(raked.reference, 7500)]
    with pytest.raises(StaleDecision, match=r"shows 0\.25, but 0\.75 is due"):
        record(database, stale, "floor")
    assert rows(database, "FROM payments") == []
    record(database, stale, "floor", as_shown=True)
    assert state(database, "raked") == ("confirmed", 3 * QUARTER, QUARTER, 2 * QUARTER, 0)
    [rest] = due(database)
    assert rest.reference == raked.reference.removesuffix("1") + "2"

    judge_again(database, rake_capped(tmp_path, 2))
    assert state(database, "raked") == ("gone", 0, QUARTER, 0, QUARTER)
    record(database, [rest], "floor", as_shown=True)
    [changed] = report_on(database, first="2030-01-01").accounts.changed.rows
    assert (changed.hand_id, changed.balance) == ("raked", -3 * QUARTER)


def test_a_paid_hand_is_held_while_reopened_and_clawed_back_once_dismissed(database):
    rule(database, "confirmed", "hand_id = 'dollars'")
    record(database, due(database), "floor")
    rule(database, "open")
    assert state(database, "dollars") == ("open", 4, 4, 0, 0)
    rule(database, "dismissed")
    assert state(database, "dollars") == ("dismissed", 0, 4, 0, 4)


def test_a_record_made_in_error_is_reversed_once_and_due_again(database):
    rule(database, "confirmed", "hand_id = 'dollars'")
    [first] = due(database)
    record(database, [first], "floor")
    for _ in range(2):
        reverse(database, first.reference, "floor", "the transfer bounced")
    assert record(database, [first], "floor").recorded == []
    assert state(database, "dollars") == ("confirmed", 4, 0, 4, 0)
    assert record(database, due(database), "floor").recorded == [first.reference[:-1] + "2"]


def test_a_person_decides_what_the_record_cannot(database):
    rule(database, "confirmed")
    sql = "SELECT owed, balance, undetermined FROM balances WHERE currency = 'GBP'"
    assert rows(database, sql) == [(None, None, 1)] * 2
    for hand_id, player, why in (("dollars", "bo", "no other"), ("hidden", "cy", "had no seat")):
        with pytest.raises(BadEntry, match=why):
            decide(database, "testroom", hand_id, {player: 1}, "floor", "on camera")
    for _ in range(2):
        decide(database, "testroom", "hidden", {"bo": 20_000}, "floor", "on camera", seen=0)
    with pytest.raises(StaleDecision):
        decide(database, "testroom", "hidden", {"ana": 20_000}, "pit", "I saw it", seen=0)
    assert state(database, "hidden") == ("confirmed", 2, 0, 2, 0)
    assert rows(database, "SELECT count(*) FROM settlement_decisions") == [(1,)]


def test_the_commands_pay_a_file_once_and_verify_names_an_edit(database, tmp_path):
    def ledger(*words, status=0):
        result = command(database, "ledger", *words)
        assert result.exit_code == status, result.output
        return result.output

    rule(database, "confirmed")
    out = tmp_path / "payments.csv"
    assert "4 to claw back" in ledger("file", "--out", out)
    assert "left untouched" in ledger("file", "--out", database.path, status=2)
    assert ledger("pay", "--file", out, "--who", "floor") == "4 recorded.\n"
    assert "4 already on record" in ledger("pay", "--file", out, "--who", "floor")
    assert "no reference of this" in ledger("pay", f"PAY-{'0' * 16}-1=4", "--who", "x", status=2)
    assert "undetermined" in ledger("balances", "--currency", "GBP")
    assert "ana=-1" in ledger("decide", "testroom", "hidden", "ana=-1", "--note", "n", "--who", "x")
    assert command(database, "verify").exit_code == 0
    with duckdb.connect(database.path) as connection:
        connection.execute("UPDATE stored_payments SET amount = 1 WHERE amount = 2500")
    edited = command(database, "verify")
    assert edited.exit_code == 1
    assert "changed: a payment, for hand testroom raked" in edited.output


def test_a_withdrawn_run_keeps_its_payments_for_the_hands_that_come_again(database, tmp_path):
    rule(database, "confirmed", "hand_id = 'dollars'")
    record(database, due(database), "floor")
    withdraw(database, 1, "the wrong night's export", "floor")
    assert state(database, "dollars") == ("gone", 0, 4, 0, 4)
    run(database, night(tmp_path))
    rule(database, "confirmed")
    assert state(database, "dollars") == ("confirmed", 4, 4, 0, 0)


def test_a_payment_to_hero_is_his_once_another_copy_names_him(tmp_path):
    database = Database(tmp_path / "copies.duckdb")
    wrong = HOLDEM.replace("ana collected", "cy collected")
    wrong = wrong.partition("Seat 1: ana (button)")[0] + "Seat 5: cy (big blind) collected ($33)\n"
    audit_bytes(database, [("own.txt", wrong.replace("ana", "Hero").encode())])
    rule(database, "confirmed")
    assert record(database, due(database, player="Hero"), "floor").recorded
    friends = wrong.replace("Dealt to ana [Ah Kh]", "Dealt to bo [8c 4d]")
    audit_bytes(database, [("friend.txt", friends.encode())])
    assert rows(database, "SELECT player, balance FROM ledger WHERE paid > 0") == [("ana", 0)]
