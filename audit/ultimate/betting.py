"""Stakes, the one Play bet, the checks and folds round it, and settlements as recorded."""

from audit.engine.state import Option
from audit.ultimate import moments
from audit.ultimate.layout import ANTE, RIVER, SHOWDOWN, TRIPS, Box, Layout, Stake
from ingest.events import NOBODY, Event


def is_due(layout: Layout, box: Box) -> bool:
    return box.in_hand() and box.undecided() and box.checked_on < layout.stage


def options_for(layout: Layout, box: Box) -> list[Option]:
    options = [Option("fold", 0, 0)]
    if layout.stage < RIVER:
        options.append(Option("check", 0, 0))
    for multiple in layout.play_multiples():
        bet = multiple * (box.ante or box.blind)
        if 0 < bet <= box.player.stack:
            options.append(Option("play", bet, bet))
    return options


def opening_stake(layout: Layout, event: Event) -> None:
    stake = Stake(layout, event)
    box = stake.box
    _put_up(layout, stake)
    layout.ask(moments.OPENING_STAKE, stake)
    if event.name == TRIPS:
        return
    if layout.stakes_closed:
        box.last_late_stake = layout.event
    else:
        box.staked_at = layout.here()
        if event.name == ANTE:
            box.ante += event.amount
        else:
            box.blind += event.amount


def play(layout: Layout, event: Event) -> None:
    stake = Stake(layout, event)
    affordable = _put_up(layout, stake)
    at_fault = layout.ask(moments.DECISION, event) or layout.ask(moments.PLAY_BET, stake)
    if not at_fault and affordable and layout.stage < SHOWDOWN:
        layout.ask(moments.PLAY_SIZE, stake)
    elif layout.stage < SHOWDOWN:
        layout.ask_in_doubt(moments.PLAY_SIZE, stake)
    if stake.box.undecided():
        stake.box.played_on = layout.stage
        stake.box.play_bet = event.amount


def check(layout: Layout, event: Event) -> None:
    if not layout.ask(moments.DECISION, event):
        box = layout.boxes[event.player]
        layout.ask(moments.CHECK, box)
        box.checked_on = layout.stage


def fold(layout: Layout, event: Event) -> None:
    if not layout.ask(moments.DECISION, event):
        box = layout.boxes[event.player]
        box.folded_on = layout.stage
        box.player.folded = True


def settle(layout: Layout, event: Event) -> None:
    wager = layout.wager_for(event)
    wager.net += event.amount
    if wager.payer != NOBODY:
        payer = layout.players[wager.payer]
        back = event.amount + (wager.staked if wager.settled_at is None else 0)
        payer.stack += back
        payer.won += back
    wager.settled_at = layout.here()


def _put_up(layout: Layout, stake: Stake) -> bool:
    """Move a stake's chips onto its spot. False if that was reported as more than he had."""
    layout.ask(moments.STAKE, stake)
    wager = stake.wager
    wager.stakes.append(stake.amount)
    wager.staked += stake.amount
    if wager.payer == NOBODY:
        return True
    payer = layout.boxes[wager.payer]
    overdraws = not payer.overdrawn and len(layout.ask(moments.STAKE_FROM_STACK, stake)) > 0
    payer.overdrawn = payer.overdrawn or overdraws
    payer.player.stack -= stake.amount
    payer.player.staked += stake.amount
    return not overdraws
