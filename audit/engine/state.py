"""Who holds what at a table, and what the rules have answered. Common to every game."""

from typing import Final, NamedTuple, TypeVar

from mypy_extensions import mypyc_attr

from audit.checks import (
    AT_FAULT,
    CURRENT,
    Answer,
    Breach,
    CannotTell,
    Check,
    Checklist,
    Moment,
    Subject,
    each,
)
from audit.result import NO_EVENT, Finding, Unchecked
from audit.settings import OFF, Settings
from ingest.cards import UNKNOWN, Cards
from ingest.events import NOBODY
from ingest.model import UNSTATED, Hand, Seat

BOTTOMLESS: Final = 10**18  # stands for a stack that the record does not state
IN_DECK: Final = -5  # the holder of a card that has not been seen
_WHOLE_DECK: Final = [IN_DECK] * 52

AnyTable = TypeVar("AnyTable", bound="Table")


class Option(NamedTuple):
    """One legal action, with the least and most chips it may add (cards, for a discard)."""

    action: str  # fold, check, call, bring_in, bet, complete, raise, discard, look, play
    low: int
    high: int


@mypyc_attr(acyclic=True)
class Player:
    bet: int = 0  # live chips in this round
    staked: int = 0  # chips in the hand that others must match, less returns
    dead: int = 0  # chips in the hand that nobody need match
    anted: int = 0
    returned: int = 0
    won: int = 0
    side_money: int = 0  # cash-outs and other money that never touched the pot
    bought: int = 0  # less what he left with, and what the house paid to his account
    net: int = 0  # set when the hand is finished
    folded: bool = False
    all_in: bool = False
    mucked_at: int = NO_EVENT
    showed: bool = False
    cashed_out: bool = False
    cards_in_doubt: bool = False  # a fault in the deal leaves his true hand unknown
    board_in_doubt: bool = False  # likewise, which of his cards count as exposed

    # This street's cards, in pot games.
    dealt: int = 0
    dealt_at: int = NO_EVENT  # the last of them
    discarded: int = 0

    # Turn order in pot games.
    pending: bool = False  # he is owed a turn in this round
    acted_at: int = -1  # the amount to call when he last acted in this round
    passed_over: bool = False  # someone took his turn in this round, and that has been reported
    looked: bool = False
    # After a fault the record may go on with or without a player, and neither is a new fault.
    may_sit_by: bool = False  # he need not act
    may_be_out: bool = False  # nor be dealt to, nor be paid

    uncalled: int = 0  # the part of his bets that nobody matched
    maybe_uncalled: int = 0  # unmatched chips that may as well stay in the pot
    protections_used: int = 0

    def __init__(self, index: int, seat: Seat) -> None:
        self.index = index
        self.name = seat.name
        self.dealt_in = seat.dealt_in
        self.stack = BOTTOMLESS if seat.stack == UNSTATED else seat.stack
        self.down: list[int] = []
        self.up: list[int] = []

    def take(self, down: Cards, up: Cards) -> None:
        for card in down:  # for so few, quicker than `extend`
            self.down.append(card)
        for card in up:
            self.up.append(card)

    def hides_up_card(self) -> bool:
        return any(card == UNKNOWN for card in self.up)

    def hidden_cards(self) -> int:
        return self.down.count(UNKNOWN) + self.up.count(UNKNOWN)

    def not_held(self, cards: Cards) -> list[int]:
        """Those of the named cards that he is not known to hold, or to hold so often."""
        held = self.down + self.up
        others: list[int] = []
        for card in cards:
            if card == UNKNOWN:
                continue
            if card in held:
                held.remove(card)
            else:
                others.append(card)
        return others


class Table:
    def __init__(self, hand: Hand, settings: Settings, checklist: Checklist) -> None:
        self.hand = hand
        self.checklist = checklist
        self.settings = settings
        self.players = [Player(index, seat) for index, seat in enumerate(hand.seats)]
        self.board: list[int] = []
        self.street = ""
        self.event = NO_EVENT  # the index of the event being judged
        self.line = hand.line
        self.holders = _WHOLE_DECK[:]  # by card: a seat index, HOUSE, NOBODY or IN_DECK
        self.findings: list[Finding] = []
        self.unchecked: list[Unchecked] = []

    def ask(
        self: AnyTable, moment: Moment[AnyTable, Subject], subject: Subject
    ) -> tuple[Breach, ...]:
        """Note what the checks for this moment answer. Returns the breaches, for recovery."""
        breaches: tuple[Breach, ...] = ()
        for check in self.checklist.at[moment.index]:
            answer = check.function(self, subject)
            if answer is not None and answer:
                breaches += self._note(check, answer)
        return breaches

    def _note(self, check: Check, answer: Answer) -> tuple[Breach, ...]:
        if isinstance(answer, CannotTell):
            self._cannot_tell(check, answer.reason)
            return ()
        breaches: tuple[Breach, ...] = ()
        for item in each(answer):
            if isinstance(item, Breach):
                breaches += (item,)
                severity = check.severity_of(item, self.settings.severities)
                if severity != OFF and not item.echo:
                    self.findings.append(self._finding(check, severity, item))
            else:
                self._cannot_tell(check, item.reason)
        return breaches

    def ask_in_doubt(self: AnyTable, moment: Moment[AnyTable, Subject], subject: Subject) -> None:
        """After a fault that may explain a breach here: its rule is unchecked, and not clean."""
        for check in self.checklist.at[moment.index]:
            for item in each(check.function(self, subject)):
                self._cannot_tell(check, AT_FAULT if isinstance(item, Breach) else item.reason)

    def _cannot_tell(self, check: Check, reason: str) -> None:
        if not any(gap.rule == check.rule for gap in self.unchecked):
            self.unchecked.append(check.unchecked(reason))

    def _finding(self, check: Check, severity: str, breach: Breach) -> Finding:
        event = self.event if breach.event == CURRENT else breach.event
        line = breach.line or (self.line if breach.event == CURRENT else self._line_of(event))
        street = self.street if breach.street is None else breach.street
        name = self.players[breach.player].name if breach.player > NOBODY else ""
        assumed = breach.setting in self.settings.assumed
        remedy = breach.remedy(check.rule, check.remedy, self.settings.remedies)
        found = breach.finding(check.rule, severity, street, name, line, event, assumed, remedy)
        row_id = self.hand.events[event].row_id if 0 <= event < len(self.hand.events) else ""
        return found._replace(row_id=row_id) if row_id else found

    def point_at(self, event: int) -> None:
        """Make findings cite an event that has already been applied."""
        self.event, self.line = event, self._line_of(event)

    def _line_of(self, event: int) -> int:
        return self.hand.line if event == NO_EVENT else self.hand.events[event].line
