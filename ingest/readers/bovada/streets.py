"""Bovada's streets and cards. Older hands have no street headers."""

from typing import Final

from ingest.cards import Cards
from ingest.events import NOBODY
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import bracketed
from poker.games import STUD_GAMES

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


class Streets:
    def __init__(self, builder: HandBuilder) -> None:
        self.builder = builder
        self.dealt: list[int] = []  # who has had this street's cards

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
