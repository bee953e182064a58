from audit.checks import Answer, Breach, CannotTell
from audit.rules.example import STAKED, TO_THE_RIVER, ULTIMATE
from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule
from audit.ultimate import moments
from audit.ultimate.layout import (
    ANTE,
    BLIND,
    FLOP,
    STAGE_WORDS,
    Layout,
    Stake,
)
from ingest.money import money_text

RULE = Rule(
    "play-bet-wrong-size",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="The Play bet is the wrong multiple of the Ante for its street.",
    clause="The Play bet is 3 or 4 antes before the flop, the rulebook's multiple on the flop, "
    "and 1 after the river.",
    why="The more cards a player has seen, the less he may bet.",
    settings=("ultimate.flop_bets",),
)


@RULE.at(moments.PLAY_SIZE)
def check(layout: Layout, stake: Stake) -> Answer:
    box, bet, multiples = stake.box, stake.amount, layout.play_multiples()
    # Where Ante and Blind differ or changed, that is the fault, and any of them may be the unit.
    units = [unit for unit in (box.ante, box.placed(ANTE), box.blind, box.placed(BLIND)) if unit]
    if not units:
        return CannotTell("there is no Ante to measure it by")
    for unit in units:
        if bet % unit == 0 and bet // unit in multiples:
            return None
    sizes = [multiple * units[0] for multiple in multiples]
    allowed = " or ".join([money_text(size) for size in sizes])
    message = (
        f"{box.player.name} made a Play bet of {money_text(bet)} {STAGE_WORDS[layout.stage]}, "
        f"but with an Ante of {money_text(units[0])} it must be {allowed}."
    )
    error = min([abs(bet - size) for size in sizes])
    setting = "ultimate.flop_bets" if layout.stage == FLOP else ""
    return Breach(box.player.index, message, allowed, money_text(bet), error, setting=setting)


_BET = "ana stakes play=40;"
_PAID = "showdown; ana nets ante=10 blind=0 play=40"

RULE.trips(
    "With an Ante of 10, ana bets 40 on the river.",
    STAKED + TO_THE_RIVER + _BET + _PAID,
    **ULTIMATE,
)
RULE.near_miss("She bets 40 before the flop.", STAKED + _BET + TO_THE_RIVER + _PAID, **ULTIMATE)
