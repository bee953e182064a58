from audit.checks import CURRENT, Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.state import Table
from audit.rules import needs
from audit.rules.example import HOLDEM, NO_LIMIT, PREFLOP
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from audit.spanning.departures import departed
from audit.spanning.link import CANCELLED, Link
from audit.spanning.moments import HAND_BEGINS, Earlier
from audit.spanning.summary import is_numbered
from ingest.events import Event
from ingest.money import money_text

RULE = Rule(
    "buy-in-over-maximum",
    EVERY_GAME,
    EVERYONE,
    summary="Buying chips lifts a stack above the table's maximum.",
    clause="No purchase may take a stack past the table's maximum. Winnings may, and so may what a "
    "player took from the table within the ratholing period.",
    why="The maximum limits what anyone at the table can be made to risk.",
    partly_needs=(needs.BUY_INS,),
    settings=("buy_ins", "ratholing_minutes"),
)


@RULE.at(moments.BUY_IN)
def check(table: Table, event: Event) -> Answer:
    player, most = table.players[event.player], table.settings.max_buy_in(table.hand)
    if not most:
        return CannotTell("no maximum buy-in is stated")
    if not event.amount or player.stack + event.amount <= most:
        return None
    if table.settings.ratholing_minutes and not player.stack:
        if event.amount <= -player.bought:
            return None  # he left with as much in this very hand
        if not is_numbered(table.hand):
            return CannotTell("a player who buys over the maximum may have left with as much")
        if not table.hand.seats[player.index].stack:
            return None  # the earlier hands decide
    return _breach(player.index, player.name, [event.amount, 0, CURRENT], player.stack, most)


@RULE.at(HAND_BEGINS)
def check_return(link: Link, earlier: Earlier) -> Answer:
    if not (link.ratholing_period and link.maximum) or link.has(CANCELLED):
        return None
    found: list[Breach | CannotTell] = []
    for name, buy in link.buys.items():
        index = link.names.index(name)
        if buy[0] > link.maximum and not link.opening[index]:
            gone = departed(link, earlier, name)
            if isinstance(gone, CannotTell):
                found.append(gone)
            elif gone is None or buy[0] > gone.took:
                found.append(_breach(index, name, buy, 0, link.maximum))
    return found


def _breach(index: int, name: str, buy: list[int], had: int, most: int) -> Breach:
    bought, line, event = buy
    stack, maximum = money_text(had + bought), money_text(most)
    message = (
        f"{name} bought {money_text(bought)} for a stack of {stack}, but the maximum is {maximum}."
    )
    due, over = f"a stack of at most {maximum}", min(bought, had + bought - most)
    return Breach(index, message, due, stack, over, event=event, line=line)


_BUYS = "bo buy_in {};" + PREFLOP + "cy fold; ana fold; bo wins"
_TABLE = HOLDEM | {"stakes": NO_LIMIT | {"max_buy_in": 550}, "records": ["buy_ins"]}

RULE.trips("The maximum is 550. bo has 500 and buys 100.", _BUYS.format(100), **_TABLE)
RULE.near_miss("bo buys 50.", _BUYS.format(50), **_TABLE)
