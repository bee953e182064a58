"""Outcomes to columns. This runs in the workers for every hand, and is compiled."""

import os
from typing import Final

from audit.engine.state import Player
from audit.engine.trace import Decision
from audit.facts import seat_facts
from audit.facts.all_in import AllIn
from audit.facts.choices import choices
from audit.facts.record import FactColumns, SeatFacts
from audit.outcome import Outcome
from audit.result import CLEAN, VIOLATIONS, VOID, Finding, Unchecked
from audit.spanning import link_of
from ingest.cards import cards_text
from ingest.events import HOUSE_MONEY, NO_TIME, STREET
from ingest.hand_text import UNSUPPORTED
from ingest.model import UNSTATED, Hand
from warehouse.load.audited import NULL, Audited
from warehouse.load.packing import (
    STREETS,
    identity_of,
    pack_inferences,
    pack_passed_over,
    pack_unchecked,
    play_of,
    short_hash,
    stakes_label,
)

IMPORTED: Final = (CLEAN, VIOLATIONS, VOID)
LARGEST: Final = 10**18 - 1  # what DECIMAL(18, 4) holds

_TEXT_COLUMNS: Final = (
    "file", "text", "form", "context", "site", "hand_id", "game", "table_name", "rulebook",
    "verdict", "reason",
)  # fmt: skip
_NUMBER_COLUMNS: Final = ("origin", "text_line", "started_at")
_HAND_TEXTS: Final = (
    "limit_type", "stakes", "currency", "tournament", "hero", "named_rulebook", "board",
    "inferences", "passed_over", "link",
)  # fmt: skip
_HAND_NUMBERS: Final = (
    "identity", "play", "line", "seat_count", "action_count", "hand_number", "button", "ante",
    "big_blind", "big_bet", "pot", "rake", "fees", "expected_net", "table_key", "place", "reach",
    "records", "carried_in",
)  # fmt: skip
_SEAT_TEXTS: Final = ("player", "cards", "up_cards", "inferred")
_SEAT_NUMBERS: Final = (
    "seat_index", "seat", "dealt_in", "is_hero", "is_person", "showed", "stack", "net",
)  # fmt: skip
_ACTION_NUMBERS: Final = (
    "ordinal", "line_offset", "street", "kind", "actor", "amount", "all_in", "run", "microseconds",
    "has_text", "is_choice",
)  # fmt: skip
_ACTION_TEXTS: Final = ("cards", "up_cards", "detail", "inferred")
CHOICE_NUMBERS: Final = (
    "choice", "round", "bets", "pot", "to_call", "can_raise", "players_left", "thought",
)  # fmt: skip

_STREET_CODES: Final = {name: code for code, name in enumerate(STREETS)}
_BALANCE_RULES: Final = ("pot-mismatch", "uncalled-bet-wrong")


