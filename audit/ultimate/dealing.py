"""The deal: two cards face down to each player and the house, then the board after its burns."""

from audit.checks import Breach
from audit.engine.cards import note_cards
from audit.engine.moments import DEAL_ORDER
from audit.engine.subjects import BURNT, DealOrder
from audit.ultimate import moments
from audit.ultimate.layout import HOLE_CARDS, NEVER, PREFLOP, RIVER, TRIPS, Box, Layout, held
from ingest.events import HOUSE, NOBODY, Event


def deal(layout: Layout, event: Event) -> None:
    holder = layout.holder(event.player)
    note_cards(layout, event.cards + event.up, event.player)
    layout.ask(moments.HOLE_CARD, event)
    holder.down.extend(event.cards)
    holder.up.extend(event.up)
    if event.player != HOUSE and layout.boxes[event.player].dealt_at is None:
        layout.boxes[event.player].dealt_at = layout.here()
    if layout.stage == PREFLOP:
        layout.deals.append((layout.event, event))
    _note_miscounts(layout, layout.ask(moments.HOLE_CARD_HELD, holder))


def burn(layout: Layout, event: Event) -> None:
    note_cards(layout, event.cards, BURNT)
    layout.ask(moments.BURN, event)
    layout.burns += len(event.cards) or 1


def board(layout: Layout, event: Event) -> None:
    layout.ask(moments.BOARD_CARDS, event)
    note_cards(layout, event.cards, NOBODY)
    layout.board.extend(event.cards)
    layout.board_at = layout.here()
    layout.board_stage = min(layout.stage, RIVER)


def has_dealt_street(layout: Layout) -> bool:
    if layout.stage == PREFLOP:
        return held(layout.house) >= HOLE_CARDS
    return layout.board_at is not None


def close_street(layout: Layout) -> None:
    if layout.stage == PREFLOP:
        _close_hole_cards(layout)
    if layout.board_at is not None or _board_matters(layout):
        _count_board(layout, layout.stage)
    layout.burns = 0
    layout.board_at = None


def finish(layout: Layout) -> None:
    close_street(layout)
    if _board_matters(layout):
        _count_board(layout, max(layout.stage, RIVER))


def _board_matters(layout: Layout) -> bool:
    """The board may be left undealt once no bet depends on it."""
    trips_survives = not layout.terms.fold_forfeits_trips
    for box in layout.boxes:
        if box.in_hand() and (box.folded_on == NEVER or (trips_survives and box.placed(TRIPS))):
            return True
    return False


def _count_board(layout: Layout, stage: int) -> None:
    """One card too many or too few is not reported again on the next street."""
    if not layout.board_is_wrong and layout.ask(moments.BOARD_OUT, stage):
        layout.board_is_wrong = True


def _note_miscounts(layout: Layout, breaches: tuple[Breach, ...]) -> None:
    for breach in breaches:
        layout.holder(breach.player).cards_in_doubt = True
        layout.miscounted.append(breach.player)


def _close_hole_cards(layout: Layout) -> None:
    holders = [box.player for box in _boxes_in_order(layout) if box.in_hand()]
    if not holders:
        return
    holders.append(layout.house)
    _note_miscounts(layout, layout.ask(moments.HOLE_CARDS_OUT, holders))
    order = []
    for holder in holders:
        if held(holder) == HOLE_CARDS:
            order.append(holder.index)
        else:
            holder.cards_in_doubt = True
    deals = [deal for deal in layout.deals if deal[1].player in order]
    if not deals:
        return
    layout.ask(moments.DEAL_BEGAN, deals[0][1])
    if deals[0][1].player == HOUSE and not layout.settings.button_moves:
        order.insert(0, order.pop())
    layout.ask(DEAL_ORDER, DealOrder(deals, order))


def _boxes_in_order(layout: Layout) -> list[Box]:
    hand = layout.hand
    if not layout.button_decides():
        for _, event in layout.deals:
            if event.player != HOUSE:
                return layout.clockwise_from(hand.seats[event.player].number - 1)
    return layout.clockwise_from(hand.button)
