"""Who holds what at a table, and where findings are written. Common to every game."""

from typing import Final, NamedTuple

from audit.result import ERROR, NO_EVENT, Finding, Unchecked
from audit.settings import OFF, Settings
from ingest.events import NOBODY
from ingest.model import UNSTATED, Hand, Seat

BOTTOMLESS: Final = 10**18  # stands for a stack that the record does not state


class Option(NamedTuple):
    """One legal action, with the least and most chips it may add (cards, for a discard)."""

    action: str  # fold, check, call, bring_in, bet, complete, raise, discard, look, play
    low: int
    high: int


class Player:
    bet: int = 0  # live chips in this round
    staked: int = 0  # chips in the hand that others must match, less returns
    dead: int = 0  # chips in the hand that nobody need match
    returned: int = 0
    won: int = 0
    side_money: int = 0  # cash-outs and other money that never touched the pot
    bought: int = 0
    net: int = 0  # set when the hand is finished
    folded: bool = False
    all_in: bool = False
    mucked_at: int = NO_EVENT
    showed: bool = False
    cashed_out: bool = False
    cards_in_doubt: bool = False  # a fault in the deal leaves his true hand unknown
    board_in_doubt: bool = False  # likewise, which of his cards count as exposed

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


class Table:
    def __init__(self, hand: Hand, settings: Settings) -> None:
        self.hand = hand
        self.settings = settings
        self.players = [Player(index, seat) for index, seat in enumerate(hand.seats)]
        self.board: list[int] = []
        self.street = ""
        self.event = NO_EVENT  # the index of the event being judged
        self.line = hand.line
        self.holders: dict[int, int] = {}  # each card seen, to its seat index, HOUSE or NOBODY
        self.findings: list[Finding] = []
        self.unchecked: list[Unchecked] = []

    def report(
        self,
        rule: str,
        player: int,
        message: str,
        expected: str,
        actual: str,
        amount: int = 0,
        severity: str = ERROR,
        setting: str = "",
        owed: tuple[tuple[str, int], ...] = (),
    ) -> None:
        """Record a finding at the current event. `setting` names the rulebook key it rests on."""
        severity = self.settings.severities.get(rule, severity)
        if severity == OFF:
            return
        if setting in self.settings.assumed:
            message += f" (This rests on the assumed setting {setting}.)"
        else:
            setting = ""
        name = self.players[player].name if player > NOBODY else ""
        self.findings.append(
            Finding(
                rule, severity, self.street, name, self.line, self.event,
                expected, actual, abs(amount), message, setting, owed,
            )
        )  # fmt: skip

    def point_at(self, event: int) -> None:
        """Make findings cite an event that has already been applied."""
        self.event = event
        self.line = self.hand.line if event == NO_EVENT else self.hand.events[event].line

    def cannot_check(self, rule: str, reason: str) -> None:
        if all(entry.rule != rule for entry in self.unchecked):
            self.unchecked.append(Unchecked(rule, reason))
