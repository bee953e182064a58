from audit.checks import Answer, Breach
from audit.rules.example import STAKED, TO_THE_RIVER, ULTIMATE
from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule
from audit.ultimate import moments
from audit.ultimate.layout import PLAY, SPOT_TITLES, TRIPS, Layout, Stake
from ingest.money import money_text

RULE = Rule(
    "stake-after-deal",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="An Ante, Blind or Trips bet is placed or changed once the deal has begun.",
    clause="Ante, Blind and Trips are placed before any card is dealt, and do not change "
    "afterwards.",
    why="A bet made after seeing cards is no longer a gamble at the posted odds.",
)


@RULE.at(moments.OPENING_STAKE)
def check(layout: Layout, stake: Stake) -> Answer:
    box, wager = stake.box, stake.wager
    if not layout.stakes_closed:
        return None
    whose = "the" if wager.payer_name == box.player.name else f"{box.player.name}'s"
    amount, title = money_text(stake.amount), SPOT_TITLES[wager.spot]
    message = (
        f"{wager.payer_name} put {amount} on {whose} {title} after the deal began, "
        f"when only a {SPOT_TITLES[PLAY]} may be made."
    )
    # An Ante and a Blind pushed out together are one act.
    paired = wager.spot != TRIPS and box.last_late_stake == layout.event - 1
    expected, actual = "no change after the first card", f"{title} {amount}"
    return Breach(box.player.index, message, expected, actual, stake.amount, echo=paired)


_TRIPS = "ana stakes trips=5;"
_REST = "ana fold;" + TO_THE_RIVER + "ana nets ante=-10 blind=-10 trips=-5"

RULE.trips("ana gets her cards and then bets Trips.", STAKED + _TRIPS + _REST, **ULTIMATE)
RULE.near_miss("She bets it before the deal.", _TRIPS + STAKED + _REST, **ULTIMATE)
