"""Outcomes to columns. This runs in the workers for every hand, and is compiled."""

import os
from typing import Final

from librt.strings import BytesWriter

from audit.engine.state import Player
from audit.facts import seat_facts
from audit.facts.all_in import AllIn
from audit.facts.record import COLUMNS, SeatFacts
from audit.outcome import Outcome
from audit.result import CLEAN, VIOLATIONS, VOID, Unchecked
from audit.spanning import link_of
from ingest.cards import cards_text
from ingest.events import HOUSE_MONEY
from ingest.hand_text import SUMMARY, UNSUPPORTED
from ingest.model import Hand
from ingest.tournaments.hands import results_in
from ingest.tournaments.summaries import read_summaries
from warehouse.load.audited import NULL, Audited, Piece
from warehouse.load.packing import (
    identity_of,
    pack_inferences,
    pack_passed_over,
    pack_unchecked,
    play_of,
    short_hash,
    stakes_label,
)
from warehouse.load.play_rows import (
    LARGEST,
    action_rows,
    add_actions,
    add_seats,
    seat_rows,
    stated,
)
from warehouse.load.rows import Rows, Words, columns_of

IMPORTED: Final = (CLEAN, VIOLATIONS, VOID)

_ITEM_TEXTS: Final = (
    "file", "text", "form", "context", "site", "hand_id", "game", "table_name", "rulebook",
    "verdict", "reason",
)  # fmt: skip
_ITEM_NUMBERS: Final = ("origin", "text_line", "started_at")
_HAND_TEXTS: Final = (
    "limit_type", "stakes", "currency", "tournament", "hero", "named_rulebook", "board",
    "inferences", "passed_over", "link",
)  # fmt: skip
_HAND_NUMBERS: Final = (
    "identity", "play", "line", "seat_count", "action_count", "hand_number", "button", "ante",
    "big_blind", "big_bet", "pot", "rake", "fees", "expected_net", "table_key", "place", "reach",
    "records", "carried_in",
)  # fmt: skip
_BALANCE_RULES: Final = ("pot-mismatch", "uncalled-bet-wrong")


