"""Compares what the house paid and took with what each bet should have made."""

from typing import Final

from audit.ultimate.layout import ANTE, BLIND, SPOT_TITLES, TRIPS, Box, Layout, Place, Wager
from audit.ultimate.payouts import FOLDED, LOST, TIED, WON, Result, fair_amounts, odds_for
from audit.ultimate.showdown import Showdown
from ingest.events import NOBODY, Event
from ingest.money import money_text

RULE: Final = "settlement-wrong"


class Slip:
    """A wager that was settled wrongly or not at all."""

    def __init__(self, wager: Wager, fair: list[int]) -> None:
        self.wager = wager
        self.due = fair[0]  # where several amounts are fair, the nearest, so as to claim the least
        for amount in fair:
            if abs(amount - wager.net) < abs(self.due - wager.net):
                self.due = amount


def settle(layout: Layout, event: Event) -> None:
    wager = layout.wager_for(event)
    wager.net += event.amount
    if wager.payer != NOBODY:
        payer = layout.table.players[wager.payer]
        back = event.amount + (wager.staked if wager.settled_at is None else 0)
        payer.stack += back
        payer.won += back
    wager.settled_at = layout.here()


def judge_settlements(layout: Layout, showdown: Showdown, box: Box, end: Place) -> None:
    results = showdown.results(box)
    cap = layout.terms.payout_cap
    capped: list[Wager] = []
    slips: list[Slip] = []
    fair = [_fair(layout, wager, results) for wager in box.wagers]
    over_cap = cap > 0 and sum([max(0, max(amounts)) for amounts in fair]) > cap
    for wager, amounts in zip(box.wagers, fair, strict=True):
        if len(amounts) > 1 and not (showdown.score(box.player) and showdown.house_score):
            layout.table.cannot_check(
                RULE, "some of the cards are hidden, or a misdeal leaves doubt"
            )
        if wager.settled_at is None:
            # Chips that never came into play need no settlement.
            if box.in_hand() and wager.staked:
                slips.append(Slip(wager, amounts))
        elif over_cap and max(amounts) > 0 and 0 <= wager.net <= max(amounts):
            capped.append(wager)
        elif wager.net not in amounts:
            slips.append(Slip(wager, amounts))
    for group in _by_fault(layout, slips, box, results[0].line):
        layout.go_to(_first_place(group, end))
        _report(layout, showdown, box, group)
    if capped and not slips:
        _judge_cap(layout, box, capped, sum([max(0, min(amounts)) for amounts in fair]))


def _fair(layout: Layout, wager: Wager, results: list[Result]) -> list[int]:
    fair: list[int] = []
    for result in results:
        for amount in fair_amounts(wager, odds_for(layout.terms, wager.spot, result), layout.chip):
            if amount not in fair:
                fair.append(amount)
    return fair


def _judge_cap(layout: Layout, box: Box, capped: list[Wager], least_due: int) -> None:
    """The cap limits the total. Which of the winning bets is cut is the house's choice."""
    cap = layout.terms.payout_cap
    paid = sum([wager.net for wager in capped])
    due = cap if paid > cap else min(cap, least_due)
    if due <= paid <= cap:
        return
    name = box.player.name
    message = (
        f"The bets on {name}'s hand were paid {money_text(paid)} in all, but should have won "
        f"{money_text(due)} under the cap of {money_text(cap)} a hand."
    )
    layout.go_to(capped[-1].settled_at or layout.here())
    layout.table.report(
        RULE, box.player.index, message, money_text(due), money_text(paid), due - paid,
        setting="ultimate.payout_cap", owed=((name, due - paid),),
    )  # fmt: skip


def _by_fault(layout: Layout, slips: list[Slip], box: Box, line: str) -> list[list[Slip]]:
    """One group for each spot, unless a single mistake explains several spots."""
    if len(slips) < 2:
        return [slips] if slips else []
    if all([wager.settled_at is None for wager in box.wagers]):
        return [slips]
    misread = _hand_was_misread(layout, box, line)
    groups: dict[str, list[Slip]] = {}
    for slip in slips:
        spot = slip.wager.spot
        groups.setdefault(ANTE if misread and spot != TRIPS else spot, []).append(slip)
    return list(groups.values())


