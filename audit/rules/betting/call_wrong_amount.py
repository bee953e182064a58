from audit import remedies
from audit.checks import Answer, Breach, CannotTell
from audit.engine import limits, moments
from audit.engine.pot_table import PotTable, Turn
from audit.rules.example import HOLDEM, PREFLOP, RUN_OUT
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from audit.rules.wording import did
from ingest.model import IMPLIED_CALLS
from ingest.money import money_text

RULE = Rule(
    "call-wrong-amount",
    POT_GAMES,
    EVERYONE,
    summary="A call is more or less than the amount owed.",
    clause="A call matches the bet exactly, or puts the caller all-in. The only opponent of a "
    "short bring-in or blind may match just that.",
    why="All who contest a pot must have put the same into it.",
    remedy=remedies.RECOMPUTED,
    remedy_when="for an overcall",
    corrects=remedies.OVERCALL,
)


@RULE.at(moments.CALL)
def check(table: PotTable, turn: Turn) -> Answer:
    if limits.is_call(table, turn.player, turn.total):
        return None
    if table.hand.records & IMPLIED_CALLS:
        return CannotTell("the amounts of calls are not recorded")
    paid = turn.event.amount
    if not paid:  # a check has its own rule
        return None
    owed = limits.call_total(table, turn.player) - turn.player.bet
    message = f"{did(turn)} with {money_text(owed) if owed else 'nothing'} to call."
    return Breach(
        turn.player.index, message, money_text(owed), money_text(paid), owed - paid,
        owed=((turn.player.name, paid - owed),), stands=paid < owed,
    )  # fmt: skip


_SHORT_CALL = PREFLOP + "cy fold; ana raise 9; bo call 3;"

RULE.trips(
    "bo owes 8 and calls 3, with plenty behind.",
    _SHORT_CALL + "flop; board 2c 7d 9h; ana bet 5; bo fold; ana wins",
    **HOLDEM,
)
RULE.near_miss(
    "bo owes 8 and calls his last 3.",
    _SHORT_CALL + RUN_OUT + "ana wins",
    stacks={"ana": 500, "bo": 5, "cy": 500},
    **HOLDEM,
)
