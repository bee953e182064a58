from audit.checks import Answer, Breach
from audit.rules.example import HOLE, STAKED, ULTIMATE
from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule
from audit.ultimate import moments
from audit.ultimate.layout import ANTE, BLIND, Box, Layout
from ingest.money import money_text

RULE = Rule(
    "dealt-without-stakes",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="Cards go to a player who has not staked both Ante and Blind.",
    clause="Only players who have staked both Ante and Blind are dealt in.",
    why="He plays without the bets that pay for the game.",
)


@RULE.at(moments.STAKES_IN)
def check(layout: Layout, box: Box) -> Answer:
    ante, blind, place = box.placed(ANTE), box.placed(BLIND), box.dealt_at
    if place is None or (ante and blind):
        return None
    if ante:
        actual = f"an Ante of {money_text(ante)} and no Blind"
    elif blind:
        actual = f"a Blind of {money_text(blind)} and no Ante"
    else:
        actual = "neither Ante nor Blind"
    message = f"{box.player.name} was dealt in with {actual}, but must stake both to get cards."
    return Breach(
        box.player.index, message, "an Ante and a Blind", actual, ante + blind,
        event=place.event, street=place.street,
    )  # fmt: skip


RULE.trips(
    "ana stakes only an Ante and is dealt in.",
    "ana stakes ante=10;" + HOLE + "ana fold; ana nets ante=-10",
    **ULTIMATE,
)
RULE.near_miss(
    "bo stakes nothing and is passed over.",
    STAKED + "ana fold; ana nets ante=-10 blind=-10",
    stacks={"ana": 500, "bo": 500},
    **ULTIMATE,
)
