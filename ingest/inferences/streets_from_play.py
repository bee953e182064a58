"""The streets of a hand that marks none, and gives its board only in the summary."""

from typing import Final

from ingest.cards import Cards
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

STREETS_FROM_PLAY: Final = Inference(
    "streets-from-play",
    "the streets are not marked, so each is taken to begin when a betting round is complete",
    ("round-unfinished",),
)

_NEXT: Final = {0: ("flop", 3), 3: ("turn", 4), 4: ("river", 5)}  # by the cards on the board


class StreetsFromPlay:
    def __init__(self, builder: HandBuilder, board: Cards, line: int) -> None:
        """`line` is where the summary gives the board."""
        self.builder = builder
        self.board = board
        self.line = line
        self.standing = 0
        self.answered: list[int] = []  # who has acted since the bet last rose

    def take_turn(self, player: int) -> bool:
        """Call before each turn. True if it begins a street."""
        builder = self.builder
        if not (self.board and builder.street_name):
            return False
        if builder.standing != self.standing:
            self.standing, self.answered = builder.standing, self.answered[-1:]
        over = all([other in self.answered for other in self._with_chips()])
        begins = over and self._deal_next()
        self.answered.append(player)
        return begins

    def run_out(self) -> None:
        """Call at a showdown, by which the whole board has been dealt."""
        if self.board and self.builder.still_in() > 1 and len(self._with_chips()) < 2:
            while self._deal_next():
                pass

    def _with_chips(self) -> list[int]:
        states = enumerate(self.builder.states)
        return [at for at, s in states if s.took_part and not (s.folded or s.all_in)]

    def _deal_next(self) -> bool:
        """The next street, if the board has its cards."""
        builder = self.builder
        dealt = len(builder.boards[0])
        street, size = _NEXT.get(dealt, ("", 0))
        if not street or size > len(self.board):
            return False
        builder.street(street)
        builder.board(self.board[dealt:size])
        opening, cards = builder.hand.events[-2:]
        opening.inferred = cards.inferred = builder.hand.infer(STREETS_FROM_PLAY)
        cards.line = self.line
        self.standing, self.answered = 0, []
        return True
