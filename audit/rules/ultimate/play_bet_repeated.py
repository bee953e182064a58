from audit.checks import Answer, Breach
from audit.rules.example import STAKED, TO_THE_RIVER, ULTIMATE
from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule
from audit.ultimate import moments
from audit.ultimate.layout import NEVER, STAGE_WORDS, Layout, Stake
from ingest.money import money_text

RULE = Rule(
    "play-bet-repeated",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="A player makes a second Play bet.",
    clause="A player makes at most one Play bet in a hand.",
    why="He adds to his bet after seeing that the board helped him.",
)


@RULE.at(moments.PLAY_BET)
def check(layout: Layout, stake: Stake) -> Answer:
    box, bet = stake.box, money_text(stake.amount)
    if box.played_on == NEVER:
        return None
    message = (
        f"{box.player.name} made another Play bet, of {bet}, having already bet "
        f"{money_text(box.play_bet)} {STAGE_WORDS[box.played_on]}."
    )
    return Breach(box.player.index, message, "one Play bet", f"another of {bet}", stake.amount)


_PLAY = (
    STAKED + "{};" + TO_THE_RIVER + "ana stakes play=10; showdown; ana nets ante=10 blind=0 play={}"
)

RULE.trips(
    "ana bets before the flop and again on the river.",
    _PLAY.format("ana stakes play=40", 50),
    **ULTIMATE,
)
RULE.near_miss("She checks, and bets on the river.", _PLAY.format("ana check", 10), **ULTIMATE)
