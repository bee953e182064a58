"""The lines of play. They resemble PokerStars', but no colon follows a name."""

import re
from typing import Final

from ingest import events as ev
from ingest.hand_text import HandText
from ingest.inferences.abandoned import cancel_abandoned
from ingest.inferences.cap_from_play import cap_from_play, names_a_cap
from ingest.inferences.dead_button import find_dead_button
from ingest.inferences.sitting_out import leave_out_unlisted
from ingest.inferences.stakes_from_bets import stud_stakes_from_play
from ingest.model import AWARDS, FIXED_LIMIT, RAKE_STATED, UP_CARDS
from ingest.readers.pokerstars.moves import (
    BOTH_BLINDS,
    NO_SHOW,
    NOTICE,
    RAISE_TO,
    SITS_OUT,
    Move,
    move_of,
)
from ingest.readers.shared.amounts import AMOUNT, parse_amount
from ingest.readers.shared.bomb_pots import refuse_bomb_pot
from ingest.readers.shared.card_lists import bracketed, card_list, joined
from ingest.readers.shared.posted_stakes import stakes_from_pair
from ingest.readers.shared.text_reader import TextReader, Truncated, Unsupported
from ingest.readers.winning.header import read_header, read_table
from ingest.readers.winning.summary import Summary
from poker.games import STUD_GAMES

_SEAT: Final = re.compile(
    r"Seat (\d{1,3}): (.{1,100}?)(?: \(([^\s()]{1,30})(?:, \S{1,30} bounty)?\))?"
    r"( is sitting out| out of hand.{0,60}| will be allowed to play after the button)?"
)
_STREET: Final = re.compile(r"\*\*\* ([A-Za-z\d ]{1,20}?)(?: (\d))? \*\*\*(.{0,100})")
_STREETS: Final = {
    "HOLE CARDS": "preflop", "FLOP": "flop", "TURN": "turn", "RIVER": "river",
    "3RD STREET": "third", "4TH STREET": "fourth", "5TH STREET": "fifth", "6TH STREET": "sixth",
    "7TH STREET": "seventh",
}  # fmt: skip
_MOVE: Final = re.compile(
    rf"(?P<verb>caps?|posts? dead) (?P<added>{AMOUNT})(?: to (?P<total>{AMOUNT}))?"
    r"(?P<all_in> and (?:is all-in|is capped|has reached the (?:\S{1,30} )?cap))?"
    r"|(?P<folding>folds? and )?shows? \[(?P<shown>[^\]]{0,40})\](?: ?\(.{0,300})?"
    rf"|collect(?:ed|s) (?P<won>{AMOUNT})"
    rf" from (?P<pot>(?:the )?(?:main |side )?pot[-\d() ]{{0,12}})"
    rf"|cashed out (?:the hand )?for (?P<sold>{AMOUNT})(?: \| .{{0,60}})?"
    r"|(?P<away>waits for (?:the )?big blind)"
    r"|(?:said, \"|says:|has timed out|is disconnected|is connected|has returned|joins the table"
    r"|leaves the table|will be allowed to play|finished the tournament|wins the tournament"
    r"|re-?buys|adds \S{1,30} chips|wins (?:the )?\S{0,30} ?(?:bounty|for eliminating)).*"
)
_RUNNING_POT: Final = re.compile(
    rf"(?:Main|Side) pot[-(]?(?: ?\d{{1,2}}\)?){{0,2}} {AMOUNT}(?: \| .{{0,60}})?"
)
_UNCALLED: Final = re.compile(rf"Uncalled bet \(({AMOUNT})\) returned to (.{{1,100}})")