class Columns:
    """Gathers outcomes. Each row is written in the order of the names above."""

    def __init__(self) -> None:
        self._text_columns: list[object] = []
        self._number_columns: list[int] = []
        self._hand_texts: list[object] = []
        self._hand_numbers: list[int] = []
        self._seat_texts: list[object] = []
        self._seat_numbers: list[int] = []
        self._action_numbers: list[int] = []
        self._action_texts: list[object] = []
        self._choice_numbers: list[int] = []
        self._facts = FactColumns()
        self._all_ins: list[tuple[int, AllIn]] = []
        self._unchecked: list[tuple[Unchecked, ...]] = []
        self._findings: list[tuple[int, Finding]] = []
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
        hand_text = outcome.hand_text
        self._text_columns.append(
            (
                hand_text.file, hand_text.text, hand_text.form, hand_text.context, outcome.site,
                outcome.hand_id, outcome.game, outcome.table, outcome.rulebook, outcome.verdict,
                outcome.reason,
            )
        )  # fmt: skip
        started_at = outcome.started_at
        self._number_columns += [origin, hand_text.line, NULL if started_at is None else started_at]
        self._size += len(hand_text.text) + len(hand_text.context)

    def audited(self) -> Audited:
        for row, all_in in self._all_ins:
            try:
                all_in.settle()
            except Exception as error:
                self._without_statistics(row, error)
        audited = Audited()
        audited.items.add_texts(_TEXT_COLUMNS, self._text_columns)
        audited.items.add_numbers(_NUMBER_COLUMNS, self._number_columns)
        audited.items.add_texts(_HAND_TEXTS, self._hand_texts)
        packed = {gaps: pack_unchecked(gaps) for gaps in set(self._unchecked)}
        audited.items.add_text("unchecked", [packed[gaps] for gaps in self._unchecked])
        audited.items.add_numbers(_HAND_NUMBERS, self._hand_numbers)
        audited.seats.add_texts(_SEAT_TEXTS, self._seat_texts)
        audited.seats.add_numbers(_SEAT_NUMBERS, self._seat_numbers)
        audited.actions.add_numbers(_ACTION_NUMBERS, self._action_numbers)
        audited.action_texts.add_texts(_ACTION_TEXTS, self._action_texts)
        audited.choices.add_numbers(CHOICE_NUMBERS, self._choice_numbers)
        for name, column in self._facts.columns().items():
            audited.seats.add_column(name, column)
        audited.findings = self._findings
        audited.rows = len(self._text_columns)
        audited.size = self._size
        return audited

    def _add_set_aside(self, outcome: Outcome) -> None:
        """It is known by its text, and failing an id by its place too."""
        hand_text = outcome.hand_text
        place = "" if outcome.hand_id else f"{os.path.abspath(hand_text.file)}:{hand_text.line}"
        play = short_hash(f"{place}\0{hand_text.context}\0{hand_text.text.rstrip()}")
        self._unchecked.append(())
        self._hand_texts.append(("",) * len(_HAND_TEXTS))
        self._hand_numbers += [
            identity_of(outcome.site, outcome.hand_id) if outcome.hand_id else play,
            play,
            outcome.reason_line or hand_text.line,
        ]
        self._hand_numbers += [0] * (len(_HAND_NUMBERS) - 3)

    def _add_hand(self, outcome: Outcome, hand: Hand) -> None:
        self._unchecked.append(outcome.unchecked)
        self._add_facts(outcome, hand)
        self._add_seats(outcome, hand)
        for finding in outcome.findings:
            self._findings.append((len(self._text_columns), finding))
        replay = outcome.replay
        link = link_of(outcome)
        stakes = hand.stakes
        self._hand_texts.append(
            (
                hand.limit,
                stakes_label(hand),
                hand.currency,
                hand.tournament,
                hand.seats[hand.hero].name if hand.hero >= 0 else "",
                hand.rulebook,
                cards_text(replay.table.board) if replay is not None else "",
                pack_inferences(hand) if hand.inferences else "",
                pack_passed_over(hand) if hand.passed_over else "",
                link.dumps() if link is not None else "",
            )
        )
        self._hand_numbers += [
            identity_of(outcome.site, outcome.hand_id),
            play_of(outcome.hand_text.context, outcome.hand_text.text),
            hand.line,
            len(hand.seats),
            self._add_actions(hand, choices(replay)),
            _stated(hand.number),
            _stated(hand.button),
            stakes.ante,
            0 if stakes.guessed else stakes.big_blind,
            0 if stakes.guessed else stakes.big_bet or stakes.max_bet,
            replay.pot if replay is not None else 0,
            outcome.rake,
            replay.fees if replay is not None else 0,
            self._expected_net(outcome, hand),
            short_hash(link.table_key) if link is not None else 0,
            min(link.order, LARGEST) if link is not None else 0,
            link.reach if link is not None else 0,
            hand.records,
            hand.carried_in,
        ]

    def _add_facts(self, outcome: Outcome, hand: Hand) -> None:
        row = len(self._text_columns)
        try:
            facts, all_in = seat_facts(outcome)
        except Exception as error:
            facts, all_in = [SeatFacts() for _ in hand.seats], None
            self._without_statistics(row, error)
        self._facts.extend(facts)
        if all_in is not None:
            self._all_ins.append((row, all_in))

    def _without_statistics(self, row: int, error: Exception) -> None:
        """A fault in the statistics must not cost a hand its audit, nor pass unseen."""
        gap = Unchecked("statistics", f"internal error: {type(error).__name__}")
        self._unchecked[row] = (*self._unchecked[row], gap)

    def _add_seats(self, outcome: Outcome, hand: Hand) -> None:
        replay = outcome.replay
        numbers = self._seat_numbers
        for index, seat in enumerate(hand.seats):
            if replay is None:
                self._seat_texts.append((seat.name, "", "", seat.inferred))
                showed = False
            else:
                player = replay.table.players[index]
                down, up = _known(player.down), _known(player.up)
                self._seat_texts.append((seat.name, down, up, seat.inferred))
                showed = player.showed
            numbers.append(index)
            numbers.append(seat.number)
            numbers.append(1 if seat.dealt_in else 0)
            numbers.append(1 if index == hand.hero or index in hand.other_heroes else 0)
            numbers.append(1 if seat.is_person() else 0)
            numbers.append(1 if showed else 0)
            numbers.append(_stated(seat.stack))
            numbers.append(outcome.net.get(seat.name, 0))

    def _add_actions(self, hand: Hand, chosen: dict[int, Decision]) -> int:
        """Gives their number."""
        numbers = self._action_numbers
        street = count = 0
        for index, event in enumerate(hand.events):
            if event.kind == STREET:
                street = _STREET_CODES.get(event.name, 0)
                continue
            has_text = bool(event.cards or event.up or event.name or event.inferred)
            if has_text:
                cards, up = cards_text(event.cards), cards_text(event.up)
                self._action_texts.append((cards, up, event.name, event.inferred))
            count += 1
            numbers.append(index)
            numbers.append(event.line - hand.line)
            numbers.append(street)
            numbers.append(event.kind)
            numbers.append(event.player)
            numbers.append(event.amount)
            numbers.append(1 if event.all_in else 0)
            numbers.append(event.run)
            numbers.append(NULL if event.at == NO_TIME else event.at)
            numbers.append(1 if has_text else 0)
            choice = chosen.get(index)
            numbers.append(0 if choice is None else 1)
            if choice is not None:
                self._add_choice(choice, hand.events[index - 1].at if index else NO_TIME, event.at)
        return count

    def _add_choice(self, choice: Decision, since: int, at: int) -> None:
        """His time runs from the event before his own."""
        numbers = self._choice_numbers
        numbers.append(choice.kind)
        numbers.append(max(choice.round, 0))
        numbers.append(choice.bets)
        numbers.append(min(choice.pot, LARGEST))
        numbers.append(min(choice.owed, LARGEST))
        numbers.append(1 if choice.can_raise else 0)
        numbers.append(choice.left)
        numbers.append(at - since if NO_TIME < since <= at else NULL)

    def _expected_net(self, outcome: Outcome, hand: Hand) -> int:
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


def _stated(number: int) -> int:
    return NULL if number == UNSTATED else number


def _known(cards: list[int]) -> str:
    for card in cards:
        if card >= 0:
            return cards_text(cards)
    return ""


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
