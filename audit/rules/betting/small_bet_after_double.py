from audit.checks import Answer, Breach
from audit.engine import double_bet, moments
from audit.engine.pot_table import PotTable, Turn
from audit.rules.example import OPEN_PAIR
from audit.rules.rule import EVERYONE, Games, Rule
from audit.rules.wording import wagered
from ingest.money import money_text

RULE = Rule(
    "small-bet-after-double",
    Games("stud games with an open pair", lambda game: game.open_pair),
    EVERYONE,
    summary="A raise on fourth street goes back to the small bet after the big one was used.",
    clause="On an open pair, bets and raises may be of either size until someone uses the big "
    "one. From then on all are big.",
    why="Those who paid the big bet did so expecting big raises.",
    settings=("double_bet",),
)


@RULE.at(moments.RAISE_SIZE)
def check(table: PotTable, turn: Turn) -> Answer:
    if turn.legal_size or not double_bet.is_small_after_big(table, turn.total):
        return None
    message = (
        f"{wagered(table, turn)} on {table.street} street, "
        "but every raise after a double bet is a big one."
    )
    due, total = table.round.counted + table.round.size, turn.total
    return Breach(turn.player.index, message, money_text(due), money_text(total), total - due)


RULE.trips(
    "At 10/20 with an open pair, bo bets 20 and cy raises to 30.",
    OPEN_PAIR + "bo bet 20; cy raise 30; ana fold; bo fold; cy wins",
)
RULE.near_miss(
    "bo bets 10 and cy raises to 30.",
    OPEN_PAIR + "bo bet 10; cy raise 30; ana fold; bo fold; cy wins",
)