def _hand_was_misread(layout: Layout, box: Box, line: str) -> bool:
    """Ante, Blind and Play were all settled as some other outcome would have them."""
    wagers = [wager for wager in box.wagers if wager.spot != TRIPS]
    for fate in (WON, TIED, LOST, FOLDED):
        for qualifies in (True, False):
            results = [Result(fate, qualifies, line)]
            if all([wager.net in _fair(layout, wager, results) for wager in wagers]):
                return True
    return False


def _first_place(slips: list[Slip], end: Place) -> Place:
    first = end
    for slip in slips:
        place = slip.wager.settled_at
        if place is not None and place.event <= first.event:
            first = place
    return first


def _report(layout: Layout, showdown: Showdown, box: Box, slips: list[Slip]) -> None:
    owed: dict[str, int] = {}
    clauses, expected, actual = [], [], []
    for slip in slips:
        wager = slip.wager
        owed[wager.payer_name] = owed.get(wager.payer_name, 0) + slip.due - wager.net
        title = SPOT_TITLES[wager.spot]
        if wager.payer != box.player.index:
            title += f" ({wager.payer_name}'s chips)"
        clauses.append(_clause(slip, title))
        expected.append(f"{title} {_signed(slip.due)}")
        actual.append(f"{title} {'unsettled' if wager.settled_at is None else _signed(wager.net)}")
    message = f"{box.player.name}'s " + ", and the ".join(clauses)
    if any([slip.wager.staked for slip in slips]):
        trips_only = all([slip.wager.spot == TRIPS for slip in slips])
        message += ": " + (showdown.for_trips(box) if trips_only else showdown.against_house(box))
    short = sum([amount for amount in owed.values() if amount > 0])
    over = -sum([amount for amount in owed.values() if amount < 0])
    layout.table.report(
        RULE, box.player.index, message + ".", ", ".join(expected), ", ".join(actual),
        max(short, over), setting=_setting_behind(layout, showdown, box, slips),
        owed=tuple([(name, amount) for name, amount in owed.items() if amount]),
    )  # fmt: skip


def _clause(slip: Slip, title: str) -> str:
    wager = slip.wager
    if not wager.staked:
        return f"{title} was settled for {_signed(wager.net)}, but no such stake was placed"
    was = "never settled" if wager.settled_at is None else _treatment(wager.net, wager.staked)
    due = _treatment(slip.due, wager.staked)
    return f"{title} of {money_text(wager.staked)} was {was}, but should have been {due}"


def _treatment(net: int, staked: int) -> str:
    if net > 0:
        return f"paid {money_text(net)}"
    if net == 0:
        return "pushed"
    return "taken" if net == -staked else f"charged {money_text(-net)}"


def _signed(net: int) -> str:
    return "+" + money_text(net) if net > 0 else money_text(net)


def _setting_behind(layout: Layout, showdown: Showdown, box: Box, slips: list[Slip]) -> str:
    """The setting under whose other values this settlement could have been right."""
    wager = slips[0].wager
    if len(slips) > 1 or wager.settled_at is None or not wager.staked or not box.in_hand():
        return ""
    if wager.spot == TRIPS:
        forfeit = "ultimate.fold_forfeits_trips"
        if box.player.folded and forfeit in layout.table.settings.assumed:
            return forfeit
        return "ultimate.trips_pays"
    for result in showdown.results(box):
        if wager.spot == BLIND and result.fate == WON and wager.net >= 0:
            return "ultimate.blind_pays"
        otherwise = [Result(result.fate, not result.qualifies, result.line)]
        if wager.spot == ANTE and wager.net in _fair(layout, wager, otherwise):
            return "ultimate.qualifier"
    return ""
