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
    HOUSE_MONEY,
    MUCK,
    NOBODY,
    RAISE,
)
from ingest.hand_text import HandText
from ingest.inferences.dead_money_over_cap import allow_for_dead_money
from ingest.inferences.game_from_cards import game_from_cards
from ingest.inferences.protection_left import PROTECTION_LEFT
from ingest.inferences.raise_as_straddle import straddle_to
from ingest.inferences.restated_pot import restate_pot
from ingest.inferences.sitting_out import leave_out_unlisted
from ingest.letters import begins, begins_any, ends
from ingest.model import (
    AWARDS,
    FIXED_LIMIT,
    RAKE_STATED,
    SILENT_RETURNS,
    UNSTATED,
    UP_CARDS,
)
from ingest.readers.pokerstars import seats
from ingest.readers.pokerstars.blinds import fill_in_blinds
from ingest.readers.pokerstars.header import OWN_SITES, may_omit_returns, read_header
from ingest.readers.pokerstars.moves import (
    BOTH_BLINDS,
    NO_SHOW,
    NOTICE,
    RAISE_TO,
    SITS_OUT,
    Move,
    move_of,
)
from ingest.readers.pokerstars.notices import is_chat, is_notice, names_cash
from ingest.readers.pokerstars.player_cards import read_player_cards
from ingest.readers.pokerstars.streets import RUNS, read_deal, read_street
from ingest.readers.pokerstars.summary import POT, read_pot, read_result
from ingest.readers.shared.amounts import AMOUNT, parse_amount
from ingest.readers.shared.card_lists import bracketed, joined
from ingest.readers.shared.rake_by_player import note_rake_by_player
from ingest.readers.shared.text_reader import NOT_UNDERSTOOD, TextReader, Truncated
from ingest.readers.shared.unknown_lines import adds_to_play, may_carry_play
from poker.games import STUD_GAMES

HEADER: Final = 0
SEATS: Final = 1
PLAY: Final = 2
SUMMARY: Final = 3

NOTE: Final = "Converted by handaudit: "

_COLLECTED: Final = re.compile(
    r"(?:collect(?:ed|s)?|wins?|won) \(?(.{1,30}?)\)? from (?:the )?(?:main |side )?pot"
    r"(?:[- ]#?\d+)?(?: with [^\[\]]{1,100}| ?\((?:hi|lo|high|low)\))?",
    re.IGNORECASE,
)
_CASHED_OUT: Final = re.compile(
    r"cashe[sd] out (?:the hand )?for ([^|]{1,30})(?:\| Cash ?[Oo]ut [Ff]ee .{1,30})?"
)
# Wordings of converters and other sites stay as text: `re` compiles each once, when it is needed.
_OTHER_RETURN: Final = rf"Uncalled [Bb]et (?:of )?\(?({AMOUNT})\)? returned to (.+)"
_HOUSE_MONEY: Final = r"(?i)(?:(?:Cash Drop|Hold-up|Escape) to Pot ?: total|STP added:) (.{1,30})"
_BOARD: Final[tuple[str, ...]] = ("Board [", "Board: [")
_TABLE: Final[tuple[str, ...]] = ("Table '", 'Table "')
_CANCELLED: Final[tuple[str, ...]] = ("Hand cancelled", "Hand canceled")
_DEALER_WORDS: Final[tuple[str, ...]] = (
    "*** ",
    "Dealt to",
    "Uncalled bet",
    "Table ",
    "Hand cancel",
)
_ABSENT: Final = ("is sitting out", "will be allowed to play after the button", "was removed from")


