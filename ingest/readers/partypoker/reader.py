"""Reads a partypoker hand, whether the client saved it or the site mailed or exported it."""

import re
from typing import Final

from ingest.events import BIG_BLIND, CANCEL, CASH_OUT, CHECK, NOBODY, POST, SMALL_BLIND
from ingest.hand_text import HandText
from ingest.inferences.disconnect_protection import protect_if_silent
from ingest.inferences.fold_order import put_folds_in_order
from ingest.inferences.newcomer_seat import JOINS, with_newcomers
from ingest.inferences.sitting_out import leave_out_idle_players
from ingest.inferences.stakes_from_bets import stud_stakes_from_play
from ingest.inferences.stakes_from_posts import stakes_from_posts
from ingest.inferences.unprinted_blinds import UNPRINTED_BLINDS, post_unprinted_blinds
from ingest.limits import MAX_SEATS, TOO_MANY_SEATS
from ingest.model import AWARDS, PLAY_MONEY, UNSTATED, Seat
from ingest.readers.partypoker.header import LEVEL, read_level, read_terms
from ingest.readers.partypoker.layout import SEATS, SUMMARY, LayoutReader
from ingest.readers.partypoker.summary import Summary
from ingest.readers.partypoker.words import ALL_IN, Move, amount_of, move_of
from ingest.readers.shared.amounts import AMOUNT, currency_in
from ingest.readers.shared.card_lists import bracketed, joined
from ingest.readers.shared.posted_stakes import stakes_from_pair
from ingest.readers.shared.text_reader import Truncated
from poker.games import STUD_GAMES

_WINS: Final = re.compile(
    r"wins? (?:(?:Lo|Hi) ?\(([^()]{1,40})\)"
    rf"|({AMOUNT}(?: {{0,2}}(?:[A-Z]{{3}}|chips?))?))"
    r"(?:\.?| {1,3}(?:from {1,3}(?:the )?(?:[Mm]ain |[Ss]ide )?[Pp]ot|with )[^:]{0,600})"
)
_TAKES_PART: Final = ("win", "show", "muck", "does not show", "doesn't show")
_CASH_OUT: Final = re.compile(r"Cash-?out Amount is (.{1,30})", re.IGNORECASE)
_DISCONNECTED: Final = re.compile(r"could not respond in time\.? ?\(disconnected\)\.?")
_LOW: Final = re.compile(r"(?:shows|doesn.t show) ?[2-8A, ]{9,16}for low\.?")
# Notices that may hold an amount or a word of play, but move nothing in this hand's pot.
_REMARK: Final = re.compile(
    r"opens\.?$|Forward Folds|Cash-?out Premium|opted for cash|probabil?i?ty is|finished in "
    r"|(?:has )?(?:re-?bought|rebuys|added|adds|bought|purchased|received|been awarded) "
    r"|(?:has won|wins|won) .{0,60}(?:[Bb]ounty|[Tt]ournament|[Jj]ackpot|[Tt]icket|[Ss]eat)"
    r"|(?:has won|wins|won) .{0,40}for (?:eliminating|knocking)|(?:has )?(?:eliminated|knocked) "
)
_NOTICE: Final = re.compile(
    r"Creating (?:Main|Side) Pot|>?You have options at |Congratulations |Your time bank "
    r"|Player .{1,60} (?:finished in|has been moved|has been eliminated)|The blinds (?:are|will)"
    r"|Trny: ?\d|Due to current high memory use"
    r"|.{0,100}(?:[Jj]ackpot|[Bb]ounty|[Tt]ime bank|has left the table|moved (?:from|to) [Tt]able"
    r"|is sitting out|respond in time|(?:re|dis)connected)"
)
_CANCELLED: Final = re.compile(r"(?:This |The )?(?:[Hh]and|[Gg]ame) [^:]{0,30}cancell?ed")
_ALIAS: Final = re.compile(r"Player\d{1,2}|Hero")  # all that exported hands give for names
# The Mac client drops the line end after these.
_FUSED: Final = re.compile(r"(?<= is sitting out)(?=[^.\s])|(?<=[a-zA-Z]\.)(?=\S.{0,40} wins )")


