from audit.checks import Answer, Breach
from audit.rules.example import STAKED, TO_THE_RIVER, ULTIMATE
from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule
from audit.ultimate import moments
from audit.ultimate.layout import SPOT_TITLES, Layout, Stake
from ingest.money import money_text

RULE = Rule(
    "trips-without-consent",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="A team-mate funds a player's Trips bet without his agreement.",
    clause="A team-mate may fund a player's Trips bet, wholly or partly, only with his consent.",
    why="Nobody may bet on another's cards unless he allows it.",
)


@RULE.at(moments.STAKE)
def check(layout: Layout, stake: Stake) -> Answer:
    player, wager = stake.box.player, stake.wager
    if wager.payer == player.index or stake.consent:
        return None
    message = (
        f"{wager.payer_name} put {money_text(stake.amount)} on {player.name}'s "
        f"{SPOT_TITLES[wager.spot]}, but {player.name}'s consent is not on record."
    )
    return Breach(player.index, message, f"{player.name}'s consent", "none", stake.amount)


_REST = STAKED + "ana fold;" + TO_THE_RIVER + "ana nets ante=-10 blind=-10 trips/bo=-5"

RULE.trips(
    "bo backs ana's Trips, and no consent is recorded.",
    "ana stakes trips/bo=5;" + _REST,
    **ULTIMATE,
)
RULE.near_miss("The same stake, with her consent.", "ana accepts trips/bo=5;" + _REST, **ULTIMATE)
