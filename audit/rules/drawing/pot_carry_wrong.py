from audit.checks import Answer, Breach
from audit.engine import moments
from audit.engine.pot_table import PotTable
from audit.engine.subjects import Payout
from audit.rules.awards import first_event
from audit.rules.example import PREDRAW
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from ingest.events import AWARD, CARRY, NOBODY
from ingest.money import money_text

RULE = Rule(
    "pot-carry-wrong",
    POT_GAMES,
    EVERYONE,
    summary="A pot is awarded that should stay for the next hand, or stays when it was won.",
    clause="In blind draw, a pot stays for the next hand if everyone checks the last round. With "
    "a player all-in, or a fold among the checks, a showdown is legal too. Any other pot is "
    "awarded.",
    why="The money goes to the players of the wrong hand.",
)


@RULE.at(moments.CARRY)
def check(table: PotTable, payout: Payout) -> Answer:
    if payout.carried and not _may_stay(table):
        message = (
            f"{money_text(payout.carried)} was left for the next hand, but the pot had been won."
        )
        expected, actual, amount, cited = "awarded", "carried", payout.carried, CARRY
    elif _must_stay(table) and any([player.won > 0 for player in table.players]):
        pot = money_text(table.in_pot)
        message = f"Everyone checked, so the pot of {pot} had to stay, but it was awarded."
        expected, actual, amount, cited = "carried", "awarded", table.in_pot - payout.carried, AWARD
    else:
        return None
    owed = tuple([(player.name, -player.won) for player in table.players if player.won > 0])
    event = first_event(table, (cited,))
    return Breach(NOBODY, message, expected, actual, amount, event=event, owed=owed)


def _last_round_unbet(table: PotTable) -> bool:
    last = table.street_index == len(table.game.streets) - 1
    return table.game.blind_round and last and not (table.round.wagers or table.round.level)


def _may_stay(table: PotTable) -> bool:
    live = [player for player in table.players if not player.folded]
    contested = len(live) > 1 and any([not player.all_in for player in live])
    if table.street_index < len(table.game.streets) - 1:  # a missing round has been reported
        return table.game.blind_round and contested
    return _last_round_unbet(table) and (table.round.checks > 0 or contested)


def _must_stay(table: PotTable) -> bool:
    if not _last_round_unbet(table) or table.round.folds:
        return False
    live = [player for player in table.players if not player.folded]
    return table.round.checks >= len(live) > 1 and not any([player.all_in for player in live])


_PAT = PREDRAW + "draw; ana discard; bo discard; postdraw;"

RULE.trips(
    "Both check after the draw, and the best hand is paid.",
    _PAT + "ana check; bo check; showdown; ana wins",
    game="blind-draw",
)
RULE.near_miss(
    "A bet is called, and the best hand is paid.",
    _PAT + "ana bet 1; bo call 1; showdown; ana wins",
    game="blind-draw",
)
