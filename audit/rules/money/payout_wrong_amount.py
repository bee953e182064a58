from audit import remedies
from audit.checks import Answer, CannotTell
from audit.engine import moments
from audit.engine.division import HIDDEN_AT_SHOWDOWN, only_winners_paid
from audit.engine.pot_table import PotTable
from audit.engine.subjects import BLURRED, UNDECIDED, UNFAIR, Payout
from audit.rules import needs
from audit.rules.awards import SHARES_BLURRED, Shortfall, impossible_award
from audit.rules.example import HOLDEM, PREFLOP, RUN_OUT
from audit.rules.rule import POT_GAMES, THOSE_WHO_SAW, Rule

RULE = Rule(
    "payout-wrong-amount",
    POT_GAMES,
    THOSE_WHO_SAW,
    summary="The winners are right, but their shares are not.",
    clause="Tied hands share a pot equally, and a split pot is halved first. A player who is "
    "all-in wins only what he matched. Rake may come from any of the pots.",
    why="One winner is paid with another's money.",
    needs=(needs.PAYOUT,),
    remedy=remedies.RECOMPUTED,
    corrects=remedies.DIVISION,
)


@RULE.at(moments.AWARDS)
def check(table: PotTable, payout: Payout) -> Answer:
    if payout.division == UNDECIDED:
        return [CannotTell(HIDDEN_AT_SHOWDOWN), *impossible_award(table, payout, could_win=True)]
    if payout.division == BLURRED:
        return CannotTell(SHARES_BLURRED)
    if payout.division != UNFAIR or not only_winners_paid(table, table.pots, payout):
        return None
    shortfall = Shortfall(table, payout)
    return shortfall.breach(
        "The right players were paid the wrong shares: "
        f"paid {shortfall.actual}, due {shortfall.expected}."
    )


_SIDE_POT = PREFLOP + "cy raise 30; ana call 9; bo call 28;" + RUN_OUT
_TABLE = HOLDEM | {"stacks": {"ana": 10, "bo": 30, "cy": 30}}

RULE.trips(
    "ana is all-in for 10 against two players, and is paid 35.",
    _SIDE_POT + "ana award 35; bo award 35",
    **_TABLE,
)
RULE.near_miss(
    "ana gets 30, and bo the side pot of 40.", _SIDE_POT + "ana award 30; bo award 40", **_TABLE
)
