from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.state import Table
from audit.rules import needs
from audit.rules.example import HOLDEM, NO_LIMIT, PREFLOP
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from ingest.events import Event
from ingest.money import money_text

RULE = Rule(
    "buy-in-over-maximum",
    EVERY_GAME,
    EVERYONE,
    summary="Buying chips lifts a stack above the table's maximum.",
    clause="No purchase may take a stack past the table's maximum. Winnings may.",
    why="The maximum limits what anyone at the table can be made to risk.",
    partly_needs=(needs.BUY_INS,),
    settings=("buy_ins",),
)


@RULE.at(moments.BUY_IN)
def check(table: Table, event: Event) -> Answer:
    player, most = table.players[event.player], table.settings.max_buy_in(table.hand)
    if not most:
        return CannotTell("no maximum buy-in is stated")
    over = min(event.amount, player.stack + event.amount - most)
    if over <= 0:
        return None
    stack, maximum = money_text(player.stack + event.amount), money_text(most)
    message = (
        f"{player.name} bought {money_text(event.amount)} for a stack of {stack}, "
        f"but the maximum is {maximum}."
    )
    return Breach(player.index, message, f"a stack of at most {maximum}", stack, over)


_BUYS = "bo buy_in {};" + PREFLOP + "cy fold; ana fold; bo wins"
_TABLE = HOLDEM | {"stakes": NO_LIMIT | {"max_buy_in": 550}, "records": ["buy_ins"]}

RULE.trips("The maximum is 550. bo has 500 and buys 100.", _BUYS.format(100), **_TABLE)
RULE.near_miss("bo buys 50.", _BUYS.format(50), **_TABLE)
