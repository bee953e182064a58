from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.pot_table import PotTable, Round, Turn
from audit.rules.rule import EVERYONE, STUD_GAMES, Rule
from audit.rules.stud_openers import opened_wrongly
from audit.rules.wording import did

RULE = Rule(
    "bring-in-wrong-player",
    STUD_GAMES,
    EVERYONE,
    summary="Third street is opened by someone other than the player due to bring it in.",
    clause="The lowest door card brings in, aces high and suits rising from clubs to spades. In "
    "lowball it is the highest. If that player is all-in, the duty passes clockwise, and with "
    "only one player holding chips there is none.",
    why="The bring-in costs money and fixes the order of the round.",
)


@RULE.at(moments.OPENER_UNKNOWN)
def cannot_tell(table: PotTable, round_: Round) -> Answer:
    return CannotTell(round_.opener_doubt) if table.street_index == 0 else None


@RULE.at(moments.OPENING)
def check(table: PotTable, turn: Turn) -> Answer:
    if turn.is_his or table.street_index > 0:
        return None
    player, amount = turn.player, turn.event.amount
    if not (table.round.openers and player.pending):
        message = f"{did(turn)}, but with no opponent holding chips there is no bring-in."
        return Breach(player.index, message, "no bring-in", player.name, amount)
    merit = "highest" if table.game.ranking.lowball else "lowest"
    return opened_wrongly(table, turn, "brought in" if amount else "acted first", merit)


_DOORS = "antes; third; ana gets 9s 9d ^3c; bo gets Ks Kd ^3d; bo bring_in 3; ana fold; bo wins"

RULE.trips("bo brings in with 3d while ana shows 3c.", _DOORS)
RULE.near_miss("The same in razz, where the highest card brings in.", _DOORS, game="razz")
