from audit.checks import Answer, Breach
from audit.engine import limits, moments
from audit.engine.pot_table import PotTable, Turn
from audit.rules import needs
from audit.rules.example import PREDRAW
from audit.rules.rule import BLIND_DRAW, EVERYONE, Rule
from audit.rules.wording import did
from ingest.money import money_text

RULE = Rule(
    "blind-bet-after-look",
    BLIND_DRAW,
    EVERYONE,
    summary="A player bets, calls or raises in the blind round after seeing his cards.",
    clause="In the blind round, a player who has looked at his cards may only fold.",
    why="He knows his hand, and the others are betting unseen.",
    partly_needs=(needs.LOOKS,),
)


@RULE.at(moments.ACTION)
def check(table: PotTable, turn: Turn) -> Answer:
    player, amount = turn.player, turn.event.amount
    if not (limits.has_looked(table, player) and 0 < amount <= player.stack):
        return None  # chips that he lacks have their own rule
    message = f"{did(turn)} in the blind round after looking at the cards."
    return Breach(player.index, message, "no chips after looking", money_text(amount), amount)


_LOOK = PREDRAW + "ana bet 2; bo look;"

RULE.trips(
    "ana bets blind; bo looks and raises.",
    _LOOK + "bo raise 5; ana fold; bo wins",
    game="blind-draw",
    records=["looks"],
)
RULE.near_miss(
    "bo looks and folds.", _LOOK + "bo fold; ana wins", game="blind-draw", records=["looks"]
)