class WinningReader(TextReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self._lines_read = 0
        self._low = self._high = 0
        self._reshuffled = False
        self._capped = False
        self._side_pots = False
        self._summary: Summary | None = None

    def read_line(self, line: str) -> None:
        self._lines_read += 1
        if self._lines_read == 1:
            self._low, self._high = read_header(self.hand, line)
            self._reshuffled = "Reshuffle" in line
            self.hand.records = AWARDS | RAKE_STATED | UP_CARDS
        elif self._lines_read == 2:
            read_table(self.hand, line)
        elif self._summary is not None:
            if not self._summary.read(line):
                self.pass_over(line)
        elif not (self._read_move(line) or self._read_dealer(line) or self._is_chat(line)):
            self.pass_over(line)

    def is_whole(self) -> bool:
        return self._summary is not None and super().is_whole()

    def _is_chat(self, line: str) -> bool:
        return self.builder.names.leading(line, ": ")[0] != ev.NOBODY or (
            ' said, "' in line and line.endswith('"')
        )

    def _read_dealer(self, line: str) -> bool:
        builder = self.builder
        if line.startswith("Dealt to "):
            self._deal(line[9:])
        elif (street := _STREET.fullmatch(line)) is not None:
            self._street(street[1].upper(), int(street[2] or "1") - 1, street[3])
        elif (seat := _SEAT.fullmatch(line)) is not None and (seat[3] or seat[4]):
            builder.seat(int(seat[1]), seat[2], parse_amount(seat[3] or "0"), not seat[4])
        elif (uncalled := _UNCALLED.fullmatch(line)) is not None:
            builder.give_back(builder.player(uncalled[2]), parse_amount(uncalled[1]))
        else:
            return _RUNNING_POT.fullmatch(line) is not None
        return True

    def _deal(self, line: str) -> None:
        builder = self.builder
        for player, rest in builder.names.readings(line):
            if rest.startswith("["):
                groups = bracketed(rest)
                if not builder.street_name:
                    if len(joined(groups)) > 1:
                        raise ValueError("cards are dealt before the first street")
                    return  # the draw for the button
                if self.hand.game in STUD_GAMES:
                    builder.deal_stud(player, joined(groups[:-1]), groups[-1])
                else:
                    builder.deal(player, joined(groups))
                return
        raise ValueError("cards are dealt to somebody who is not in the seat list")

    def _street(self, title: str, run: int, rest: str) -> None:
        builder = self.builder
        if title == "SUMMARY":
            self._summary, self.play_is_over = Summary(builder), True
            self._summary.side_pots = self._side_pots
        elif title in _STREETS:
            groups = bracketed(rest)
            if title == "FLOP":
                refuse_bomb_pot(builder)
            if not run:
                builder.street(_STREETS[title])
            if groups:
                builder.board(groups[-1], joined(groups[:-1]), run)
        elif title not in ("SHOW DOWN", "SHOWDOWN", "RUN IT TWICE"):
            raise ValueError("this street is not understood")

    def _read_move(self, line: str) -> bool:
        for player, phrase in self.builder.names.readings(line):
            common = move_of(phrase)
            own = _MOVE.fullmatch(phrase.removesuffix(" (disconnect)")) if common is None else None
            if common is not None:
                self._capped = self._capped or "cap" in phrase
                self._play(player, common)
            elif own is not None:
                self._move(player, own)
            else:
                continue
            return True
        return False

    def _play(self, player: int, move: Move) -> None:
        """What is worded as at PokerStars, though a raise's first figure is the chips added."""
        builder, kind = self.builder, move.kind
        if kind == ev.FOLD:
            builder.fold(player)
        elif kind == ev.CHECK:
            builder.add(ev.CHECK, player)
        elif kind == ev.RAISE:
            builder.raise_adding(player, move.amount, move.total, move.all_in)
        elif kind == RAISE_TO:
            builder.pay_to(ev.RAISE, player, move.amount, move.all_in)
        elif kind == BOTH_BLINDS:
            self._post_dead(player, move.amount, move.all_in)
        elif kind == ev.MUCK:
            builder.muck(player)
        elif kind == NO_SHOW:
            builder.does_not_show(player)
        elif kind == SITS_OUT:
            self._sit_out(player)
        elif kind != NOTICE:
            builder.pay(kind, player, move.amount, move.all_in)

    def _move(self, player: int, move: re.Match[str]) -> None:
        builder = self.builder
        if move["verb"] and move["verb"].startswith("cap"):
            self._cap(player, parse_amount(move["added"]), move["total"] or "")
        elif move["verb"]:
            self._post_dead(player, parse_amount(move["added"]), bool(move["all_in"]))
        elif move["shown"] is not None:
            if move["folding"]:
                builder.fold(player)
            builder.show(player, card_list(move["shown"].replace("-", " ")))
        elif move["won"]:
            self._side_pots = self._side_pots or "side" in move["pot"]
            builder.award(player, parse_amount(move["won"]))
        elif move["sold"]:
            builder.add(ev.CASH_OUT, player, parse_amount(move["sold"]))
        elif move["away"]:
            self._sit_out(player)

    def _sit_out(self, player: int) -> None:
        if not self.builder.street_name and not self.hand.tournament:
            self.hand.seats[player].dealt_in = False

    def _cap(self, player: int, added: int, total: str) -> None:
        self._capped = True
        if total:
            self.builder.raise_adding(player, added, parse_amount(total), True)
        else:
            self.builder.all_in(player, added)

    def _post_dead(self, player: int, amount: int, all_in: bool) -> None:
        """More than a big blind is a live one, with a dead small blind on top."""
        big_blind = self._low if self.hand.limit == FIXED_LIMIT else self._high
        if amount > big_blind:
            self.builder.pay(ev.DEAD_BLIND, player, amount - big_blind)
            self.builder.pay(ev.POST, player, big_blind, all_in)
        else:
            self.builder.pay(ev.DEAD_BLIND, player, amount, all_in)

    def conclude(self) -> None:
        builder, hand = self.builder, self.hand
        if self._summary is None or not self._summary.pot_seen:
            raise Truncated("the hand stops before its summary")
        leave_out_unlisted(builder)
        if not builder.street_name and not builder.total_won():
            cancel_abandoned(builder, "abandoned before the deal")
        find_dead_button(hand)
        if hand.game in STUD_GAMES and hand.tournament:
            stud_stakes_from_play(builder)
        else:
            stakes_from_pair(builder, self._low, self._high)
        if self._capped or names_a_cap(hand.table):
            cap_from_play(builder)
        if self._reshuffled:
            self._refuse_returning_cards()

    def _refuse_returning_cards(self) -> None:
        """At these tables folded hands go back into the deck, which no rulebook here allows."""
        builder = self.builder
        folded = [card for state in builder.states if state.folded for card in state.cards]
        if any([card in board for board in builder.boards for card in folded]):
            raise Unsupported("a folded card that is reshuffled onto the board is not audited")
