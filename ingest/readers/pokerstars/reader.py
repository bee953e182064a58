"""Reads a hand in the PokerStars layout, line by line.

A site that copies the layout subclasses StarsReader and overrides the `read_...` method for each
kind of line that it words differently, falling back on `super()` for the rest.
"""

import re
from typing import Final

from ingest.events import (
    BRING_IN,
    CANCEL,
    CASH_OUT,
    CHECK,
    FOLD,
    MUCK,
    NOBODY,
    RAISE,
)
from ingest.hand_text import HandText
from ingest.inferences.dead_money_over_cap import allow_for_dead_money
from ingest.model import (
    AWARDS,
    FIXED_LIMIT,
    PLAY_MONEY,
    RAKE_STATED,
    SILENT_RETURNS,
    UNSTATED,
    UP_CARDS,
)
from ingest.readers.pokerstars.blinds import fill_in_blinds
from ingest.readers.pokerstars.header import may_omit_returns, read_header
from ingest.readers.pokerstars.moves import (
    BOTH_BLINDS,
    NO_SHOW,
    NOTICE,
    RAISE_TO,
    SITS_OUT,
    Move,
    move_of,
)
from ingest.readers.pokerstars.notices import is_chat, is_notice
from ingest.readers.pokerstars.streets import RUNS, read_deal, read_street
from ingest.readers.pokerstars.summary import leave_out_bystanders, read_pot, read_result
from ingest.readers.shared.amounts import parse_amount, small_number
from ingest.readers.shared.card_lists import bracketed, joined
from ingest.readers.shared.text_reader import TextReader, Truncated
from poker.games import STUD_GAMES

HEADER: Final = 0
SEATS: Final = 1
PLAY: Final = 2
SUMMARY: Final = 3

_COLLECTED: Final = re.compile(
    r"collected (.{1,30}?) from (?:the )?(?:main |side )?pot(?:[- ]\d+)?"
)
_CASHED_OUT: Final = re.compile(r"cashed out the hand for ([^|]{1,30})(?:\| Cash Out Fee .{1,30})?")
_DISCARDS: Final = re.compile(r"discards (\d{1,2})(?: cards?)?(?: \[[^\[\]]*\])?")
_SPACE: Final = 32
_DEALER_WORDS: Final = ("*** ", "Dealt to", "Uncalled bet", "Table ", "Hand cancel")
_ABSENT: Final = ("is sitting out", "will be allowed to play after the button", "was removed from")


