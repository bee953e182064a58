"""Bovada's streets and cards. Older hands have no street headers, and some no board lines."""

from typing import Final

from ingest.cards import Cards
from ingest.events import NOBODY
from ingest.hand_text import HandText
from ingest.readers.bovada.summary import final_board
from ingest.readers.shared.builder import STUD_GAMES, HandBuilder
from ingest.readers.shared.card_lists import bracketed

_FLOP_TITLES: Final = {"HOLE CARDS": "preflop", "FLOP": "flop", "TURN": "turn", "RIVER": "river"}
_STUD_TITLES: Final = {
    "HOLE CARDS": "third", "3RD STREET": "third", "4TH STREET": "fourth", "5TH STREET": "fifth",
    "6TH STREET": "sixth", "7TH STREET": "seventh", "RIVER": "seventh",
}  # fmt: skip
_AFTER: Final = {
    "preflop": "flop", "flop": "turn", "turn": "river",
    "third": "fourth", "fourth": "fifth", "fifth": "sixth", "sixth": "seventh",
}  # fmt: skip
_BOARD_LINES: Final = ("Card dealt to table", "Card to the table")
_MARKS: Final = (*_BOARD_LINES, "*** FLOP", " 7CARD", "[MVS]")


class Streets:
    def __init__(self, builder: HandBuilder, hand_text: HandText) -> None:
        self.builder = builder
        self.hand_text = hand_text
        self.dealt: list[int] = []  # who has had this street's cards
        self.unmarked = not any([mark in hand_text.text for mark in _MARKS])
        self.standing = 0
        self.answered: list[int] = []  # who has acted since the bet last rose

    def read_line(self, line: str) -> bool:
        """A street's header, or community cards. False for any other line."""
        builder = self.builder
        if line.startswith("*** "):
            stud = builder.hand.game in STUD_GAMES
            title = line[4:].partition(" ***")[0].upper()
            name = (_STUD_TITLES if stud else _FLOP_TITLES).get(title)
            if name is None:
                raise ValueError("this game has no such street")
            self._open(name)
        elif line.startswith(_BOARD_LINES):
            if self.dealt or builder.street_name == "preflop":
                self._open_next()
        else:
            return False
        groups = bracketed(line)
        if groups:
            builder.board(groups[-1], groups[0] if len(groups) > 1 else ())
            self.dealt.append(NOBODY)
        return True

    def _open(self, name: str) -> None:
        self.builder.street(name)
        self.dealt = []

    def _open_next(self) -> None:
        name = _AFTER.get(self.builder.street_name)
        if name is None:
            raise ValueError("cards are dealt where the game has no street for them")
        self._open(name)

    def deal(self, player: int, cards: Cards) -> None:
        builder = self.builder
        stud = builder.hand.game in STUD_GAMES
        if not builder.street_name:
            self._open("third" if stud else "preflop")
        elif stud and player in self.dealt:
            self._open_next()
        self.dealt.append(player)
        if stud:
            builder.deal_stud(player, (), cards)
        else:
            builder.deal(player, cards)

    def take_turn(self, player: int) -> bool:
        """Call before each turn. True if it begins a street that the text does not mark."""
        builder = self.builder
        if not self.unmarked or not builder.street_name:
            return False
        if builder.standing != self.standing:
            self.standing, self.answered = builder.standing, self.answered[-1:]
        over = all([other in self.answered for other in self._with_chips()])
        begins = over and self._deal_from_summary()
        self.answered.append(player)
        return begins

    def run_out(self) -> None:
        """Call at a showdown, by which the whole board has been dealt."""
        if self.unmarked and self.builder.still_in() > 1 and len(self._with_chips()) < 2:
            while self._deal_from_summary():
                pass

    def _with_chips(self) -> list[int]:
        states = enumerate(self.builder.states)
        return [at for at, s in states if s.took_part and not (s.folded or s.all_in)]

    def _deal_from_summary(self) -> bool:
        """The next street, if the summary's board has its cards."""
        builder = self.builder
        board, offset = final_board(self.hand_text.text)
        start = len(builder.boards[0])
        end = max(start + 1, 3)
        if end > min(len(board), 5):
            return False
        self._open_next()
        line, builder.line = builder.line, self.hand_text.line + offset
        builder.board(board[start:end])
        builder.line = line
        self.standing, self.answered = 0, []
        return True
