from audit.checks import Answer, Breach
from audit.result import NO_EVENT
from audit.rules.example import STAKED, TO_THE_RIVER, ULTIMATE
from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule
from audit.ultimate import moments
from audit.ultimate.layout import ANTE, RIVER, SHOWDOWN, Box, Layout, Place

RULE = Rule(
    "river-decision-missing",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="A player reaches the showdown having neither made a Play bet nor folded.",
    clause="After the river, a player who has made no Play bet must make one or fold.",
    why="He sees the house's cards without paying to.",
)


@RULE.at(moments.CHECK)
def check_the_check(layout: Layout, box: Box) -> Answer:
    if layout.stage < RIVER or not box.undecided() or box.checked_on >= RIVER:
        return None
    what = "checked after the river, where the choice is to bet or fold"
    return _breach(box, what, "check", layout.here())


@RULE.at(moments.DECISIONS_IN)
def check_at_the_end(layout: Layout, box: Box) -> Answer:
    """One who never got cards, or has no Ante to match, is reported already."""
    if box.dealt_at is None or not box.placed(ANTE) or box.checked_on >= RIVER:
        return None
    if box.played_on == SHOWDOWN:
        what = "made the Play bet only after the showdown had begun"
        actual = "a Play bet at the showdown"
    elif box.undecided() and box.player.mucked_at == NO_EVENT and _river_came(layout):
        what, actual = "neither made a Play bet nor folded after the river", "no decision"
    else:
        return None
    return _breach(box, what, actual, layout.showdown_at or layout.here())


def _river_came(layout: Layout) -> bool:
    return layout.stage == RIVER or layout.board_stage == RIVER


def _breach(box: Box, what: str, actual: str, place: Place) -> Breach:
    return Breach(
        box.player.index, f"{box.player.name} {what}.", "a Play bet or a fold", actual, box.ante,
        event=place.event, street=place.street,
    )  # fmt: skip


_PAID = TO_THE_RIVER + "ana check; showdown; ana nets ante=10 blind=0"

RULE.trips("ana has made no Play bet, and checks on the river.", STAKED + _PAID, **ULTIMATE)
RULE.near_miss(
    "She made it before the flop.", STAKED + "ana stakes play=40;" + _PAID + " play=40", **ULTIMATE
)
