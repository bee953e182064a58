from audit.checks import Answer, Breach
from audit.engine import limits, moments
from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.rules.example import THIRD
from audit.rules.rule import EVERYONE, POT_GAMES, Rule

RULE = Rule(
    "round-unfinished",
    POT_GAMES,
    EVERYONE,
    summary="The hand moves on while someone still has to act.",
    clause="A round ends only when everyone still in has had a turn, and has matched the bet or "
    "is all-in.",
    why="That player either stays in without paying or loses his say.",
)


@RULE.at(moments.ROUND_ENDS)
def check(table: PotTable, waiting: list[Player]) -> Answer:
    if all(player.passed_over for player in waiting):  # whoever jumped them has been reported
        return None
    missed = [player for player in waiting if not player.passed_over]
    owed = sum([limits.call_total(table, player) - player.bet for player in waiting])
    who = " and ".join([player.name for player in missed])
    duty = "drawn" if table.round.drawing else "answered the bet" if owed else "taken a turn"
    message = f"Play moved on before {who} had {duty}."
    return Breach(missed[0].index, message, f"an action by {who}", "none", owed)


_NEXT_CARD = "fourth; ana gets ^3c; bo gets ^Ah; bo bet 10; ana fold; bo wins"

RULE.trips(
    "bo completes the bring-in, and the next card comes before ana answers.",
    THIRD + "ana bring_in 3; bo raise 10; cy fold;" + _NEXT_CARD,
)
RULE.near_miss(
    "bo only calls, which gives ana no further turn.",
    THIRD + "ana bring_in 3; bo call 3; cy fold;" + _NEXT_CARD,
)
