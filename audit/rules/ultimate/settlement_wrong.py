from typing import NamedTuple

from audit import remedies
from audit.checks import Answer, Breach, CannotTell
from audit.rules.example import STAKED, TO_THE_RIVER, ULTIMATE
from audit.rules.rule import THOSE_WHO_SAW, ULTIMATE_HOLDEM, Rule
from audit.ultimate import moments
from audit.ultimate.layout import (
    ANTE,
    BLIND,
    SPOT_TITLES,
    TRIPS,
    Box,
    Layout,
    Wager,
)
from audit.ultimate.payouts import FOLDED, LOST, TIED, WON, Result, fair_amounts, odds_for
from audit.ultimate.showdown import Showdown
from ingest.money import money_text

RULE = Rule(
    "settlement-wrong",
    ULTIMATE_HOLDEM,
    THOSE_WHO_SAW,
    summary="An Ante, Blind, Play or Trips bet is settled for the wrong amount, or not at all.",
    clause="A winning hand is paid 1:1 on Ante and Play, and by the pay table on the Blind. A tie "
    "is pushed, and so is the Ante when the house does not qualify. Trips pays by its table on "
    "the player's own hand.",
    why="The player or the house is short by the difference. The finding says which bet.",
    settings=(
        "ultimate.qualifier",
        "ultimate.blind_pays",
        "ultimate.trips_pays",
        "ultimate.payout_cap",
        "ultimate.fold_forfeits_trips",
    ),
    remedy=remedies.RECOMPUTED,
)

_UNDECIDED = "a hidden card or a missed decision leaves open how the hand came out"


class Slip(NamedTuple):
    """A wager that was settled wrongly or not at all."""

    wager: Wager
    due: int
    certain: bool  # the same is due however the hand came out


@RULE.at(moments.SETTLED)
def check(layout: Layout, settled: tuple[Showdown, Box]) -> Answer:
    showdown, box = settled
    found: list[Breach | CannotTell] = []
    results = showdown.results(box)
    cap = layout.terms.payout_cap
    capped: list[Wager] = []
    slips: list[Slip] = []
    fair = [_fair(layout, wager, results) for wager in box.wagers]
    over_cap = cap > 0 and sum([max(0, max(amounts)) for amounts in fair]) > cap
    for wager, amounts in zip(box.wagers, fair, strict=True):
        if len(amounts) > 1 and not (showdown.score(box.player) and showdown.house_score):
            found.append(CannotTell("some of the cards are hidden, or a misdeal leaves doubt"))
        if wager.settled_at is None:
            # Chips that never came into play need no settlement.
            if box.in_hand() and wager.staked:
                slips.append(_slip(layout, wager, amounts, results))
        elif over_cap and max(amounts) > 0 and 0 <= wager.net <= max(amounts):
            capped.append(wager)
        elif wager.net not in amounts:
            slips.append(_slip(layout, wager, amounts, results))
    if over_cap:
        slips = _within_cap(slips, cap - sum([wager.net for wager in capped]))
    for group in _by_fault(layout, slips, box, results[0].line):
        found.append(_breach(layout, showdown, box, group))
    if capped:
        least_due = sum([max(0, min(amounts)) for amounts in fair])
        found += _over_cap(layout, box, capped, least_due, sum([max(s.due, 0) for s in slips]))
    return found


def _slip(layout: Layout, wager: Wager, fair: list[int], results: list[Result]) -> Slip:
    """Where several amounts are fair, the nearest is due, so as to claim the least."""
    certain = len({tuple(_fair(layout, wager, [result])) for result in results}) == 1
    return Slip(wager, min(fair, key=lambda amount: abs(amount - wager.net)), certain)


def _within_cap(slips: list[Slip], room: int) -> list[Slip]:
    within: list[Slip] = []
    for slip in slips:
        within.append(slip._replace(due=min(slip.due, max(room, 0))))
        room -= max(within[-1].due, 0)
    return within


def _fair(layout: Layout, wager: Wager, results: list[Result]) -> list[int]:
    fair: list[int] = []
    for result in results:
        for amount in fair_amounts(wager, odds_for(layout.terms, wager.spot, result), layout.chip):
            if amount not in fair:
                fair.append(amount)
    return fair


def _over_cap(
    layout: Layout, box: Box, capped: list[Wager], least_due: int, corrected: int
) -> list[Breach]:
    """The cap limits the total. Which of the winning bets is cut is the house's choice."""
    cap = layout.terms.payout_cap
    paid = sum([wager.net for wager in capped]) + corrected
    due = cap if paid > cap else min(cap, least_due)
    if due <= paid <= cap:
        return []
    name = box.player.name
    message = (
        f"The bets on {name}'s hand were paid {money_text(paid)} in all, but should have won "
        f"{money_text(due)} under the cap of {money_text(cap)} a hand."
    )
    shared = len({wager.payer_name for wager in capped}) > 1
    place = capped[-1].settled_at or layout.here()
    breach = Breach(
        box.player.index, message, money_text(due), money_text(paid), due - paid,
        event=place.event, street=place.street,
        setting="ultimate.payout_cap", owed=((capped[0].payer_name, due - paid),),
        doubt="the record does not say whose bet the cap cuts" if shared else "",
    )  # fmt: skip
    return [breach]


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


def _breach(layout: Layout, showdown: Showdown, box: Box, slips: list[Slip]) -> Breach:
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
    place = min([slip.wager.settled_at or layout.here() for slip in slips])
    return Breach(
        box.player.index, message + ".", ", ".join(expected), ", ".join(actual),
        max(short, over), event=place.event, street=place.street,
        setting=_setting_behind(layout, showdown, box, slips),
        owed=tuple([(name, amount) for name, amount in owed.items() if amount]),
        doubt="" if all([slip.certain for slip in slips]) else _UNDECIDED,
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
        if box.player.folded and forfeit in layout.settings.assumed:
            return forfeit
        return "ultimate.trips_pays"
    for result in showdown.results(box):
        if wager.spot == BLIND and result.fate == WON and wager.net >= 0:
            return "ultimate.blind_pays"
        otherwise = [Result(result.fate, not result.qualifies, result.line)]
        if wager.spot == ANTE and wager.net in _fair(layout, wager, otherwise):
            return "ultimate.qualifier"
    return ""


_PLAY = (
    STAKED.replace("4h 9s", "3h 9s") + "ana stakes play=40;" + TO_THE_RIVER + "showdown;"
    "ana nets ante={} blind=0 play=40"
)

RULE.trips("The house does not qualify, and ana's Ante is paid.", _PLAY.format(10), **ULTIMATE)
RULE.near_miss("Her Ante is pushed, and her Play bet is paid.", _PLAY.format(0), **ULTIMATE)
