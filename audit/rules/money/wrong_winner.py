from audit import remedies
from audit.checks import Answer, CannotTell
from audit.engine import moments
from audit.engine.division import only_winners_paid
from audit.engine.pot_table import PotTable
from audit.engine.subjects import UNDECIDED, UNFAIR, Payout
from audit.rules import needs
from audit.rules.awards import Shortfall, impossible_award, with_hand
from audit.rules.example import HOLDEM, PREFLOP, RUN_OUT
from audit.rules.rule import POT_GAMES, THOSE_WHO_SAW, Rule

RULE = Rule(
    "wrong-winner",
    POT_GAMES,
    THOSE_WHO_SAW,
    summary="The players who are paid are not the players who won.",
    clause="Each pot goes to the best hand among those who paid for it and neither folded nor "
    "mucked. Each side pot, each half of a split pot and each board is judged on its own.",
    why="Money went to the wrong person.",
    needs=(needs.PAYOUT,),
    settings=("trips_beat_straight",),
    remedy=remedies.RECOMPUTED,
    corrects=remedies.DIVISION,
)


@RULE.at(moments.AWARDS)
def hands_are_known(table: PotTable, payout: Payout) -> Answer:
    return CannotTell(payout.doubt) if payout.doubt else None


@RULE.at(moments.AWARDS)
def check(table: PotTable, payout: Payout) -> Answer:
    if payout.division == UNDECIDED:
        return impossible_award(table, payout, could_win=False)
    if payout.division != UNFAIR or only_winners_paid(table, table.pots, payout):
        return None
    shortfall = Shortfall(table, payout)
    paid = " and ".join([with_hand(table, player) for player in shortfall.paid])
    won = " and ".join([with_hand(table, p) for p in table.players if shortfall.due[p.index]])
    return shortfall.breach(f"The pot went to {paid or 'nobody'}, but was won by {won}.")


_ALL_IN = PREFLOP + "cy fold; ana raise 499; bo call 498;" + RUN_OUT

RULE.trips("ana has aces, and bo is paid for kings.", _ALL_IN + "bo wins", **HOLDEM)
RULE.near_miss("ana mucks her aces, and bo is paid.", _ALL_IN + "ana muck; bo wins", **HOLDEM)