class PartyReader(LayoutReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self.listed: list[Seat] = []
        self.summary = Summary(self.builder)
        self.fuses_lines = "seat " in hand_text.text
        self.level_line = ""
        self.has_small_blind = True
        self.cancelled = False
        self.last_moves: dict[int, int] = {}  # see `_look_ahead`
        # One converter writes this layout with the zone as ET. It counts the button's seat from
        # zero, and drops the line of a player who posts both blinds.
        self.converted = False
        self.bare_award = 0  # the line of an award that ends in its number

    def read_terms(self, line: str) -> None:
        self.low, self.high = read_terms(line, self.hand)
        self.hand.records = AWARDS
        self.converted = " ET " in line[-10:]

    def read_heading(self, line: str) -> bool:
        if not super().read_heading(line):
            return False
        # An exported header has no currency sign, but its stacks have.
        if self.listed and self.hand.currency == PLAY_MONEY and "Real Money" in self.hand_text.text:
            self.hand.currency = currency_in(line[line.rfind("(") :]) or PLAY_MONEY
        return True

    def has_seats(self) -> bool:
        return len(self.listed) > 0

    def take_seat(self, number: int, name: str, stack: int) -> None:
        if len(self.listed) >= MAX_SEATS:
            raise ValueError(TOO_MANY_SEATS)
        self.listed.append(Seat(number, name, stack, self.builder.line))

    def close_seats(self) -> None:
        """The list holds players who sit out, unmarked: only those who take part are dealt in."""
        listed, hand_text = self.listed, self.hand_text
        if self.converted:
            self.hand.button = UNSTATED
        if JOINS in hand_text.text:
            listed = with_newcomers(self.hand, listed, hand_text.text, self.table_size)
        masked = all([_ALIAS.fullmatch(seat.name) is not None for seat in listed])
        for seat in listed:
            taken = self.builder.seat(seat.number, seat.name, seat.stack, False)
            taken.line, taken.inferred, taken.anonymous = seat.line, seat.inferred, masked

    def read_line(self, line: str) -> None:
        if self.fuses_lines and self.section > SEATS and ":" not in line:
            for part in self._unfused(line):
                super().read_line(part)
        else:
            super().read_line(line)

    def _unfused(self, line: str) -> list[str]:
        parts: list[str] = []
        start = 0
        for match in _FUSED.finditer(line[:2000]):
            if self.builder.names.readings(line[match.start() :]):
                parts.append(line[start : match.start()])
                start = match.start()
        return [*parts, line[start:]]

    def play(self, player: int, move: Move) -> None:
        builder = self.builder
        events = self.hand.events
        if self.converted and move.kind == CHECK and self._has_unprinted_post(player):
            raise ValueError("this player's post is not printed, so his stake is not known")
        if move.kind == ALL_IN and not move.amount:
            if events and events[-1].player == player and events[-1].amount:
                events[-1].all_in = builder.states[player].all_in = True
                return
            if builder.states[player].all_in:
                return
        super().play(player, move)

    def _has_unprinted_post(self, player: int) -> bool:
        return self.builder.street_name == "preflop" and not self.builder.states[player].put_in

    def post(self, player: int, move: Move) -> None:
        """A small blind that is posted out of position is live here."""
        if move.kind == SMALL_BLIND and self._has_blinds():
            self.builder.pay(POST, player, move.amount)
        else:
            super().post(player, move)

    def _has(self, kind: int) -> bool:
        return any([event.kind == kind for event in self.hand.events])

    def _has_blinds(self) -> bool:
        return self._has(SMALL_BLIND) or self._has(BIG_BLIND)

    def read_street(self, title: str, cards: str) -> None:
        starts = not self.builder.street_name and self.hand.game not in STUD_GAMES
        if starts and not self._has_blinds():
            if self.level_line and self.high:
                self._post_unprinted_blinds()
            elif self.level_line or self.hand.passed_over:
                raise ValueError("the blinds are not printed, and no level line gives them exactly")
        super().read_street(title, cards)

    def _post_unprinted_blinds(self) -> None:
        builder, stakes = self.builder, self.hand.stakes
        stakes_from_pair(builder, self.low, self.high)
        small, big = stakes.small_blind, stakes.big_blind
        if self.level_line.startswith("Blinds"):  # and not a limit game's bets
            small, big = self.low, self.high
        named = self._look_ahead()
        playing = [at for at, state in enumerate(builder.states) if state.took_part or at in named]
        has_small = self.has_small_blind or len(playing) == 2
        post_unprinted_blinds(builder, playing, small if has_small else 0, big)

    def _look_ahead(self) -> dict[int, int]:
        """Each player who takes part in the hand, with the line of his last move, or 0."""
        if not self.last_moves:
            for at, line in enumerate(self._lines):
                player, phrase = self.builder.names.leading(line.strip())
                if player == NOBODY or move_of(phrase) is not None:
                    self.last_moves[player] = self.hand_text.line + at
                elif phrase.startswith(_TAKES_PART):
                    self.last_moves.setdefault(player, 0)
        return self.last_moves

    def read_remark(self, player: int, phrase: str) -> bool:
        wins = _WINS.fullmatch(phrase)
        if wins is not None:
            self.builder.award(player, amount_of(wins[1] or wins[2]))
            self.play_is_over = True
            if not phrase.endswith((".", "chips", "chip", self.hand.currency)):
                self.bare_award = self.builder.line
            return True
        if self.section == SUMMARY and self.summary.read_balance(player, phrase):
            return True
        cash_out = _CASH_OUT.fullmatch(phrase)
        if cash_out is not None:
            self.builder.add(CASH_OUT, player, amount_of(cash_out[1]))
            return True
        if _DISCONNECTED.fullmatch(phrase):
            protect_if_silent(self.builder, player, self._look_ahead().get(player, 0))
            return True
        return _REMARK.match(phrase) is not None or _LOW.fullmatch(phrase) is not None

    def read_dealer_line(self, line: str) -> None:
        level = LEVEL.fullmatch(line)
        if level is not None and not self.builder.street_name:
            self.low, self.high = read_level(level, self.hand)
            self.level_line = line
        elif line.startswith("There is no Small Blind"):
            self.has_small_blind = False
        elif self.section == SUMMARY and self.summary.read_pots(line):
            return
        elif self.section == SUMMARY and line.startswith("Board:"):
            self.builder.check_board(joined(bracketed(line)))
        elif _CANCELLED.match(line):
            self.cancelled = True
            self.builder.add(CANCEL).name = line[:100]
        elif level is None:
            super().read_dealer_line(line)

    def read_notice(self, line: str) -> None:
        name, joins, rest = line.partition(JOINS)
        if joins and len(rest) < 2 and ": " not in name:
            if len(self.hand.joined) < MAX_SEATS:
                self.hand.joined += (name,)
        else:
            super().read_notice(line)

    def pass_over(self, line: str) -> None:
        if "[" in line or not _NOTICE.match(self.builder.names.leading(line)[1]):
            super().pass_over(line)

    def check_complete(self) -> None:
        if self.section == SUMMARY:
            self.summary.conclude()
        elif self._ends_in_mid_award():
            raise Truncated("the hand is cut off in mid-line")
        if not self._has(CASH_OUT):
            super().check_complete()
        elif self.section != SUMMARY:
            raise Truncated("the hand stops before its summary")

    def _ends_in_mid_award(self) -> bool:
        """`wins $1` is a whole line only in the years before amounts were followed by a code."""
        text = self.hand_text.text
        coded = self.hand.tournament != "" or f" {self.hand.currency}]" in text
        return coded and self.bare_award == self.builder.line and not text.endswith("\n")

    def conclude(self) -> None:
        if self.cancelled:
            return
        self.check_complete()
        if self.section != SUMMARY:  # which says who sits out
            leave_out_idle_players(self.builder)
        if UNPRINTED_BLINDS in self.hand.inferences:
            put_folds_in_order(self.hand)
        if self.high:
            stakes_from_pair(self.builder, self.low, self.high)
        elif self.hand.game in STUD_GAMES:
            stud_stakes_from_play(self.builder)
        else:
            stakes_from_posts(self.builder)
