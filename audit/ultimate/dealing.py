"""The deal: two cards face down to each player and the house, then the board after its burns."""

from typing import Final

from audit.engine import moments
from audit.engine.cards import note_cards
from audit.engine.state import Player
from audit.engine.subjects import BURNT, DealOrder
from audit.ultimate.layout import (
    FLOP,
    FULL_BOARD,
    HOLE_CARDS,
    NEVER,
    PREFLOP,
    RIVER,
    TRIPS,
    Box,
    Layout,
    Place,
)
from ingest.cards import Cards, cards_text
from ingest.events import HOUSE, NOBODY, Event
from ingest.model import BURNS, UNSTATED

_BOARD_SIZE: Final = (0, 3, FULL_BOARD, FULL_BOARD)  # by the end of each stage
_BOARD_NAMES: Final = ("the first decisions", "the flop", "the turn and river", "the showdown")


class Dealer:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.table = layout.table
        self.deals: list[tuple[int, Event]] = []
        self.miscounted: list[int] = []  # holders already reported
        self.exposed: list[int] = []
        self.has_burnt = False  # on this street
        self.board_before = 0  # the board's size when this street began
        self.board_at: Place | None = None  # this street's last board cards
        self.board_is_wrong = False

    def deal(self, event: Event) -> None:
        holder = self.layout.holder(event.player)
        cards = event.cards + event.up
        note_cards(self.table, cards, event.player)
        holder.down.extend(event.cards)
        holder.up.extend(event.up)
        if event.player != HOUSE and self.layout.boxes[event.player].dealt_at is None:
            self.layout.boxes[event.player].dealt_at = self.layout.here()
        if self.layout.stage == PREFLOP:
            self.deals.append((self.table.event, event))
        if event.up and event.player not in self.exposed:
            self._report_exposed(holder, event.up)
        if _held(holder) > HOLE_CARDS:
            self._report_count(holder)

    def burn(self, event: Event) -> None:
        note_cards(self.table, event.cards, BURNT)
        self.has_burnt = True

    def board(self, event: Event) -> None:
        stage = self.layout.stage
        if self.board_at is None and not self.has_burnt and FLOP <= stage <= RIVER:
            self._report_no_burn(_BOARD_NAMES[stage])
        note_cards(self.table, event.cards, NOBODY)
        self.table.board.extend(event.cards)
        self.board_at = self.layout.here()
        self.layout.board_stage = min(stage, RIVER)

    def has_dealt_street(self) -> bool:
        if self.layout.stage == PREFLOP:
            return _held(self.layout.house) >= HOLE_CARDS
        return self.board_at is not None

    def close_street(self) -> None:
        now = self.layout.here()
        if self.layout.stage == PREFLOP:
            self._judge_hole_cards()
            self.layout.go_to(now)
        due = _BOARD_SIZE[self.layout.stage]
        if self.board_at is not None:
            self.layout.go_to(self.board_at)
            self._judge_board(due)
            self.layout.go_to(now)
        elif self._board_matters():
            self._judge_board(due)
        self.has_burnt = False
        self.board_at = None
        self.board_before = len(self.table.board)

    def finish(self) -> None:
        self.close_street()
        if self._board_matters():
            self._judge_board(FULL_BOARD)

    def _board_matters(self) -> bool:
        """The board may be left undealt once no bet depends on it."""
        trips_survives = not self.layout.terms.fold_forfeits_trips
        for box in self.layout.boxes:
            if box.in_hand() and (box.folded_on == NEVER or (trips_survives and box.placed(TRIPS))):
                return True
        return False

    def _judge_board(self, due: int) -> None:
        """One card too many or too few is not reported again on the next street."""
        size = len(self.table.board)
        if size == due or self.board_is_wrong:
            return
        self.board_is_wrong = True
        when = _BOARD_NAMES[self.layout.stage if due == _BOARD_SIZE[self.layout.stage] else RIVER]
        message = f"The board had {_cards(size)} for {when}, where it should have {due or 'none'}."
        self.table.report("deal-wrong-count", NOBODY, message, _cards(due), _cards(size))

    def _judge_hole_cards(self) -> None:
        boxes = [box for box in self._boxes_in_order() if box.in_hand()]
        if not boxes:
            return
        holders = [box.player for box in boxes]
        holders.append(self.layout.house)
        # A card that went to the wrong hand is one fault, reported where it landed.
        misdelivered = sum([_held(holder) for holder in holders]) == HOLE_CARDS * len(holders)
        order = []
        for holder in holders:
            if _held(holder) == HOLE_CARDS:
                order.append(holder.index)
            elif misdelivered:
                holder.cards_in_doubt = True
            else:
                self._point_at_last_card(holder)
                self._report_count(holder)
        deals = [deal for deal in self.deals if deal[1].player in order]
        if not deals:
            return
        if not self._button_decides():
            self.table.cannot_check(
                "deal-out-of-order",
                "nothing fixes who gets the first card, so only the rest is judged",
            )
            if deals[0][1].player == HOUSE and not self.table.settings.button_moves:
                order.insert(0, order.pop())
        self.table.ask(moments.DEAL_ORDER, DealOrder(deals, order))

    def _button_decides(self) -> bool:
        return self.table.settings.button_moves and self.table.hand.button != UNSTATED

    def _boxes_in_order(self) -> list[Box]:
        hand = self.table.hand
        if not self._button_decides():
            for _, event in self.deals:
                if event.player != HOUSE:
                    return self.layout.clockwise_from(hand.seats[event.player].number - 1)
        return self.layout.clockwise_from(hand.button)

    def _point_at_last_card(self, holder: Player) -> None:
        """Or at the end of the deal, if he got none."""
        deals = [deal for deal in self.deals if deal[1].player == holder.index] or self.deals
        if deals:
            index, event = deals[-1]
            self.layout.go_to(Place(index, event.line, self.table.street))

    def _report_count(self, holder: Player) -> None:
        holder.cards_in_doubt = True
        if holder.index in self.miscounted:
            return
        self.miscounted.append(holder.index)
        held = _cards(_held(holder))
        message = f"{_subject(holder)} was dealt {held} instead of {HOLE_CARDS}."
        self.table.report("deal-wrong-count", holder.index, message, _cards(HOLE_CARDS), held)

    def _report_exposed(self, holder: Player, cards: Cards) -> None:
        self.exposed.append(holder.index)
        shown = cards_text(cards)
        message = f"{_subject(holder)} was dealt {shown} face up, but hole cards go face down."
        self.table.report("card-wrong-face", holder.index, message, "face down", f"{shown} face up")

    def _report_no_burn(self, cards: str) -> None:
        if self.table.hand.records & BURNS:
            message = f"No card was burnt before {cards}."
            self.table.report("burn-missing", NOBODY, message, "a burn", "none")


def _held(holder: Player) -> int:
    return len(holder.down) + len(holder.up)


def _subject(holder: Player) -> str:
    return "The house" if holder.index == HOUSE else holder.name


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"
