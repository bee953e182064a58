"""Bovada's streets and cards. Older hands have no street headers."""

from typing import Final

from ingest.cards import Cards
from ingest.events import NOBODY
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import bracketed
from ingest.readers.shared.dealing import first_street
from poker.games import GAMES, STUD_GAMES

_TITLES: Final = {
    "FLOP": "flop", "TURN": "turn", "2ND STREET": "second", "3RD STREET": "third",
    "4TH STREET": "fourth", "5TH STREET": "fifth", "6TH STREET": "sixth", "7TH STREET": "seventh",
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
            names = GAMES[builder.hand.game].street_names
            title = line[4:].partition(" ***")[0].upper()
            name = {"HOLE CARDS": names[0], "RIVER": names[-1]}.get(title) or _TITLES.get(title, "")
            if name not in names:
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
        names, current = GAMES[self.builder.hand.game].street_names, self.builder.street_name
        if current not in names[:-1]:
            raise ValueError("cards are dealt where the game has no street for them")
        self._open(names[names.index(current) + 1])

    def deal(self, player: int, cards: Cards) -> None:
        builder = self.builder
        stud = builder.hand.game in STUD_GAMES
        if not builder.street_name:
            self._open(first_street(builder.hand.game))
        elif stud and player in self.dealt:
            self._open_next()
        self.dealt.append(player)
        if stud:
            builder.deal_stud(player, (), cards)
        else:
            builder.deal(player, cards)
