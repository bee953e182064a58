from audit import remedies
from audit.checks import Answer, Breach
from audit.engine import moments
from audit.engine.pot_table import PotTable
from audit.engine.subjects import Payout
from audit.rules import needs
from audit.rules.awards import first_event
from audit.rules.example import FOURTH
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from ingest.events import AWARD, CARRY, NOBODY
from ingest.model import UNSTATED
from ingest.money import money_text

RULE = Rule(
    "pot-mismatch",
    POT_GAMES,
    EVERYONE,
    summary="What went into the pot is not what came out as awards, returns, rake, fees and carry.",
    clause="Every chip put in comes out as an award, a return, rake, a fee or a carried pot. A "
    "printed pot is the sum of the bets, with or without those that were not called.",
    why="Chips were made or lost.",
    needs=(needs.PAYOUT,),
    partly_needs=(needs.PRINTED_RAKE,),
    remedy=remedies.RECOMPUTED,
    corrects=remedies.BALANCE,
)


@RULE.at(moments.BALANCE)
def check(table: PotTable, payout: Payout) -> Answer:
    left, pot, printed = payout.left, table.in_pot, table.hand.stated_pot
    bought_by_house = payout.sold and left > 0
    if left and not bought_by_house and left != -payout.misreturned:
        held, out = money_text(pot), money_text(pot - left)
        gap = f"{money_text(abs(left))} {'is missing' if left > 0 else 'came from nowhere'}"
        message = f"The pot held {held}, but awards, rake, fees and carry come to {out}: {gap}."
        event = first_event(table, (AWARD, CARRY))
        return Breach(NOBODY, message, held, out, left, event=event)
    if printed in (UNSTATED, pot, pot + payout.unreturned, pot + payout.misreturned):
        return None
    held, said = money_text(pot), money_text(printed)
    message = f"The pot is printed as {said}, but the bets come to {held}."
    return Breach(NOBODY, message, held, said, printed - pot, line=table.hand.stated_pot_line)


_POT_OF_12 = FOURTH + "bo bet 10; cy fold; ana fold; bo return 10; rake 1;"

RULE.trips("The pot is 12, the rake is 1, and bo gets 9.", _POT_OF_12 + "bo award 9")
RULE.near_miss("The same, with a jackpot fee of 2.", _POT_OF_12 + "fee 2; bo award 9")