class StarsReader(TextReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self.section = HEADER
        self.awkward_names = False  # some name holds a colon, or begins like a dealer's line
        self.cancelled = False
        self.cashed_out: list[int] = []

    def read_line(self, line: str) -> None:
        section = self.section
        if section == HEADER:
            self.section = SEATS
            self.read_header(line)
        elif section == SUMMARY:
            self.read_summary(line)
        elif section == SEATS and line.startswith("Seat ") and self.read_seat(line):
            return
        elif not self.read_player_line(line):
            self.read_dealer_line(line)

    def read_header(self, line: str) -> None:
        hand = self.hand
        hand.rulebook = "pokerstars"
        read_header(line, hand)
        hand.records = AWARDS | RAKE_STATED | UP_CARDS
        if may_omit_returns(line, hand):
            hand.records |= SILENT_RETURNS

    def read_table(self, line: str) -> None:
        """`Table 'name' 6-max (Play Money) Seat #3 is the button`"""
        hand = self.hand
        closing = line.rfind(line[6])
        hand.table = line[7:closing]
        bracket = line.find("(", closing)
        if bracket > 0 and not hand.tournament and line[bracket:].startswith("(Play Money)"):
            hand.currency = PLAY_MONEY
        self._read_button(line, closing)

    def _read_button(self, line: str, start: int) -> None:
        number = line.find("#", start) + 1
        if number:
            self.hand.button = small_number(line, number, line.find(" ", number))
            if self.hand.button < 0:
                raise ValueError("the button's seat is not a number")

    def read_seat(self, line: str) -> bool:
        """`Seat 1: name ($2 in chips[, $1 bounty]) [is sitting out | out of hand (...)]`"""
        plain = line.endswith(" in chips)")
        chips = len(line) - 10 if plain else line.rfind(" in chips")
        opening = line.rfind("(", 0, chips) - 1
        colon = line.find(":")
        number = small_number(line, 5, colon)
        if chips < 0 or number < 0 or opening <= colon or line[opening] != " ":
            return False
        name = line[colon + 2 : opening].lstrip()
        dealt_in = True
        if not plain:
            status = line[chips:]
            away = "sitting out" in status and not self.hand.tournament
            dealt_in = not away and "out of hand" not in status
        stack = parse_amount(line[opening + 2 : chips])
        self.builder.seat(number, name, stack, dealt_in)
        if ":" in name or name.startswith(_DEALER_WORDS):
            self.awkward_names = True
        return True

    def read_player_line(self, line: str) -> bool:
        """`name: phrase`. False if the line is not of that form."""
        builder = self.builder
        if self.awkward_names:
            return self._read_any_way(line)
        colon = line.find(":")
        if colon < 0 or colon + 1 == len(line) or ord(line[colon + 1]) != _SPACE:
            return False
        player = builder.names.find(line[:colon])
        if player == NOBODY:
            return False
        if not self.read_phrase(player, line[colon + 2 :]):
            raise ValueError("this action is not understood")
        return True

    def _read_any_way(self, line: str) -> bool:
        names = self.builder.names
        longest, rest = names.leading(line)
        for player, phrase in names.readings(line, ": "):
            if longest != NOBODY and len(rest) < len(phrase):
                return False
            if self.read_phrase(player, phrase):
                return True
        return False

    def read_phrase(self, player: int, phrase: str) -> bool:
        """What a player does. False if it is not understood."""
        move = move_of(phrase)
        if move is not None:
            self.play(player, move)
            return True
        builder = self.builder
        if phrase.startswith("shows ["):
            builder.show(player, joined(bracketed(phrase)))
        elif phrase.startswith("folds ["):
            self.play(player, Move(FOLD))
            builder.show(player, joined(bracketed(phrase)))
        elif phrase.startswith(("mucks [", "mucks hand [")):
            builder.muck(player, joined(bracketed(phrase)))
        elif phrase == "stands pat" or phrase.startswith("stands pat on ["):
            builder.discard(player, 0)
            builder.check_held(player, joined(bracketed(phrase)))
        else:
            discards = _DISCARDS.fullmatch(phrase)
            if discards is None:
                return False
            builder.discard(player, int(discards[1]), joined(bracketed(phrase)))
        return True

    def play(self, player: int, move: Move) -> None:
        builder = self.builder
        kind = move.kind
        if kind <= BRING_IN or kind == RAISE_TO:
            if not builder.street_name and kind != FOLD:
                raise ValueError("a player acts before any street has begun")
            builder.end_draw()
        if kind == FOLD:
            builder.fold(player)
        elif kind == CHECK:
            builder.add(CHECK, player)
        elif kind == RAISE:
            builder.raise_by_to(player, move.amount, move.total, move.all_in)
        elif kind == RAISE_TO:
            builder.pay_to(RAISE, player, move.amount, move.all_in)
        elif kind == BOTH_BLINDS:
            builder.post_both(player, move.amount, move.all_in)
        elif kind == MUCK:
            builder.muck(player)
        elif kind == NO_SHOW:
            builder.does_not_show(player)
        elif kind == SITS_OUT:
            self.sit_out(player)
        elif kind != NOTICE:
            builder.pay(kind, player, move.amount, move.all_in)

    def sit_out(self, player: int) -> None:
        if not self.builder.street_name and not self.hand.tournament:
            self.hand.seats[player].dealt_in = False

    def read_dealer_line(self, line: str) -> None:
        """Any line before the summary that is not `name: phrase`."""
        builder = self.builder
        if line.endswith('"') and is_chat(line) and not line.startswith("Uncalled bet ("):
            return
        if self.awkward_names and self._read_any_remark(line):
            return
        closing = line.find(" ***", 4) if line.startswith("*** ") else -1
        if closing > 0:
            self.read_street(line[4:closing], line[closing + 4 :].lstrip())
        elif line.startswith("Dealt to "):
            read_deal(builder, line[9:].lstrip())
        elif line.startswith("Uncalled bet ("):
            amount, _, name = line[14:].partition(") returned to ")
            builder.give_back(self._ending_name(name.lstrip()), parse_amount(amount))
        elif self.section == SEATS and line.startswith(("Table '", 'Table "')):
            self.read_table(line)
        elif self.section == SEATS and line.startswith("Seat #"):
            self._read_button(line, 0)
        elif line.startswith(("Hand cancelled", "Hand canceled")):
            self.cancel(line)
        elif not self._read_any_remark(line):
            self.read_notice(line)

    def cancel(self, reason: str) -> None:
        self.cancelled = True
        self.builder.add(CANCEL).name = reason

    def _ending_name(self, name: str) -> int:
        """A name at the end of a line has lost any spaces that it ends with."""
        names = self.builder.names
        player = names.find(name)
        if player == NOBODY:
            player = names.find(name + " ")
        return self.builder.player(name) if player == NOBODY else player

    def read_street(self, title: str, rest: str) -> None:
        if title == "SUMMARY":
            self.section, self.play_is_over = SUMMARY, True
        else:
            self.section = PLAY
            read_street(self.builder, title, rest)

    def _read_any_remark(self, line: str) -> bool:
        builder = self.builder
        collected = line.rfind(" collected ") if line.endswith(" from pot") else -1
        if collected > 0:
            player = builder.names.find(line[:collected])
            if player != NOBODY:
                builder.award(player, parse_amount(line[collected + 11 : -9]))
                return True
        for player, remark in builder.names.readings(line):
            if self.read_remark(player, remark):
                return True
        return False

    def read_remark(self, player: int, remark: str) -> bool:
        """`name remark`, with no colon. False if it is none of those that matter."""
        collected = _COLLECTED.fullmatch(remark)
        if collected is not None:
            self.builder.award(player, parse_amount(collected[1]))
            return True
        cashed_out = _CASHED_OUT.fullmatch(remark)
        if cashed_out is not None:
            if player in self.cashed_out:
                raise ValueError("a player cashes out twice")
            self.builder.add(CASH_OUT, player, parse_amount(cashed_out[1].strip()))
            self.cashed_out.append(player)
            return True
        if remark == "is being treated as all-in":
            self.builder.protect(player)
            return True
        if remark.startswith(_ABSENT):
            self.sit_out(player)
            return True
        return False

    def read_notice(self, line: str) -> None:
        """A line that nothing else claimed."""
        joins = line.rfind(" joins the table at seat")
        if joins > 0:
            if len(self.hand.joined) < len(self.hand.seats) + 20:
                self.hand.joined += (line[:joins],)
        elif not is_notice(line, bool(self.hand.tournament)) and not is_chat(line):
            player, _ = self.builder.names.leading(line, ":")
            if not self.play_is_over and (player != NOBODY or line.startswith("*** ")):
                raise ValueError("this line is not understood")
            self.pass_over(line)

    def read_summary(self, line: str) -> None:
        builder = self.builder
        if line.startswith("Seat ") and not line.endswith('"'):
            read_result(builder, line, self.cashed_out)
        elif line.startswith("Total pot "):
            read_pot(builder, line)
        elif line.startswith("Board ["):
            builder.check_board(joined(bracketed(line)))
        else:
            ordinal, _, rest = line.partition(" ")
            if ordinal in RUNS and rest.startswith("Board ["):
                builder.check_board(joined(bracketed(rest)), RUNS[ordinal])
            else:
                self.read_notice(line)

    def is_whole(self) -> bool:
        stated = self.hand.stated_pot != UNSTATED
        return stated and self.hand_text.text.endswith("\n")

    def conclude(self) -> None:
        hand, builder = self.hand, self.builder
        if not self.cancelled:
            if hand.stated_pot == UNSTATED:
                if self.section != SUMMARY:
                    raise Truncated("the hand stops before its summary")
                raise Truncated("the hand's summary has no pot line")
            self._check_last_line()
            leave_out_bystanders(builder, self.hand_text.text)
        if hand.limit == FIXED_LIMIT and hand.game not in STUD_GAMES and not hand.stakes.big_blind:
            fill_in_blinds(builder)
        if hand.stakes.cap:
            allow_for_dead_money(hand)
        if hand.records & SILENT_RETURNS and hand.stated_pot == builder.total_won():
            # Trackers that export this layout print the pot net of rake.
            hand.stated_pot += self._taken()

    def _taken(self) -> int:
        line = self.hand.stated_pot_line
        return sum([event.amount for event in self.hand.events if event.line == line])

    def _check_last_line(self) -> None:
        """A file that ends in mid-line can leave a shorter number or result that still reads."""
        hand, line = self.hand, self.builder.line
        if self.hand_text.text.endswith("\n"):
            return
        gap = hand.stated_pot - self.builder.total_won() - self._taken()
        # A cut in a seat's result cannot explain awards that miss the pot.
        cut_result = hand.contradiction_line == line and (not gap or bool(self.cashed_out))
        if cut_result or (hand.stated_pot_line == line and gap > 0):
            raise Truncated("the hand is cut off in mid-line")
