from audit.checks import Answer, Breach
from audit.engine import moments
from audit.engine.pot_table import PotTable, Turn
from audit.rules.example import PREDRAW
from audit.rules.rule import BLIND_DRAW, EVERYONE, Rule

RULE = Rule(
    "blind-bet-wrong-player",
    BLIND_DRAW,
    EVERYONE,
    summary="The blind round is opened by someone other than the first player.",
    clause="Only the first player may open the blind round. If he looks at his cards instead, "
    "there is no betting before the draw.",
    why="Only the player after the button chooses whether there is betting before the draw.",
)


@RULE.at(moments.OPENING)
def check(table: PotTable, turn: Turn) -> Answer:
    if turn.is_his or table.street_index > 0:
        return None
    player, due = turn.player, table.players[table.round.openers[0]]
    message = f"{player.name} opened the blind round, which only {due.name} may do."
    return Breach(player.index, message, due.name, player.name, turn.event.amount)


RULE.trips(
    "ana is first and looks at her cards; bo then bets blind.",
    PREDRAW + "ana look; bo bet 5; ana fold; bo wins",
    game="blind-draw",
)
RULE.near_miss(
    "ana bets blind and bo raises blind.",
    PREDRAW + "ana bet 2; bo raise 5; ana fold; bo wins",
    game="blind-draw",
)
