"""Settlements are stored with their hands, and follow what changes their findings."""

import duckdb

from tests.api.support import holdem
from tests.warehouse.support import DEAL, command, hand, numbered, rows, run, write
from warehouse.evidence.verify import verify
from warehouse.queries.hand import open_hand
from warehouse.queries.scope import Scope

MISPAID = DEAL + "ana bring_in 3; bo call 3; fourth; ana gets ^3c; bo gets ^4d; bo fold; bo award 7"
SETTLED = "SELECT hand_id, basis, house, rules FROM settlements ORDER BY ALL"
OWED = "SELECT hand_id, player, amount FROM owed ORDER BY ALL"


def second(play):
    return hand("n2", play, hand_number=2, stacks={"ana": 5002, "bo": 4998}, records=["buy_ins"])


def test_a_late_hand_changes_the_settlement_and_its_withdrawal_changes_it_back(database, tmp_path):
    run(database, write(tmp_path / "a.jsonl", second(MISPAID)))
    own = [("n2", "ana", 8), ("n2", "bo", -7)]
    assert rows(database, SETTLED) == [("n2", "recomputed", -1, ["pot-mismatch", "wrong-winner"])]
    assert rows(database, OWED) == own

    late = run(database, write(tmp_path / "b.jsonl", numbered(1, protections=["ana"])))
    assert rows(database, SETTLED) == [("n2", "refund", -4, ["protection-discontinuity"])]
    assert rows(database, OWED) == [("n2", "ana", 4)]
    assert rows(database, "SELECT rule FROM findings WHERE owed <> []") == [
        ("protection-discontinuity",)
    ]

    assert command(database, "withdraw", late.run_id, "--reason", "sent in error").exit_code == 0
    assert rows(database, OWED) == own
    assert verify(database).problems == []


def test_a_reaudit_settles_by_its_rulebook(database, tmp_path):
    run(database, write(tmp_path / "a.jsonl", numbered(1), numbered(2, skim=30)))
    assert rows(database, OWED) == [("n2", "bo", 30)]
    command(database, "reaudit")
    assert rows(database, "SELECT count(*) FROM stored_settlements") == [(1,)]
    rulebook = tmp_path / "own.toml"
    rulebook.write_text('extends = "house"\nremedies.stack-discontinuity = "undetermined"')
    command(database, "reaudit", "--rulebook", rulebook)
    assert rows(database, SETTLED) == [("n2", "undetermined", None, ["stack-discontinuity"])]
    assert rows(database, OWED) == []
    assert "undetermined" in command(database, "show", "testroom", "n2").output


def test_an_edited_settlement_is_caught(database, tmp_path):
    run(database, write(tmp_path / "a.jsonl", hand(1, MISPAID)))
    with duckdb.connect(database.path) as connection:
        connection.execute("UPDATE stored_settlements SET owed = replace(owed, 'ana', 'cy')")
    assert verify(database).problems != []


def test_a_player_sees_only_his_own_part(database, tmp_path):
    run(database, write(tmp_path / "a.jsonl", holdem("unshown")))

    def seen(scope):
        with database.read() as connection:
            detail = open_hand(connection, scope, "testroom", "unshown").detail
        parts = [one.owed for one in detail.findings if one.owed]
        return detail.settlement.model_dump(mode="json"), parts

    whole = {"basis": "recomputed", "owed": {"bo": "4", "ana": "-4"}, "house": "0"}
    assert seen(Scope()) == (whole, [{"bo": 4, "ana": -4}])
    hers = {"basis": "recomputed", "owed": {"ana": "-4"}, "house": None}
    assert seen(Scope("testroom", "ana")) == (hers, [{"ana": -4}])
