from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.pot_table import PotTable, Round, Turn
from audit.rules.example import FOURTH
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from audit.rules.stud_openers import opened_wrongly, owner_of_turn
from poker.games import STUD
from poker.ranking import high

RULE = Rule(
    "wrong-opener",
    POT_GAMES,
    EVERYONE,
    summary="The wrong player starts a betting round.",
    clause="In stud the best exposed cards open each street after the first, and in lowball the "
    "lowest. In other games it is the first player after the blinds, and later the first after "
    "the button. If he is all-in, the turn passes clockwise.",
    why="Speaking later is an advantage, which the cards or the button hand out.",
    settings=("tied_boards", "next_best_board_opens"),
)


@RULE.at(moments.OPENER_UNKNOWN)
def cannot_tell(table: PotTable, round_: Round) -> Answer:
    return None if _has_own_rule(table) else CannotTell(round_.opener_doubt)


@RULE.at(moments.OPENING)
def check(table: PotTable, turn: Turn) -> Answer:
    if turn.is_his or _has_own_rule(table):
        return None
    if table.game.family == STUD:
        return opened_wrongly(table, turn, "acted first", _merit(table))
    player, due = turn.player, table.players[table.round.openers[0]]
    message = f"{player.name} acted first, but {due.name} was due to."
    return Breach(player.index, message, due.name, player.name, turn.event.amount)


def _has_own_rule(table: PotTable) -> bool:
    """The bring-in and the blind round do."""
    return table.street_index == 0 and (table.game.family == STUD or table.game.blind_round)


def _merit(table: PotTable) -> str:
    owner = owner_of_turn(table)
    score = high.showing(owner.up)
    for other in table.players:
        if other is not owner and not other.folded and high.showing(other.up) == score:
            return "first of the tied boards"
    return "the lowest board" if table.game.ranking.lowball else "the best board"


RULE.trips(
    "cy opens fourth street with seven high, while bo shows an ace.",
    FOURTH + "cy bet 10; ana fold; bo fold; cy wins",
)
RULE.near_miss(
    "bo checks first, and then cy bets.",
    FOURTH + "bo check; cy bet 10; ana fold; bo fold; cy wins",
)