class StarsReader(TextReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self.section = HEADER
        self.awkward_names = False  # some name holds a colon, or begins like a dealer's line
        self.converted = False  # the text is a converter's or another site's
        self.cancelled = False
        self.note: str | None = None
        self.cashed_out: list[int] = []

    def read_line(self, line: str) -> None:
        section = self.section
        if section == HEADER:
            self.section = SEATS
            self.read_header(line)
        elif section == SUMMARY:
            self.read_summary(line)
        elif section == SEATS and begins(line, "Seat ") and self.read_seat(line):
            return
        elif not self.read_player_line(line):
            self.read_dealer_line(line)

    def read_header(self, line: str) -> None:
        hand = self.hand
        self.converted = read_header(line, hand)
        if hand.site in OWN_SITES:
            hand.rulebook = "pokerstars"
        hand.records = AWARDS | RAKE_STATED | UP_CARDS
        if self.converted or may_omit_returns(line, hand):
            hand.records |= SILENT_RETURNS
        if not self.converted:
            note_rake_by_player(hand)

    def read_table(self, line: str) -> None:
        seats.read_table(self.hand, line)

    def read_seat(self, line: str) -> bool:
        seat = seats.read_seat(self.builder, line)
        if seat is not None and (":" in seat.name or begins_any(seat.name, _DEALER_WORDS)):
            self.awkward_names = True
        return seat is not None

    def read_player_line(self, line: str) -> bool:
        """`name: phrase`. False if the line is not of that form."""
        builder = self.builder
        if self.awkward_names:
            return self._read_any_way(line)
        player = builder.names.before_colon(line)
        if player == NOBODY:
            return False
        phrase = line[len(self.hand.seats[player].name) + 2 :]
        if not (self.read_phrase(player, phrase) or self.read_remark(player, phrase)):
            if not self.is_remark_on_result(line):
                raise ValueError("this action is not understood")
            self.pass_over(line)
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
        if move is None:
            return read_player_cards(self.builder, player, phrase)
        self.play(player, move)
        return True

    def play(self, player: int, move: Move) -> None:
        builder = self.builder
        kind = move.kind
        if kind == RAISE and self.converted:
            self._raise_as_converted(player, move)
            return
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

    def _raise_as_converted(self, player: int, move: Move) -> None:
        builder = self.builder
        builder.end_draw()
        if not builder.street_name:
            straddle_to(builder, player, move.total, move.all_in)
        elif move.amount == move.total:  # the total, printed twice
            builder.pay_to(RAISE, player, move.total, move.all_in)
        else:
            builder.raise_by_to(player, move.amount, move.total, move.all_in)

    def sit_out(self, player: int) -> None:
        if not self.builder.street_name and not self.hand.tournament:
            self.hand.seats[player].dealt_in = False

    def read_dealer_line(self, line: str) -> None:
        """Any line before the summary that is not `name: phrase`."""
        builder = self.builder
        if ends(line, '"') and is_chat(line) and not line.startswith("Uncalled bet ("):
            return
        if self.awkward_names and self._read_any_remark(line):
            return
        closing = line.find(" ***", 4) if begins(line, "*** ") else -1
        if closing > 0:
            pot = line.find("(", closing)  # a running total, which is dropped
            rest = line[closing + 4 : pot] if pot > 0 else line[closing + 4 :]
            self.read_street(line[4:closing].upper(), rest.strip())
        elif begins(line, "Dealt to "):
            read_deal(builder, line[9:].lstrip())
        elif begins(line, "Uncalled bet (") and ") returned to " in line:
            amount, _, name = line[14:].partition(") returned to ")
            self.give_back(name, amount)
        elif self.section == SEATS and begins_any(line, _TABLE):
            self.read_table(line)
        elif self.section == SEATS and begins(line, "Seat #"):
            seats.read_button(self.hand, line, 0)
        elif begins_any(line, _CANCELLED):
            self.cancel(line)
        elif not (self._read_any_remark(line) or self._read_other_wording(line)):
            self.read_notice(line)

    def _read_other_wording(self, line: str) -> bool:
        if (
            begins(line, "Uncalled ")
            and (returned := re.fullmatch(_OTHER_RETURN, line)) is not None
        ):
            self.give_back(returned[2], returned[1])
        elif (dropped := re.fullmatch(_HOUSE_MONEY, line)) is not None:
            self.builder.add(HOUSE_MONEY, NOBODY, parse_amount(dropped[1]))
        else:
            return not self.hand.seats and seats.read_other_table(self.hand, line)
        return True

    def give_back(self, name: str, amount: str) -> None:
        self.builder.give_back(self._ending_name(name.lstrip()), parse_amount(amount))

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
            self.builder.protect(player).inferred = self.hand.infer(PROTECTION_LEFT)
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
            self._read_unknown(line)

    def _read_unknown(self, line: str) -> None:
        builder = self.builder
        speaker, words = builder.names.leading(line, ":")
        if self.play_is_over:
            self.pass_over(line)
        elif speaker != NOBODY or line.startswith("*** "):
            # Data-mined histories have a bare `name:` after an all-in.
            if words or not any([state.all_in for state in builder.states]):
                raise ValueError(NOT_UNDERSTOOD)
        elif self._is_outside_play(line):
            self.pass_over_figures(line)
        else:
            self.pass_over(line)

    def _is_outside_play(self, line: str) -> bool:
        prize = bool(self.hand.tournament) and names_cash(line)
        return not (adds_to_play(line, self.builder) if prize else may_carry_play(line))

    def read_summary(self, line: str) -> None:
        builder = self.builder
        if begins(line, "Seat ") and not ends(line, '"'):
            if not read_result(builder, line, self.cashed_out):
                self.read_notice(line)
        elif line.startswith(POT):
            self.read_pot(line)
        elif begins_any(line, _BOARD):
            builder.check_board(joined(bracketed(line)))
        elif line.startswith(NOTE):
            self.note = line[len(NOTE) :]
        else:
            ordinal, _, rest = line.partition(" ")
            if ordinal in RUNS and rest.startswith(_BOARD):
                builder.check_board(joined(bracketed(rest)), RUNS[ordinal])
            else:
                self.read_notice(line)

    def read_pot(self, line: str) -> None:
        if "|" not in line and self.hand_text.text.endswith(line):
            raise Truncated("the hand stops in its pot line")
        read_pot(self.builder, line)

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
            if not hand.tournament and self._summary_lists_those_who_played():
                leave_out_unlisted(builder)
        if hand.limit == FIXED_LIMIT and hand.game not in STUD_GAMES and not hand.stakes.big_blind:
            fill_in_blinds(builder)
        if hand.stakes.cap:
            allow_for_dead_money(hand)
        if hand.records & SILENT_RETURNS:
            restate_pot(builder)
        if self.converted:
            game_from_cards(hand)
        builder.read_note(self.note)

    def _summary_lists_those_who_played(self) -> bool:
        for state in self.builder.states:  # noqa: SIM110 (a generator is slow here)
            if state.in_summary != state.took_part:
                return False
        return True

    def _check_last_line(self) -> None:
        """A file that ends in mid-line can leave a shorter number or result that still reads."""
        hand, line = self.hand, self.builder.line
        if self.hand_text.text.endswith("\n"):
            return
        gap = hand.stated_pot - self.builder.total_paid_out()
        # A cut in a seat's result cannot explain awards that miss the pot.
        cut_result = hand.contradiction_line == line and (not gap or bool(self.cashed_out))
        if cut_result or (hand.stated_pot_line == line and gap > 0):
            raise Truncated("the hand is cut off in mid-line")
