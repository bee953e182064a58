from audit import remedies
from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.allowance import allowance
from audit.engine.pot_table import PotTable
from audit.engine.subjects import Payout
from audit.rules.example import HOLDEM, PREFLOP
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from ingest.events import FEE, NOBODY
from ingest.money import money_text

RULE = Rule(
    "fee-over-schedule",
    POT_GAMES,
    EVERYONE,
    summary="The house takes more in fees or jackpot drops than its schedule allows.",
    clause="A hand's fees and jackpot drops together come to at most what the rulebook's fee "
    "schedule allows for its pot. A fee that no schedule covers is unchecked.",
    why="Otherwise the house could take any amount from a pot by not calling it rake.",
    settings=("fees",),
    remedy=remedies.RECOMPUTED,
    corrects=remedies.FEES,
)


@RULE.at(moments.RAKE)
def check(table: PotTable, payout: Payout) -> Answer:
    if payout.fees <= 0:
        return None
    due = allowance(table, table.settings.fee_schedules, payout.rakeable(table.in_pot))
    if due is None:
        return CannotTell("a fee was taken, and the rulebook has no fee schedule for this hand")
    if payout.fees <= due.most:
        return None
    taken, most = money_text(payout.fees), money_text(due.most)
    message = f"The house took {taken} in fees, but the schedule allows {most} ({due.why})."
    event = [event.kind for event in table.hand.events].index(FEE)
    return Breach(NOBODY, message, f"at most {most}", taken, payout.fees - due.most, event=event)


_DROPPED = (
    PREFLOP
    + """cy fold; ana raise {}; bo call {}
flop; board 2c 7d 9h; ana check; bo fold; fee 1; ana wins"""
)
_TABLE = HOLDEM | {"own_rules": "fees = [{ cap = 1, min_pot = 20 }]"}

RULE.trips(
    "The jackpot takes 1 from pots of 20 or more, and here from a pot of 18.",
    _DROPPED.format(8, 7),
    **_TABLE,
)
RULE.near_miss("The pot is exactly 20.", _DROPPED.format(9, 8), **_TABLE)
