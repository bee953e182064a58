from audit import remedies
from audit.checks import Answer, Breach
from audit.engine import moments
from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.engine.subjects import Payout
from audit.rules import needs
from audit.rules.example import HOLDEM, PREFLOP
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from ingest.events import RETURN
from ingest.money import money_text

RULE = Rule(
    "uncalled-bet-wrong",
    POT_GAMES,
    EVERYONE,
    summary="The bet handed back is not the part that nobody matched.",
    clause="The part of a bet that nobody matched goes back to its owner, on its own or as part "
    "of his award. Nothing else is handed back.",
    why="Unmatched chips were never in the pot, and matched chips must stay there.",
    needs=(needs.PAYOUT,),
    remedy=remedies.RECOMPUTED,
    corrects=remedies.RETURN,
)


@RULE.at(moments.RETURNS)
def check(table: PotTable, payout: Payout) -> Answer:
    found: list[Breach] = []
    for player in table.players:
        if player.returned and not _was_unmatched(table, player):
            found.append(_breach(table, player))
    return found


def _was_unmatched(table: PotTable, player: Player) -> bool:
    if player.uncalled <= player.returned <= player.uncalled + player.maybe_uncalled:
        return True
    # After a wrong ante or call, the excess over the whole hand differs from the round's.
    rivals = [other.staked for other in table.players if other is not player]
    return table.slack > 0 and player.staked == max(rivals, default=0)


def _breach(table: PotTable, player: Player) -> Breach:
    due, got = money_text(player.uncalled), money_text(player.returned)
    message = f"{player.name} was given back {got}, but the uncalled part of the bet was {due}."
    events = enumerate(table.hand.events)
    last = max([at for at, e in events if e.kind == RETURN and e.player == player.index])
    short = player.uncalled - player.returned
    return Breach(player.index, message, due, got, short, event=last)


_RAISE = PREFLOP + "cy raise 10; ana fold; bo fold; cy return {}; cy wins"

RULE.trips(
    "cy raises the big blind of 2 to 10, all fold, and cy gets 10 back.",
    _RAISE.format(10),
    **HOLDEM,
)
RULE.near_miss("cy gets 8 back.", _RAISE.format(8), **HOLDEM)
