"""Legal hands of every game are settled wrongly, and the settlement must undo just that."""

import json
import random
from collections import Counter
from decimal import Decimal

import pytest

from audit.auditor import Auditor
from audit.rulebooks import load_rulebooks
from converter.table_log import dump_hand
from ingest.hand_text import HandText
from poker.games import GAMES
from simulator.output import rulebook_path, write_folder
from simulator.plan import Simulation, table_plans
from simulator.table import play_table

HANDS = 40


def of_type(log, kind):
    return [event for event in log["events"] if event["type"] == kind]


def add(event, amount):
    event["amount"] = str(Decimal(event["amount"]) + amount)


def largest_award(log):
    return max(of_type(log, "award"), key=lambda award: Decimal(award["amount"]))


def pay_another(log, dice, amount):
    award = dice.choice(of_type(log, "award"))
    award["player"] = dice.choice(of_type(log, "deal"))["player"]


def move_part(log, dice, amount):
    add(largest_award(log), -amount)
    lucky = dice.choice(of_type(log, "deal"))["player"]
    log["events"].append({"type": "award", "player": lucky, "amount": str(amount)})


def mispay(log, dice, amount):
    add(largest_award(log), dice.choice([amount, -amount]))


def overrake(log, dice, amount):
    for rake in of_type(log, "rake"):
        add(rake, amount)
        add(largest_award(log), -amount)


def misreturn(log, dice, amount):
    for returned in of_type(log, "return")[:1]:
        error = dice.choice([amount, -min(amount, Decimal(returned["amount"]) / 2)])
        add(returned, error)
        add(largest_award(log), dice.choice([0, -error]))


def overcall(log, dice, amount):
    rich = {seat["player"] for seat in log["seats"] if Decimal(seat["stack"]) > 2 * pot_of(log)}
    calls = [call for call in of_type(log, "call") if call["player"] in rich]
    last_turns = {}
    for event in log["events"]:
        if event["type"] in ("call", "bet", "raise", "check", "fold", "timeout"):
            last_turns[event["player"]] = event
    for call in [call for call in calls if last_turns[call["player"]] is call][:1]:
        add(call, amount)
        add(largest_award(log), amount)


def pot_of(log):
    return sum(Decimal(event["amount"]) for event in of_type(log, "award") + of_type(log, "return"))


def missettle(log, dice, amount):
    add(dice.choice(of_type(log, "settle")), dice.choice([amount, -amount]))


def leave_unsettled(log, dice, amount):
    log["events"].remove(dice.choice(of_type(log, "settle")[1:]))


POT_FAULTS = [pay_another, move_part, mispay, overrake, misreturn, overcall]


def spoilt(log, dice):
    """The errors are odd thousandths, so that none passes for an odd chip or a pot's rake."""
    log["events"] = [event for event in log["events"] if event["type"] != "leave"]
    ultimate = log["game"] == "ultimate-holdem"
    faults = [missettle, missettle, leave_unsettled] if ultimate else POT_FAULTS
    for at, fault in enumerate(dice.sample(faults, dice.randint(1, 3))):
        fault(log, dice, Decimal(("0.107", "0.031", "0.013")[at]))
    return log


def audited(auditor, log):
    return auditor.audit(HandText("test.jsonl", 1, json.dumps(log), "table-log"))


@pytest.fixture(scope="module")
def auditor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rulebook") / "hands"
    write_folder(Simulation(tuple(GAMES), 1), folder)
    return Auditor(load_rulebooks([str(rulebook_path(folder))]))


def test_recorded_result_plus_settlement_is_the_honest_result(auditor):
    dice, seen = random.Random(1), Counter()
    for plan in table_plans(Simulation(tuple(GAMES), HANDS)):
        for played in play_table(plan):
            log = json.loads(dump_hand(played.records[0]))
            if of_type(log, "carry"):
                continue
            honest = audited(auditor, log)
            wrong = audited(auditor, spoilt(log, dice))
            if wrong.verdict == "clean":
                continue
            story = json.dumps(log)
            assert wrong.settlement.basis == "recomputed", story
            owed = dict(wrong.settlement.owed)
            assert {n: net + owed.get(n, 0) for n, net in wrong.net.items()} == honest.net, story
            shares = Counter()
            for finding in wrong.findings:
                shares.update(dict(finding.owed))
            assert {name: share for name, share in shares.items() if share} == owed
            pots = getattr(honest.replay.table, "pots", [])
            seen.update({plan.game.name, *(finding.rule for finding in wrong.findings)})
            seen.update(side_pots=len(pots) > 1, lows=any(pot.low[0] for pot in pots))
    assert all(seen[game] > HANDS // 3 for game in GAMES)
    assert min(seen["side_pots"], seen["lows"]) > 10
    assert set(seen) >= {
        "wrong-winner", "payout-wrong-amount", "pot-mismatch", "rake-over-schedule",
        "uncalled-bet-wrong", "call-wrong-amount", "settlement-wrong",
    }  # fmt: skip
