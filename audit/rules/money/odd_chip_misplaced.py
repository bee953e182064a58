from audit import remedies
from audit.checks import Answer, CannotTell
from audit.engine import moments
from audit.engine.pot_table import PotTable
from audit.engine.subjects import BLURRED, FAIR_BUT_FOR_ODD_CHIP, Payout
from audit.result import WARNING
from audit.rules import needs
from audit.rules.awards import SHARES_BLURRED, Shortfall
from audit.rules.example import HOLDEM, RUN_OUT
from audit.rules.rule import POT_GAMES, THOSE_WHO_SAW, Rule

RULE = Rule(
    "odd-chip-misplaced",
    POT_GAMES,
    THOSE_WHO_SAW,
    summary="The chip left over from a split pot goes to the wrong winner.",
    clause="The odd chip between the halves of a split pot goes to the high hand. Between tied "
    "hands it goes as the rulebook says: to any of them, by suit, or to the first after the "
    "button.",
    why="It is one chip, but a habit of it is a bias.",
    severity=WARNING,
    needs=(needs.PAYOUT,),
    settings=("odd_chip",),
    remedy=remedies.RECOMPUTED,
    corrects=remedies.DIVISION,
)


@RULE.at(moments.AWARDS)
def check(table: PotTable, payout: Payout) -> Answer:
    if payout.division == BLURRED:
        return CannotTell(SHARES_BLURRED)
    if payout.division != FAIR_BUT_FOR_ODD_CHIP:
        return None
    shortfall = Shortfall(table, payout)
    return shortfall.breach(
        f"The odd chip went to the wrong player: paid {shortfall.actual}, due {shortfall.expected}."
    )


_SPLIT = """ana small_blind 1; bo big_blind 2; preflop
ana gets 5s 5h 6s 6h; bo gets Ks Kh Qs Qh; cy gets As 4h Td 8c
cy raise 10; ana fold; bo call 8;"""
_TABLE = HOLDEM | {"game": "omaha-hilo", "stacks": {"ana": 10, "bo": 10, "cy": 10}}

RULE.trips(
    "A hi-lo pot of 21 pays 11 to the low and 10 to the high.",
    _SPLIT + RUN_OUT.replace("Jc", "Kc") + "bo award 10; cy award 11",
    **_TABLE,
)
RULE.near_miss(
    "The high gets the 11.",
    _SPLIT + RUN_OUT.replace("Jc", "Kc") + "bo award 11; cy award 10",
    **_TABLE,
)
