"""The state of a game played for a pot: stud, draw and flop games."""

from mypy_extensions import mypyc_attr

from audit.checks import Checklist
from audit.engine.stakes import stakes_in_play
from audit.engine.state import Player, Table
from audit.engine.trace import Decision, Pot
from audit.result import NO_EVENT
from audit.settings import Settings
from ingest.events import NO_TIME, NOBODY, Event
from ingest.model import UNSTATED, Hand
from poker.games import Game, Street


@mypyc_attr(acyclic=True)
class Round:
    """One street's betting, or its draw. Amounts are a player's total for the round."""

    begun: bool = False  # the deal is over
    closed: bool = False
    drawing: bool = False
    level: int = 0  # the amount to call
    counted: int = 0  # the last bet that counted as one; below `level` after a short all-in
    last_full: int = 0  # the last whole bet, leaving out all-ins that merely counted
    wrong_level: int = UNSTATED  # the last amount to call that a wrong-sized bet set
    bets: int = 0  # toward the cap
    wagers: int = 0  # every bet and raise, however short
    checks: int = 0
    folds: int = 0
    size: int = 0  # fixed limit: the bet; otherwise the least bet or raise
    double: int = 0  # the big bet, while fourth street may use either size
    doubled: bool = False  # a legal big bet has ruled the small one out
    open_pair: bool = False
    bring_in_open: bool = False  # nobody has brought in yet
    bring_in: int = 0  # its full size: as stated, or else as posted with chips to spare
    owner: int = NOBODY  # whose up-cards give the first turn, even if he is all-in
    first_actor: int = NOBODY
    opener_doubt: str = ""  # why it cannot be told who is due first, if so
    # Play goes on after `cursor`. Once a player has jumped the turn, also after `second_cursor`.
    cursor: int = NOBODY
    second_cursor: int = NOBODY
    level_before_jump: int = UNSTATED  # set only until the next action
    out_of_order: bool = False
    amounts_in_doubt: bool = False  # wrong blinds leave the amount to call unknown
    over_cap: bool = False

    def __init__(self) -> None:
        self.openers: list[int] = []  # who may act first; the first of them is the one due


@mypyc_attr(acyclic=True)
class Turn:
    """The turn being taken. A table has one, which is filled in afresh each time."""

    player: Player
    event: Event
    is_his: bool = False
    opens: bool = False  # nobody has acted in this round, and he could be the one to start it
    since: int = NO_TIME  # the time of the event before
    total: int = 0  # what it brings his chips in this round to
    legal_size: bool = False  # of a bet or raise


@mypyc_attr(acyclic=True)
class Deal:
    """The cards of one street."""

    burnt: bool = False  # before its first card
    burns: int = 0  # cards burnt so far; in a draw, since the last player was served
    board: int = 0
    board_event: int = NO_EVENT
    miscounted: bool = False
    # Set once the cards are out.
    down: int = 0  # how many of each player's are due face down
    deck_short: bool = False  # on seventh street, too few cards are left for all
    common_card: bool = False  # seventh street went to the board

    def __init__(self) -> None:
        self.events: list[tuple[int, Event]] = []  # to players still in, with the event index
        self.drawers: list[int] = []  # in a draw, who has discarded or stood pat


class PotTable(Table):
    street_index: int = -1
    street_event: int = NO_EVENT
    round_number: int = -1  # betting rounds only
    draw_number: int = 0
    first: int = NOBODY  # first clockwise from the button, if that is known
    also_first: int = NOBODY  # a second reading of it, heads-up
    last_blind: int = NOBODY
    straddler: int = NOBODY
    big_blind: int = 0
    cards_out: int = 0  # taken from the deck, burns aside
    in_pot: int = 0  # everything put in, less returns
    house_money: int = 0  # with the pot carried in
    # The size of faults that leave it open how side pots should have been cut.
    slack: int = 0
    over: bool = False
    showdown: bool = False
    bring_in_due: int = NOBODY
    blind_opener: int = NOBODY
    previous_opener: int = NOBODY
    false_all_in: int = NO_EVENT  # an event that claims an all-in which the stack belies

    def __init__(
        self, hand: Hand, settings: Settings, checklist: Checklist, game: Game, trace: bool
    ) -> None:
        super().__init__(hand, settings, checklist)
        self.game = game
        self.stakes = stakes_in_play(hand, settings)
        self.trace = trace
        self.due: Street = game.streets[0]  # what the current street should bring
        self.round = Round()
        self.deal = Deal()
        self.turn = Turn()
        self.reruns: dict[int, list[int]] = {}  # each further run's own board cards
        self.decisions: list[Decision] = []
        self.card_choices: list[Decision] = []  # looks, and turns at a draw
        self.draws: list[tuple[int, int, int]] = []  # draw number, seat index, cards taken
        self.pots: list[Pot] = []
        self.in_pot = self.house_money = hand.carried_in
        cap = hand.stakes.cap
        for player in self.players:
            player.folded = not player.dealt_in
            if cap and player.stack > cap:
                player.stack = cap

    def clockwise(self, after: int) -> list[Player]:
        """Everyone, starting with the seat after this index and ending with it."""
        return self.players[after + 1 :] + self.players[: after + 1]

    def live(self) -> int:
        """How many players are certainly still in."""
        count = 0
        for player in self.players:
            if not (player.folded or player.may_be_out):
                count += 1
        return count

    def trace_card_choice(self, player: Player, kind: int) -> None:
        if self.trace:
            choice = Decision(self.event, player.index, self.round_number, kind, 0, 0)
            choice.pot, choice.left = self.in_pot, self.live()
            self.card_choices.append(choice)

    def boards(self) -> list[list[int]]:
        boards = [self.board]
        for run in sorted(self.reruns) if self.reruns else []:
            own = self.reruns[run]
            boards.append(self.board[: max(len(self.board) - len(own), 0)] + own)
        return boards
