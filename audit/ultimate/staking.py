"""Ante, Blind and Trips: placed before any card, from chips that the payer has."""

from audit.ultimate.layout import ANTE, BLIND, PLAY, SPOT_TITLES, TRIPS, Box, Layout
from ingest.events import NOBODY, Event
from ingest.money import money_text


def put_up(layout: Layout, event: Event) -> bool:
    """Move a stake's chips onto its spot. False if that was reported as more than he had."""
    table = layout.table
    wager = layout.wager_for(event)
    wager.stakes.append(event.amount)
    wager.staked += event.amount
    if wager.payer != event.player and not event.consent:
        _report_no_consent(layout, event, wager.payer_name)
    if wager.payer == NOBODY:
        return True
    payer = layout.boxes[wager.payer]
    had = payer.player.stack
    payer.player.stack -= event.amount
    payer.player.staked += event.amount
    if event.amount <= had or payer.overdrawn:
        return True
    payer.overdrawn = True
    amount, left = money_text(event.amount), money_text(had)
    message = f"{wager.payer_name} put {amount} on the {SPOT_TITLES[event.name]} with {left} left."
    table.report(
        "bet-over-stack", wager.payer, message, f"at most {left}", amount, event.amount - had
    )
    return False


def opening_stake(layout: Layout, event: Event) -> None:
    box = layout.boxes[event.player]
    put_up(layout, event)
    if layout.stakes_closed:
        _report_late(layout, box, event)
    elif event.name != TRIPS:
        box.staked_at = layout.here()
        if event.name == ANTE:
            box.ante += event.amount
        else:
            box.blind += event.amount


def judge_opening_stakes(layout: Layout, box: Box) -> None:
    """Waits for the hand's end: a stake that came late is not also missing or unequal."""
    ante, blind = box.placed(ANTE), box.placed(BLIND)
    if box.dealt_at is not None and not (ante and blind):
        layout.go_to(box.dealt_at)
        _report_unstaked(layout, box, ante, blind)
    elif box.staked_at is not None and box.ante and box.blind:
        layout.go_to(box.staked_at)
        unequal = box.ante != box.blind and ante != blind
        if unequal:
            _report_unequal(layout, box)
        # With a Blind inside the limits, an unequal Ante outside them is the same mistake.
        if not (unequal and _nearest_allowed(layout, box.blind) == box.blind):
            _check_limits(layout, box)


def _report_no_consent(layout: Layout, event: Event, backer: str) -> None:
    name = layout.table.players[event.player].name
    message = (
        f"{backer} put {money_text(event.amount)} on {name}'s {SPOT_TITLES[event.name]}, "
        f"but {name}'s consent is not on record."
    )
    layout.table.report(
        "trips-without-consent", event.player, message, f"{name}'s consent", "none", event.amount
    )


def _report_late(layout: Layout, box: Box, event: Event) -> None:
    table = layout.table
    if event.name == ANTE or event.name == BLIND:
        # An Ante and a Blind pushed out together are one act.
        paired = box.last_late_stake == table.event - 1
        box.last_late_stake = table.event
        if paired:
            return
    payer = layout.wager_for(event).payer_name
    whose = "the" if payer == box.player.name else f"{box.player.name}'s"
    amount, title = money_text(event.amount), SPOT_TITLES[event.name]
    message = (
        f"{payer} put {amount} on {whose} {title} after the deal began, "
        f"when only a {SPOT_TITLES[PLAY]} may be made."
    )
    expected = "no change after the first card"
    table.report(
        "stake-after-deal", event.player, message, expected, f"{title} {amount}", event.amount
    )


def _report_unstaked(layout: Layout, box: Box, ante: int, blind: int) -> None:
    if ante:
        actual = f"an Ante of {money_text(ante)} and no Blind"
    elif blind:
        actual = f"a Blind of {money_text(blind)} and no Ante"
    else:
        actual = "neither Ante nor Blind"
    message = f"{box.player.name} was dealt in with {actual}, but must stake both to get cards."
    layout.table.report(
        "dealt-without-stakes", box.player.index, message, "an Ante and a Blind", actual,
        ante + blind,
    )  # fmt: skip


def _report_unequal(layout: Layout, box: Box) -> None:
    ante, blind = money_text(box.ante), money_text(box.blind)
    message = f"{box.player.name}'s Blind of {blind} does not equal the Ante of {ante}."
    layout.table.report(
        "ante-blind-unequal", box.player.index, message, ante, blind, box.ante - box.blind
    )


def _nearest_allowed(layout: Layout, ante: int) -> int:
    stakes = layout.table.hand.stakes
    if ante < stakes.min_bet:
        return stakes.min_bet
    return stakes.max_bet if 0 < stakes.max_bet < ante else ante


def _check_limits(layout: Layout, box: Box) -> None:
    allowed = _nearest_allowed(layout, box.ante)
    if allowed == box.ante:
        return
    ante, limit = money_text(box.ante), money_text(allowed)
    if box.ante < allowed:
        breach, expected = "under the table's minimum", f"at least {limit}"
    else:
        breach, expected = "over the table's maximum", f"at most {limit}"
    message = f"{box.player.name}'s Ante of {ante} is {breach} of {limit}."
    layout.table.report("ante-wrong", box.player.index, message, expected, ante, box.ante - allowed)
