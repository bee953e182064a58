from audit.checks import Answer, Breach, CannotTell
from audit.engine import limits, moments
from audit.engine.pot_table import PotTable, Turn
from audit.rules.example import THIRD
from audit.rules.rule import EVERYONE, STUD_GAMES, Rule
from audit.rules.wording import did, distance, sizes
from ingest.money import money_text

RULE = Rule(
    "bring-in-wrong-amount",
    STUD_GAMES,
    EVERYONE,
    summary="The player due puts in neither the bring-in nor a full bet.",
    clause="The player due posts the table's bring-in or a full small bet, and may not check or "
    "fold. Where no bring-in is stated, any amount up to the small bet is accepted.",
    why="It is the price of holding the worst card, and sets what the others pay to stay in.",
)


@RULE.at(moments.BRING_IN)
def size_is_stated(table: PotTable, turn: Turn) -> Answer:
    if table.stakes.bring_in:
        return None
    return CannotTell("the size of the bring-in is not stated")


@RULE.at(moments.BRING_IN)
def check(table: PotTable, turn: Turn) -> Answer:
    player, amount, spans = turn.player, turn.event.amount, limits.bring_in_spans(table)
    if amount and limits.is_raise(table, player, amount, spans):
        return None
    expected = sizes(spans if table.stakes.bring_in else [(limits.SMALLEST, spans[1][1])])
    actual = money_text(amount) if amount else did(turn).removeprefix(f"{player.name} ")
    message = f"{did(turn)}, but had to bring in for {expected}."
    return Breach(player.index, message, expected, actual, distance(amount, spans))


RULE.trips(
    "With a bring-in of 3 and a small bet of 10, ana posts 4.",
    THIRD + "ana bring_in 4; bo fold; cy fold; ana wins",
)
RULE.near_miss("ana opens for the whole 10.", THIRD + "ana bring_in 10; bo fold; cy fold; ana wins")
