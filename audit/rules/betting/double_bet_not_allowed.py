from audit.checks import Answer, Breach, CannotTell
from audit.engine import double_bet, moments
from audit.engine.openers import HIDDEN_UP_CARDS
from audit.engine.pot_table import PotTable, Turn
from audit.rules.example import FOURTH, OPEN_PAIR
from audit.rules.rule import EVERYONE, STUD_GAMES, Rule
from audit.rules.wording import wagered
from ingest.cards import UNKNOWN
from ingest.money import money_text

RULE = Rule(
    "double-bet-not-allowed",
    STUD_GAMES,
    EVERYONE,
    summary="The big bet is used on fourth street without an open pair, or in a game that has no "
    "such option.",
    clause="Fourth street uses the small bet, unless the game allows the big one and a live "
    "player shows a pair. Where the rulebook keeps the opening big bet for the player with the "
    "pair, another's is a warning.",
    why="It doubles the price of a cheap street.",
    settings=("double_bet", "double_bet_opener_needs_pair"),
)


@RULE.at(moments.RAISE_SIZE)
def check(table: PotTable, turn: Turn) -> Answer:
    if turn.legal_size:
        return _on_open_pair(table, turn) if double_bet.takes_option(table, turn.total) else None
    if not double_bet.is_big_without_option(table, turn.total):
        return None
    why = "no pair was showing" if table.settings.double_bet else "this game has no double bet"
    message = f"{wagered(table, turn)} on {table.street} street, but {why}."
    due, total = table.round.counted + table.round.size, turn.total
    return Breach(turn.player.index, message, money_text(due), money_text(total), total - due)


def _on_open_pair(table: PotTable, turn: Turn) -> Answer:
    player, small, big = turn.player, table.round.size, money_text(turn.total)
    if double_bet.has_option(table, player):
        hidden = any([UNKNOWN in other.up and not other.folded for other in table.players])
        return CannotTell(HIDDEN_UP_CARDS) if hidden else None
    message = f"{player.name} opened {table.street} street for {big} on another player's pair."
    return Breach(player.index, message, money_text(small), big, turn.total - small, warning=True)


_BIG_BET = "bo bet 20; cy fold; ana fold; bo wins"

RULE.trips("At 10/20, bo bets 20 on fourth street and no board is paired.", FOURTH + _BIG_BET)
RULE.near_miss("bo shows a pair of eights and bets 20.", OPEN_PAIR + _BIG_BET)
