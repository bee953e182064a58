from audit.checks import Answer, Breach
from audit.engine import limits, moments
from audit.engine.pot_table import PotTable, Turn
from audit.rules.example import HOLDEM, PREFLOP, THIRD
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from audit.rules.wording import did
from ingest.model import IMPLIED_CALLS
from ingest.money import money_text

RULE = Rule(
    "check-facing-bet",
    POT_GAMES,
    EVERYONE,
    summary="A player checks when there is a bet to call.",
    clause="A player who faces a bet must fold, call or raise.",
    why="He keeps his hand without paying what the others paid.",
)


@RULE.at(moments.CALL)
def check(table: PotTable, turn: Turn) -> Answer:
    if turn.event.amount or limits.is_call(table, turn.player, turn.total):
        return None
    if table.hand.records & IMPLIED_CALLS:  # the format has one word for a check and a call
        return None
    owed = limits.call_total(table, turn.player) - turn.player.bet
    message = f"{did(turn)} with {money_text(owed)} to call."
    expected = f"fold, call {money_text(owed)} or raise"
    return Breach(turn.player.index, message, expected, "check", owed)


RULE.trips(
    "ana brings in for 3, and bo checks.",
    THIRD + "ana bring_in 3; bo check; cy raise 10; ana fold; bo fold; cy wins",
)
RULE.near_miss(
    "The big blind checks in a pot that nobody raised.",
    PREFLOP + "cy fold; ana call 1; bo check; flop; board 2c 7d 9h; ana fold; bo wins",
    **HOLDEM,
)