class Columns:
    """Gathers outcomes."""

    def __init__(self) -> None:
        self._words = Words()
        self._items = Rows(self._words, _ITEM_NUMBERS, _ITEM_TEXTS)
        self._hands = Rows(self._words, _HAND_NUMBERS, _HAND_TEXTS)
        self._seats = seat_rows(self._words)
        self._actions = action_rows(self._words)
        # These two can change when an all-in is settled, so they are written last.
        self._facts: list[SeatFacts] = []
        self._unchecked: list[tuple[Unchecked, ...]] = []
        self._all_ins: list[tuple[int, AllIn]] = []
        self._audited = Audited()
        self._row = 0
        self._size = 0

    def add(self, outcome: Outcome, origin: int) -> None:
        """`origin` is the caller's own number for where the hand text came from."""
        hand = outcome.hand
        if hand is None or outcome.verdict not in IMPORTED:
            self._add_set_aside(outcome)
        elif _fits(outcome, hand):
            self._add_hand(outcome, hand)
        else:
            outcome.verdict = UNSUPPORTED
            outcome.reason = "a sum of money or a number in it is too large to store"
            self._add_set_aside(outcome)
        if outcome.verdict == SUMMARY or (hand is not None and hand.tournament):
            self._add_results(outcome, hand)
        self._add_item(outcome, origin)

    def audited(self) -> Audited:
        for row, all_in in self._all_ins:
            try:
                all_in.settle()
            except Exception as error:
                self._without_statistics(row, error)
        audited = self._audited
        audited.items = [self._items.piece().beside(self._hands.piece()).beside(self._gaps())]
        audited.seats = [self._seats.piece().beside(self._fact_columns())]
        audited.actions = [self._actions.piece()]
        audited.words = [self._words.listed]
        audited.rows, audited.size = self._row, self._size
        return audited

    def _gaps(self) -> Piece:
        """Most hands share the very same tuple with many others."""
        rows = Rows(self._words, [], ["unchecked"])
        packed: dict[int, str] = {}
        for gaps in self._unchecked:
            known_by = id(gaps)
            if known_by not in packed:
                packed[known_by] = pack_unchecked(gaps)
            rows.text(packed[known_by])
        return rows.piece()

    def _fact_columns(self) -> Piece:
        cells = BytesWriter()
        for seat in self._facts:
            seat.write(cells)
        return Piece(columns_of(cells, [name for name, _ in COLUMNS]), {})

    def _add_item(self, outcome: Outcome, origin: int) -> None:
        rows, hand_text = self._items, outcome.hand_text
        rows.text(hand_text.file)
        rows.rare_text(hand_text.text)
        rows.text(hand_text.form)
        rows.text(hand_text.context)
        rows.text(outcome.site)
        rows.rare_text(outcome.hand_id)
        rows.text(outcome.game)
        rows.text(outcome.table)
        rows.text(outcome.rulebook)
        rows.text(outcome.verdict)
        rows.text(outcome.reason)
        rows.number(origin)
        rows.number(hand_text.line)
        rows.number(NULL if outcome.started_at is None else outcome.started_at)
        self._row += 1
        self._size += len(hand_text.text) + len(hand_text.context)

    def _add_results(self, outcome: Outcome, hand: Hand | None) -> None:
        text = outcome.hand_text
        try:
            found = read_summaries(text.text) if hand is None else results_in(hand, text)
        except Exception as error:
            self._without_statistics(self._row, error)
            return
        self._audited.results += [(self._row, result) for result in found]

    def _add_set_aside(self, outcome: Outcome) -> None:
        """It is known by its text, and failing an id by its place too."""
        rows, hand_text = self._hands, outcome.hand_text
        place = "" if outcome.hand_id else f"{os.path.abspath(hand_text.file)}:{hand_text.line}"
        play = short_hash(f"{place}\0{hand_text.context}\0{hand_text.text.rstrip()}")
        self._unchecked.append(())
        for _ in _HAND_TEXTS:
            rows.text("")
        rows.number(identity_of(outcome.site, outcome.hand_id) if outcome.hand_id else play)
        rows.number(play)
        rows.number(outcome.reason_line or hand_text.line)
        for _ in _HAND_NUMBERS[3:]:
            rows.number(0)

    def _add_hand(self, outcome: Outcome, hand: Hand) -> None:
        self._unchecked.append(outcome.unchecked)
        self._add_facts(outcome, hand)
        add_seats(self._seats, outcome, hand)
        for finding in outcome.findings:
            self._audited.findings.append((self._row, finding))
        rows, replay, link, stakes = self._hands, outcome.replay, link_of(outcome), hand.stakes
        rows.text(hand.limit)
        rows.text(stakes_label(hand))
        rows.text(hand.currency)
        rows.text(hand.tournament)
        rows.text(hand.seats[hand.hero].name if hand.hero >= 0 else "")
        rows.text(hand.rulebook)
        rows.rare_text(cards_text(replay.table.board) if replay is not None else "")
        rows.text(pack_inferences(hand) if hand.inferences else "")
        rows.text(pack_passed_over(hand) if hand.passed_over else "")
        rows.rare_text(link.dumps() if link is not None else "")
        rows.number(identity_of(outcome.site, outcome.hand_id))
        rows.number(play_of(outcome.hand_text.context, outcome.hand_text.text))
        rows.number(hand.line)
        rows.number(len(hand.seats))
        rows.number(add_actions(self._actions, outcome, hand))
        rows.number(stated(hand.number))
        rows.number(stated(hand.button))
        rows.number(stakes.ante)
        rows.number(0 if stakes.guessed else stakes.big_blind)
        rows.number(0 if stakes.guessed else stakes.big_bet or stakes.max_bet)
        rows.number(replay.pot if replay is not None else 0)
        rows.number(outcome.rake)
        rows.number(replay.fees if replay is not None else 0)
        rows.number(_expected_net(outcome, hand))
        rows.number(short_hash(link.table_key) if link is not None else 0)
        rows.number(min(link.order, LARGEST) if link is not None else 0)
        rows.number(link.reach if link is not None else 0)
        rows.number(hand.records)
        rows.number(hand.carried_in)

    def _add_facts(self, outcome: Outcome, hand: Hand) -> None:
        try:
            facts, all_in = seat_facts(outcome)
        except Exception as error:
            facts, all_in = [SeatFacts() for _ in hand.seats], None
            self._without_statistics(self._row, error)
        self._facts.extend(facts)
        if all_in is not None:
            self._all_ins.append((self._row, all_in))

    def _without_statistics(self, row: int, error: Exception) -> None:
        """A fault in the statistics must not cost a hand its audit, nor pass unseen."""
        gap = Unchecked("statistics", f"internal error: {type(error).__name__}")
        self._unchecked[row] = (*self._unchecked[row], gap)


def _expected_net(outcome: Outcome, hand: Hand) -> int:
    """What the players' nets must add up to, where a clean verdict vouches for that."""
    replay = outcome.replay
    if replay is None or outcome.verdict != CLEAN or hand.game == "ultimate-holdem":
        return NULL
    severities = replay.table.settings.severities
    if severities and any(rule in severities for rule in _BALANCE_RULES):
        return NULL
    total = hand.carried_in - replay.carried_out - outcome.rake - replay.fees
    for player in replay.table.players:
        if _deals_with_house(player):
            return NULL
    for event in hand.events:
        if event.kind == HOUSE_MONEY:
            total += event.amount
    return total


def _deals_with_house(player: Player) -> bool:
    return player.cashed_out or player.side_money != 0


def _fits(outcome: Outcome, hand: Hand) -> bool:
    largest = max(abs(hand.number), abs(hand.button))
    if outcome.replay is not None:
        largest = max(largest, outcome.replay.pot)
    for seat in hand.seats:
        largest = max(largest, abs(seat.number))
    for net in outcome.net.values():
        largest = max(largest, abs(net))
    for finding in outcome.findings:
        largest = max(largest, finding.amount)
    return largest <= LARGEST
