"""The one Play bet, and the checks and folds round it. Their order is not audited."""

from typing import Final

from audit.engine.state import Option
from audit.result import NO_EVENT
from audit.ultimate.layout import (
    ANTE,
    BLIND,
    FLOP,
    NEVER,
    PREFLOP,
    RIVER,
    SHOWDOWN,
    Box,
    Layout,
)
from audit.ultimate.staking import put_up
from ingest.events import Event
from ingest.money import money_text

_WHEN: Final = ("before the flop", "on the flop", "after the river", "at the showdown")
_RIVER_CHOICE: Final = "a Play bet or a fold"


def play_multiples(layout: Layout) -> tuple[int, ...]:
    """The Play bets allowed now, in antes."""
    if layout.stage == PREFLOP:
        return (3, 4)
    return layout.terms.flop_bets if layout.stage == FLOP else (1,)


def is_due(layout: Layout, box: Box) -> bool:
    return box.in_hand() and box.undecided() and box.checked_on < layout.stage


def options_for(layout: Layout, box: Box) -> list[Option]:
    options = [Option("fold", 0, 0)]
    if layout.stage < RIVER:
        options.append(Option("check", 0, 0))
    for multiple in play_multiples(layout):
        bet = multiple * (box.ante or box.blind)
        if 0 < bet <= box.player.stack:
            options.append(Option("play", bet, bet))
    return options


def play(layout: Layout, event: Event) -> None:
    box = layout.boxes[event.player]
    affordable = put_up(layout, event)
    if not _may_act(layout, box):
        _report_out_of_hand(layout, box, f"made a Play bet of {money_text(event.amount)}", event)
    elif box.played_on != NEVER:
        _report_repeated(layout, box, event.amount)
    elif affordable and layout.stage < SHOWDOWN:
        _check_size(layout, box, event.amount)
    if box.undecided():
        box.played_on = layout.stage
        box.play_bet = event.amount


def check(layout: Layout, event: Event) -> None:
    box = layout.boxes[event.player]
    if not _may_act(layout, box):
        _report_out_of_hand(layout, box, "checked", event)
        return
    if layout.stage >= RIVER and box.undecided() and box.checked_on < RIVER:
        message = f"{box.player.name} checked after the river, where the choice is to bet or fold."
        _report_no_decision(layout, box, message, "check")
    box.checked_on = layout.stage


def fold(layout: Layout, event: Event) -> None:
    box = layout.boxes[event.player]
    if _may_act(layout, box):
        box.folded_on = layout.stage
        box.player.folded = True
    else:
        _report_out_of_hand(layout, box, "folded", event)


def judge_river_decision(layout: Layout, box: Box) -> None:
    """At the hand's end. One who never got cards, or has no Ante to match, is reported already."""
    if box.dealt_at is None or not box.placed(ANTE) or box.checked_on >= RIVER:
        return
    name = box.player.name
    if box.played_on == SHOWDOWN:
        message = f"{name} made the Play bet only after the showdown had begun."
        actual = "a Play bet at the showdown"
    elif box.undecided() and box.player.mucked_at == NO_EVENT and _river_came(layout):
        message = f"{name} neither made a Play bet nor folded after the river."
        actual = "no decision"
    else:
        return
    if layout.showdown_at is not None:
        layout.go_to(layout.showdown_at)
    _report_no_decision(layout, box, message, actual)


def _river_came(layout: Layout) -> bool:
    return layout.stage == RIVER or layout.board_stage == RIVER


def _may_act(layout: Layout, box: Box) -> bool:
    return box.folded_on == NEVER and (box.in_hand() or not layout.stakes_closed)


def _check_size(layout: Layout, box: Box, bet: int) -> None:
    multiples = play_multiples(layout)
    # Where Ante and Blind differ or changed, that is the fault, and any of them may be the unit.
    units = [unit for unit in (box.ante, box.placed(ANTE), box.blind, box.placed(BLIND)) if unit]
    if not units:
        layout.table.cannot_check("play-bet-wrong-size", "there is no Ante to measure it by")
        return
    for unit in units:
        if bet % unit == 0 and bet // unit in multiples:
            return
    sizes = [multiple * units[0] for multiple in multiples]
    allowed = " or ".join([money_text(size) for size in sizes])
    message = (
        f"{box.player.name} made a Play bet of {money_text(bet)} {_WHEN[layout.stage]}, "
        f"but with an Ante of {money_text(units[0])} it must be {allowed}."
    )
    layout.table.report(
        "play-bet-wrong-size", box.player.index, message, allowed, money_text(bet),
        min([abs(bet - size) for size in sizes]),
        setting="ultimate.flop_bets" if layout.stage == FLOP else "",
    )  # fmt: skip


def _report_repeated(layout: Layout, box: Box, bet: int) -> None:
    message = (
        f"{box.player.name} made another Play bet, of {money_text(bet)}, having already bet "
        f"{money_text(box.play_bet)} {_WHEN[box.played_on]}."
    )
    actual = f"another of {money_text(bet)}"
    layout.table.report("play-bet-repeated", box.player.index, message, "one Play bet", actual, bet)


def _report_out_of_hand(layout: Layout, box: Box, deed: str, event: Event) -> None:
    why = "without being in the hand" if box.folded_on == NEVER else "after folding"
    message = f"{box.player.name} {deed} {why}."
    layout.table.report("out-of-turn", event.player, message, "no action", deed, event.amount)


def _report_no_decision(layout: Layout, box: Box, message: str, actual: str) -> None:
    layout.table.report(
        "river-decision-missing", box.player.index, message, _RIVER_CHOICE, actual, box.ante
    )
