from audit.checks import Answer, Breach, CannotTell
from audit.engine import double_bet, limits, moments
from audit.engine.pot_table import PotTable, Turn
from audit.rules.example import FOURTH, HOLDEM, PREFLOP, THIRD
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from audit.rules.wording import distance, sizes, wagered
from ingest.model import FIXED_LIMIT, SPREAD_LIMIT
from ingest.money import money_text

RULE = Rule(
    "bet-wrong-size",
    POT_GAMES,
    EVERYONE,
    summary="A bet or raise is of a size that the table's limit does not allow.",
    clause="In fixed limit each bet or raise is the street's bet, and a bring-in is completed to "
    "the small bet. In spread limit it lies in the range. Otherwise it is at least the big blind "
    "and the round's largest raise, and in pot limit at most the pot. Less is legal all-in, or if "
    "it covers every opponent. A kill raises the bets by half, or doubles them.",
    why="The limit is the risk that the players agreed to when they sat down.",
    settings=("short_all_in", "bet_range"),
)


@RULE.at(moments.RAISE_SIZE)
def check(table: PotTable, turn: Turn) -> Answer:
    round_, total = table.round, turn.total
    if turn.legal_size:
        if table.hand.limit == SPREAD_LIMIT and not table.stakes.max_bet:
            return CannotTell("neither the record nor the rulebook states the largest bet")
        return None
    if double_bet.is_small_after_big(table, total) or double_bet.is_big_without_option(
        table, total
    ):
        return None  # fourth street's other size has its own rules
    spans = limits.raise_spans(table, turn.player)
    after_all_in = round_.wagers > 0 and round_.level != round_.last_full
    return Breach(
        turn.player.index,
        f"{wagered(table, turn)}, but the amount had to be {sizes(spans)}.",
        sizes(spans),
        money_text(total),
        distance(total, spans),
        setting="short_all_in" if after_all_in and table.hand.limit == FIXED_LIMIT else "",
    )


_SMALL_RAISE = PREFLOP + "cy raise 3; ana fold; bo fold; cy wins"

RULE.trips(
    "At 10/20, bo completes the bring-in to 20.",
    THIRD + "ana bring_in 3; bo raise 20; cy fold; ana fold; bo wins",
)
RULE.near_miss(
    "bo completes it to 10.", THIRD + "ana bring_in 3; bo raise 10; cy fold; ana fold; bo wins"
)
RULE.trips("With a big blind of 2, cy raises to 3.", _SMALL_RAISE, **HOLDEM)
RULE.near_miss(
    "It is all that cy has.", _SMALL_RAISE, stacks={"ana": 9, "bo": 9, "cy": 3}, **HOLDEM
)
RULE.trips(
    "In a half-kill pot at 10/20, bo bets 10 on fourth street.",
    FOURTH + "bo bet 10; cy fold; ana fold; bo wins",
    kill="half",
)
RULE.near_miss("bo bets 15.", FOURTH + "bo bet 15; cy fold; ana fold; bo wins", kill="half")
