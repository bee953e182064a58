"""Reads a Full Tilt hand, line by line."""

from typing import Final

from ingest.cards import UNKNOWN
from ingest.events import NOBODY, RETURN
from ingest.hand_text import HandText
from ingest.inferences.abandoned import cancel_abandoned
from ingest.inferences.cap_from_play import CAP_FROM_PLAY
from ingest.inferences.returned_ante import return_ante
from ingest.model import AWARDS, RAKE_STATED, UNSTATED, UP_CARDS
from ingest.readers.colonless import ColonlessReader
from ingest.readers.fulltilt import words
from ingest.readers.fulltilt.header import read_header
from ingest.readers.pokerstars.reader import HEADER, SEATS
from ingest.readers.pokerstars.summary import POT
from ingest.readers.shared.amounts import parse_amount, small_number
from ingest.readers.shared.card_lists import bracketed, joined
from ingest.readers.shared.text_reader import Truncated
from poker.games import STUD_GAMES

_BUTTON: Final = "The button is in seat #"
_REMARKS: Final = ("has ", "is ", "adds ", "sits down", "stands up")
_ANTE_RETURNED: Final = "Ante of "


class FullTiltReader(ColonlessReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self.run = 0  # the board that this part of the summary is about
        self.main_pot_awarded = False
        self.hands_named = False

    def read_line(self, line: str) -> None:
        if self.section == HEADER or not words.is_chat(line, self.builder.names):
            super().read_line(line)

    def read_header(self, line: str) -> None:
        self.hand.rulebook = "fulltilt"
        self.hand.records = AWARDS | RAKE_STATED | UP_CARDS
        read_header(line, self.hand)
        if line.endswith("(partial)"):
            raise Truncated("the site marks this hand as partial")

    def read_phrase(self, player: int, phrase: str) -> bool:
        builder = self.builder
        if phrase == "checks" and not builder.street_name and builder.states[player].all_in:
            return True  # stands in for the blind of a player whom the ante left with nothing
        if phrase.startswith(_REMARKS) and words.is_notice(" " + phrase):
            return True
        if super().read_phrase(player, phrase):
            if phrase.endswith("is capped") and not self.hand.stakes.cap:
                self.hand.stakes.cap = builder.states[player].put_in  # later headers omit it
                self.hand.infer(CAP_FROM_PLAY)
            return True
        award = words.AWARD.fullmatch(phrase)
        drawn = words.DRAWN.fullmatch(phrase)
        if award is not None:
            builder.award(player, parse_amount(award[2]))
            self.main_pot_awarded = self.main_pot_awarded or "side" not in award[1]
        elif drawn is not None:
            builder.deal(player, (UNKNOWN,) * int(drawn[1]))
        elif words.HAND_NAMED.fullmatch(phrase) and builder.states[player].shown:
            self.hands_named = True
        else:
            return False
        return True

    def read_dealer_line(self, line: str) -> None:
        if line.startswith(_BUTTON):
            self._read_button_seat(line)
        elif line.startswith(_ANTE_RETURNED):
            amount, _, name = line[len(_ANTE_RETURNED) :].partition(" returned to ")
            return_ante(self.builder, self._ending_name(name), parse_amount(amount))
        elif words.CANCELLED.fullmatch(line):
            self.cancel(line)
        else:
            super().read_dealer_line(line)

    def _read_button_seat(self, line: str) -> None:
        button = small_number(line, len(_BUTTON), len(line))
        if button < 0:
            raise ValueError("the button's seat is not a number")
        if self.hand.game not in STUD_GAMES:
            self.hand.button = button

    def read_street(self, title: str, rest: str) -> None:
        if title == "7TH STREET" and rest:
            title = "RIVER"  # the deck ran out, and the last card is common
        super().read_street(words.stars_title(title), rest)

    def read_notice(self, line: str) -> None:
        if words.is_notice(line):
            if line.endswith(" sits down") and len(self.hand.joined) < len(self.hand.seats):
                self.hand.joined += (line.removesuffix(" sits down"),)
        elif self.section == SEATS and not self.hand.seats and not line.startswith("Seat"):
            raise ValueError("the hand has no seat lines, so its players and stacks are unknown")
        else:
            super().read_notice(line)

    def read_summary(self, line: str) -> None:
        builder = self.builder
        if line.startswith("Seat "):
            self._read_seat_result(line)
        elif line.startswith(POT):
            self.read_pot(line)
        elif line.startswith("Board: ["):
            builder.check_board(joined(bracketed(line)), self.run)
        elif line in ("*** SUMMARY 1 ***", "*** SUMMARY 2 ***"):
            self.run = int(line[12]) - 1
        elif words.CANCELLED.fullmatch(line):
            self.cancel(line)
        elif not words.RUN_POT.match(line):
            self.read_notice(line)

    def _read_seat_result(self, line: str) -> None:
        player, result = self.result_of(line)
        if player == NOBODY and line.count(" Seat ") == 1:
            # The line of someone who came or went during the hand may run into the next one.
            self._read_seat_result(line[line.find(" Seat ") + 1 :])
        else:
            self.read_result(player, result)

    def conclude(self) -> None:
        builder = self.builder
        if self.hand.stated_pot != UNSTATED and not self.cancelled:
            if not self.hand.stated_pot and not builder.street_name:
                self.cancelled = True
                cancel_abandoned(builder, "the hand was abandoned before the deal")
            elif not builder.total_won():
                self._award_from_summary()
            elif not self.main_pot_awarded:
                raise Truncated("the play stops before the main pot is awarded")
        self.check_winnings()
        super().conclude()

    def _award_from_summary(self) -> None:
        """The client can lose the last lines of the play. If only the award went, it is whole."""
        builder = self.builder
        decided = builder.still_in() == 1 or self.hands_named or self._all_shown()
        returned = any([event.kind == RETURN for event in self.hand.events])
        last_bets = sorted([0, 0, *[state.bet for state in builder.states]])[-2:]
        if not decided or not (returned or last_bets[0] == last_bets[1]):
            raise Truncated("the hand's last actions are missing, although it has a summary")
        for player, (won, line) in self.winnings.items():
            if won:
                builder.award(player, won).line = line

    def _all_shown(self) -> bool:
        """Whether the play reached a showdown at which every hand was shown or mucked."""
        live = [s for s in self.builder.states if s.took_part and not s.folded]
        showdown = self.builder.street_name == "showdown"
        return showdown and all([bool(s.shown) or s.muck is not None for s in live])
