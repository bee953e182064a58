from audit.checks import Answer, Breach
from audit.rules.example import HOLE, ULTIMATE
from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule
from audit.ultimate import moments
from audit.ultimate.layout import Box, Layout
from ingest.money import money_text

RULE = Rule(
    "ante-blind-unequal",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="A player's Ante and Blind differ.",
    clause="A player stakes an Ante and a Blind of the same amount.",
    why="The game's odds rest on the two being equal.",
)


@RULE.at(moments.STAKES_IN)
def check(layout: Layout, box: Box) -> Answer:
    place = box.staked_at
    if place is None or not box.is_unequal():
        return None
    ante, blind = money_text(box.ante), money_text(box.blind)
    message = f"{box.player.name}'s Blind of {blind} does not equal the Ante of {ante}."
    return Breach(
        box.player.index, message, ante, blind, box.ante - box.blind,
        event=place.event, street=place.street,
    )  # fmt: skip


RULE.trips(
    "ana stakes an Ante of 10 and a Blind of 5.",
    "ana stakes ante=10 blind=5;" + HOLE + "ana fold; ana nets ante=-10 blind=-5",
    **ULTIMATE,
)
RULE.near_miss(
    "She makes the Blind up to 10 before the deal.",
    "ana stakes ante=10 blind=5 blind=5;" + HOLE + "ana fold; ana nets ante=-10 blind=-10",
    **ULTIMATE,
)
