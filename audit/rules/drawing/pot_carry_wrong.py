from audit import remedies
from audit.checks import Answer, Breach
from audit.engine import moments
from audit.engine.carrying import may_stay, must_stay
from audit.engine.pot_table import PotTable
from audit.engine.subjects import Payout
from audit.rules.awards import first_event
from audit.rules.example import PREDRAW
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from ingest.events import AWARD, CARRY, NOBODY
from ingest.money import money_text

RULE = Rule(
    "pot-carry-wrong",
    POT_GAMES,
    EVERYONE,
    summary="A pot is awarded that should stay for the next hand, or stays when it was won.",
    clause="In blind draw, a pot stays for the next hand if everyone checks the last round. With "
    "a player all-in, or a fold among the checks, a showdown is legal too. Any other pot is "
    "awarded.",
    why="The money goes to the players of the wrong hand.",
    remedy=remedies.RECOMPUTED,
    corrects=remedies.CARRY,
)


@RULE.at(moments.CARRY)
def check(table: PotTable, payout: Payout) -> Answer:
    if payout.carried and not may_stay(table):
        message = (
            f"{money_text(payout.carried)} was left for the next hand, but the pot had been won."
        )
        expected, actual, amount, cited = "awarded", "carried", payout.carried, CARRY
    elif must_stay(table) and any([player.won > 0 for player in table.players]):
        pot = money_text(table.in_pot)
        message = f"Everyone checked, so the pot of {pot} had to stay, but it was awarded."
        expected, actual, amount, cited = "carried", "awarded", table.in_pot - payout.carried, AWARD
    else:
        return None
    event = first_event(table, (cited,))
    return Breach(NOBODY, message, expected, actual, amount, event=event)


_PAT = PREDRAW + "draw; ana discard; bo discard; postdraw;"

RULE.trips(
    "Both check after the draw, and the best hand is paid.",
    _PAT + "ana check; bo check; showdown; ana wins",
    game="blind-draw",
)
RULE.near_miss(
    "A bet is called, and the best hand is paid.",
    _PAT + "ana bet 1; bo call 1; showdown; ana wins",
    game="blind-draw",
)
