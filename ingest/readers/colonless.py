"""The PokerStars layout as sites print it that put no colon between a name and its action."""

import re
from typing import Final

from ingest.cards import Cards
from ingest.events import NOBODY
from ingest.hand_text import HandText
from ingest.readers.pokerstars.reader import PLAY, StarsReader
from ingest.readers.pokerstars.summary import WINNINGS
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.card_lists import bracketed, joined
from ingest.readers.shared.dealing import first_street
from poker.games import STUD_GAMES

_WINNINGS: Final = re.compile(WINNINGS)
_SEAT: Final = re.compile(r"Seat (\d{1,4}): (.+) \(([^()]{1,60})\)(?:,? [^()]{1,60})?")
_RESULT: Final = re.compile(r"Seat (\d{1,4}): ")
_BUTTON: Final = re.compile(r"Seat #?0{0,9}(\d{1,4}) is the button$")


class ColonlessReader(StarsReader):
    """A seat line proves nothing: those who take part, or fold in the summary, were dealt in."""

    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        # What the summary says that each player won, over all his lines, and the last of them.
        self.winnings: dict[int, tuple[int, int]] = {}

    def read_seat(self, line: str) -> bool:
        """`Seat 1: name (stack[, bounty])[, status]`"""
        match = _SEAT.fullmatch(line)
        if match is None:
            return False
        stack = parse_amount(match[3].partition(", ")[0])
        self.builder.seat(int(match[1]), match[2], stack, False)
        return True

    def read_table(self, line: str) -> None:
        """`Table 'name' ... Seat #3 is the button`; stud has no button, whatever is printed."""
        self.hand.table = line[line.find("'") + 1 : line.rfind("'")]
        button = _BUTTON.search(line)
        if button is not None and self.hand.game not in STUD_GAMES:
            self.hand.button = int(button[1])

    def read_player_line(self, line: str) -> bool:
        for player, phrase in self.builder.names.readings(line):
            if self.read_phrase(player, phrase):
                return True
        return False

    def begin_play(self) -> None:
        """Open the first street, unless it is open: its header may be missing, or come late."""
        self.section = PLAY
        if not self.builder.street_name:
            self.builder.street(first_street(self.hand.game))

    def result_of(self, line: str) -> tuple[int, str]:
        """The player whom a summary's seat line is about, or NOBODY, and what it says of him."""
        match = _RESULT.match(line)
        if match is None:
            raise ValueError("this line is not understood")
        text = line[match.end() :] + " "
        readings = self.builder.names.readings(text)
        for player, result in readings:
            if self.hand.seats[player].number == int(match[1]):
                return player, " " + result.rstrip()
        return (readings[0][0], " " + readings[0][1].rstrip()) if readings else (NOBODY, text)

    def read_result(self, player: int, result: str) -> None:
        """The cards and winnings in `showed [..] and won X`, `mucked [..]` or `collected X`."""
        builder = self.builder
        if player == NOBODY:  # someone who came or went during the hand
            if self.hand.seats and ("[" in result or _WINNINGS.search(result)):
                raise ValueError("the summary names a player who is not in the seat list")
            return
        cards: Cards = joined(bracketed(result))
        if " showed [" in result or " shows [" in result:
            builder.check_shown(player, cards)
        elif " muck" in result and " collected " not in result:
            builder.muck(player, cards)
        elif "folded" in result:
            self.hand.seats[player].dealt_in = True
        won = sum([parse_amount(amount) for amount in _WINNINGS.findall(result)])
        self.winnings[player] = (self.winnings.get(player, (0, 0))[0] + won, builder.line)

    def check_winnings(self) -> None:
        builder = self.builder
        last = builder.line
        for player, (won, line) in self.winnings.items():
            builder.line = line
            builder.check_winnings(player, won)
        builder.line = last
