from audit import remedies
from audit.checks import Answer, Breach
from audit.engine import limits, moments
from audit.engine.pot_table import PotTable, Turn
from audit.rules import needs
from audit.rules.example import THIRD
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from audit.rules.wording import seconds
from ingest.events import NO_TIME, TIMEOUT

RULE = Rule(
    "timeout-mishandled",
    POT_GAMES,
    EVERYONE,
    summary="A player is timed out early, or with the wrong result for the protections he has.",
    clause="A player is timed out only once his time has passed. With a protection left he is "
    "then all-in for what he has put in. With none he checks if that is free, and otherwise "
    "folds.",
    why="A protection keeps a disconnected player in the pot. Denying one, or granting one that "
    "he lacks, moves money.",
    needs=(needs.TIME_LIMIT,),
    settings=("time_limit",),
    remedy=remedies.REFUND,
    remedy_when="where he had a protection",
)


_WORDS = {"all_in": "treated as all-in", "check": "checked", "fold": "folded"}


@RULE.at(moments.ACTION)
def check(table: PotTable, turn: Turn) -> Answer:
    if turn.event.kind != TIMEOUT:
        return None
    player, event, limit = turn.player, turn.event, table.settings.time_limit
    protected = table.hand.seats[player.index].protections > player.protections_used
    if event.at != NO_TIME and turn.since != NO_TIME and event.at - turn.since < limit:
        taken = seconds(event.at - turn.since)
        message = f"{player.name} was timed out after {taken}, but had {seconds(limit)}."
        return Breach(
            player.index, message, seconds(limit), taken, player.staked, stands=not protected
        )
    if table.round.bring_in_open:  # no rulebook settles a time-out on the bring-in
        return None
    if protected:
        due, why = "all_in", "with a protection left"
    elif limits.is_call(table, player, player.bet):
        due, why = "check", "with no protection left and nothing to call"
    else:
        due, why = "fold", "with no protection left and a bet to call"
    if event.name == due:
        return None
    message = (
        f"{player.name} timed out {why} and was {_WORDS[event.name]}, "
        f"but should have been {_WORDS[due]}."
    )
    return Breach(player.index, message, due, event.name, player.staked, stands=not protected)


_FOLDED = THIRD + "ana bring_in 3 @5; bo timeout fold @15; cy fold @16; ana wins"

RULE.trips("bo has a protection left, times out, and is folded.", _FOLDED, protections=["bo"])
RULE.near_miss("bo has none left, faces a bet, times out and is folded.", _FOLDED)
