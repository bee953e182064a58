"""Reads a Winamax hand, line by line."""

import re
from typing import Final

from ingest.events import AWARD, DEAD_BLIND, DEAL, NOBODY, POST, RAKE
from ingest.hand_text import HandText
from ingest.inferences.assumed_euros import ASSUMED_EUROS
from ingest.inferences.raise_over_bring_in import raise_on_third
from ingest.inferences.restated_pot import ROUNDED_POT
from ingest.inferences.sitting_out import leave_out_idle_players
from ingest.model import AWARDS, PLAY_MONEY, RAKE_STATED, TOURNAMENT_CHIPS, UNSTATED, UP_CARDS
from ingest.money import UNIT
from ingest.readers.colonless import ColonlessReader
from ingest.readers.pokerstars.moves import move_of
from ingest.readers.pokerstars.reader import SEATS
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.bomb_pots import refuse_bomb_pot
from ingest.readers.shared.card_lists import bracketed, joined
from ingest.readers.shared.posted_stakes import stakes_from_pair
from ingest.readers.shared.text_reader import Unsupported
from ingest.readers.winamax.header import read_header, rounded_amount

_FIRST_STREETS: Final = ("PRE-FLOP", "PREFLOP", "FIRST-BET", "THIRD", "3RD STREET")
_LATER_BETS: Final = ("SECOND-BET", "THIRD-BET", "FOURTH-BET")
_TITLES: Final = {
    "FOURTH": "4TH STREET", "FIFTH": "5TH STREET", "SIXTH": "6TH STREET", "SEVENTH": "7TH STREET",
    "FIRST-DRAW": "DRAW", "SECOND-DRAW": "DRAW", "THIRD-DRAW": "DRAW",
}  # fmt: skip
_RAISE: Final = re.compile(r"raises \S{1,30} to (\S{1,30})( and is all-in)?")
_POT: Final = re.compile(r"Total pot ([^|]{1,30}) \| (?:No rake|Rake ([^|]{1,30}))")
_TOURNAMENT: Final = re.compile(r"\((\d{1,20})\)#\d{1,9}$")
_LATE: Final = " out of position"


class WinamaxReader(ColonlessReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self.sizes = (0, 0)

    def read_header(self, line: str) -> None:
        self.hand.records = AWARDS | RAKE_STATED
        self.sizes = read_header(line, self.hand)

    def read_table(self, line: str) -> None:
        super().read_table(line)
        hand = self.hand
        if hand.currency == TOURNAMENT_CHIPS:
            tournament = _TOURNAMENT.search(hand.table)
            hand.tournament = hand.table if tournament is None else tournament[1]
        elif "(play money)" in line[line.rfind("'") :]:
            hand.currency = PLAY_MONEY

    def read_phrase(self, player: int, phrase: str) -> bool:
        builder = self.builder
        if phrase.startswith("posts ") and _LATE in phrase:
            return self._post_late(player, phrase.replace(_LATE, ""))
        if phrase.startswith("raises ") and builder.street_name == "third":
            return self._raise_on_third(player, phrase)
        if phrase.startswith("discards ["):
            cards = bracketed(phrase)[0]
            builder.discard(player, len(cards), cards)
            return phrase.count("[") == 1
        if phrase.startswith("stands pat ["):
            phrase = phrase.replace("pat", "pat on", 1)
        elif phrase.startswith("bring-in "):
            phrase = phrase.replace("bring-in", "brings in", 1)
        return phrase.startswith("denies ") or super().read_phrase(player, phrase)

    def _post_late(self, player: int, phrase: str) -> bool:
        move = move_of(phrase)
        if move is not None:
            kind = DEAD_BLIND if phrase.startswith("posts small") else POST
            self.builder.pay(kind, player, move.amount, move.all_in)
        return move is not None

    def _raise_on_third(self, player: int, phrase: str) -> bool:
        """Here the rise ignores the bring-in, and the raiser's own may be left out of his total."""
        match = _RAISE.fullmatch(phrase)
        if match is not None:
            figure = parse_amount(match[1])
            raise_on_third(self.builder, player, figure, self.sizes[0], bool(match[2]))
        return match is not None

    def read_dealer_line(self, line: str) -> None:
        if self.section == SEATS and line.startswith("Table: '"):
            self.read_table(line)
            return
        if line.startswith("Dealt to "):
            self.begin_play()
        super().read_dealer_line(line)

    def read_street(self, title: str, rest: str) -> None:
        if title in _FIRST_STREETS:
            self.begin_play()
        elif title in _LATER_BETS:
            self.builder.end_draw()
        elif title != "ANTE/BLINDS":
            if title == "FLOP":
                refuse_bomb_pot(self.builder)
            super().read_street(_TITLES.get(title, title), rest.lstrip(": "))

    def read_summary(self, line: str) -> None:
        if line.startswith("Seat "):
            player, result = self.result_of(line)
            self.read_result(player, result)
        elif line.startswith("Total pot "):
            self._read_pot(line)
        elif line.startswith("Board: ["):
            self.builder.check_board(joined(bracketed(line)))
        else:
            self.read_notice(line)

    def _read_pot(self, line: str) -> None:
        """The printed pot is what was awarded, uncalled bet and all; the rake comes on top."""
        builder = self.builder
        match = _POT.fullmatch(line)
        if match is None or self.hand.stated_pot != UNSTATED:
            raise ValueError("this pot line is not understood")
        pot, leeway = rounded_amount(match[1])
        if 0 < abs(pot - builder.total_won()) < leeway:
            pot = builder.total_won()
            self.hand.infer(ROUNDED_POT)
        rake = parse_amount(match[2] or "0")
        if rake:
            builder.add(RAKE, NOBODY, rake)
        builder.state_pot(pot + rake)

    def conclude(self) -> None:
        hand = self.hand
        if not hand.currency:
            hand.currency = "EUR"
            hand.infer(ASSUMED_EUROS)
        stakes_from_pair(self.builder, self.sizes[0], self.sizes[1])
        # Some exports of stud name nobody's cards, or only the hero's.
        if len({event.player for event in hand.events if event.kind == DEAL}) > 1:
            hand.records |= UP_CARDS
        self.check_winnings()
        super().conclude()
        leave_out_idle_players(self.builder)
        if hand.currency == TOURNAMENT_CHIPS:
            self._refuse_rounded_figures()

    def _refuse_rounded_figures(self) -> None:
        builder = self.builder
        awards = [event.amount for event in self.hand.events if event.kind == AWARD]
        gap = abs(builder.total_put_in() - builder.total_won())
        fractions = any([state.put_in % UNIT > 0 for state in builder.states])
        if fractions and 0 < gap <= len(awards) * UNIT:
            raise Unsupported("the bets have fractions of a chip, but the awards are rounded")
