"""Reads a Bovada hand, line by line."""

import re
from typing import Final

from ingest.cards import Cards
from ingest.events import (
    ANTE,
    AWARD,
    BET,
    BIG_BLIND,
    BRING_IN,
    CHECK,
    DEAD_BLIND,
    FOLD,
    NOBODY,
    POST,
    RAISE,
    RETURN,
    SMALL_BLIND,
    STRADDLE,
)
from ingest.hand_text import HandText
from ingest.inferences.all_in_posts import ALL_IN_POSTS
from ingest.inferences.limit_from_bets import limit_from_bets
from ingest.inferences.stakes_from_bets import stud_stakes_from_play
from ingest.inferences.streets_from_play import StreetsFromPlay
from ingest.model import AWARDS, UNSTATED, UP_CARDS
from ingest.readers.bovada.header import read_header, settle_blinds, stated_stakes
from ingest.readers.bovada.moves import (
    ALL_IN,
    ALL_IN_RAISE,
    BOTH_BLINDS,
    DOUBLE_BET,
    NOTICE,
    Move,
    move_of,
)
from ingest.readers.bovada.seats import BIG, DEALER, SMALL, Seating
from ingest.readers.bovada.streets import Streets
from ingest.readers.bovada.summary import (
    read_board,
    read_pot,
    read_result,
    undealt_board,
    without_board,
)
from ingest.readers.shared.card_lists import bracketed, joined
from ingest.readers.shared.posted_stakes import stakes_from_pair
from ingest.readers.shared.text_reader import TextReader, Truncated
from poker.games import STUD_GAMES

HEADER: Final = 0
SEATS: Final = 1
PLAY: Final = 2
SUMMARY: Final = 3

_BUTTON: Final = re.compile(r"Set dealer(?:/Bring in spot)?(?: \[(\d{1,5})\])?")
_COMING_OR_GOING: Final = re.compile(
    r"[a-z (-]{0,30}(?:connect|time ?(?:out|bank)|leave|join|enter|wait|mov|sit)[a-z ()-]{0,40}",
    re.IGNORECASE,
)
_FOLDS_AND_SHOWS: Final = re.compile(r"folds? (?:&|and) shows?")
_SUMMARY: Final = "*** SUMMARY ***"
_REPEATED: Final = "the site's export has repeated this line, so the play cannot be followed"


class BovadaReader(TextReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self.section = HEADER
        self.seating = Seating(self.builder)
        self.streets = Streets(self.builder)
        self.unmarked = StreetsFromPlay(self.builder, (), 0)
        self.zone = False
        self.stud = False
        self.low = 0  # the stated stakes, if any
        self.high = 0
        self.previous = ""  # the last line of play
        self.repeated_award = 0  # its line

    def read_line(self, line: str) -> None:
        section = self.section
        if section == PLAY:
            self._read_play(line)
        elif section == SUMMARY:
            self._read_summary(line)
        elif section == HEADER:
            self.section = SEATS
            read_header(line, self.hand)
            self.hand.records = AWARDS | UP_CARDS
            self.stud = self.hand.game in STUD_GAMES
            self.low, self.high = stated_stakes(line)
            self.zone = "Zone" in line
            board, offset = undealt_board(self.hand_text.text)
            self.unmarked = StreetsFromPlay(self.builder, board, self.hand_text.line + offset)
        elif line.startswith("Table Info:"):
            low, high = stated_stakes(line)
            if high:
                self.low, self.high = low, high
        elif not self.seating.read_seat(line):
            if not self.seating.listed:
                raise ValueError("the seat list is missing")
            self.section = PLAY
            self.seating.close()
            self._read_play(line)

    def _read_play(self, line: str) -> None:
        label, colon, phrase = line.partition(" : ")
        if not colon:
            self._read_dealer_line(line)
            return
        move = move_of(phrase)
        if (move is not None and move.kind == NOTICE) or self._read_button(phrase):
            return
        if move is None and _COMING_OR_GOING.fullmatch(phrase):
            self.pass_over(phrase)
            return
        player = self.seating.find(label)
        if player == NOBODY:
            raise ValueError(f"{label[:40]} is not in the seat list")
        if move is None:
            self._read_cards(player, phrase)
            return
        if move.kind not in (AWARD, RETURN) and self.unmarked.take_turn(player):
            self.previous = ""
        if line == self.previous:
            if move.kind != AWARD:
                raise ValueError(_REPEATED)
            self.repeated_award = self.builder.line
        self.previous = line
        self._play(player, move)

    def _read_dealer_line(self, line: str) -> None:
        if line == _SUMMARY:
            self.section, self.play_is_over = SUMMARY, True
        elif self.streets.read_line(line):
            self.previous = ""
        elif not self._read_button(line):
            move = move_of(line.removeprefix(": "))
            if move is None:
                self.pass_over(line)
            elif move.kind != NOTICE:
                raise ValueError("this action names no player")

    def _read_button(self, phrase: str) -> bool:
        """A tournament's button is the seat labelled Dealer, since its seats may be renumbered."""
        button = _BUTTON.fullmatch(phrase) if phrase.startswith("Set ") else None
        if button is not None and button[1] and not (self.hand.tournament or self.stud):
            self.hand.button = int(button[1])
        return button is not None

    def _read_cards(self, player: int, phrase: str) -> None:
        builder = self.builder
        verb = phrase.partition("[")[0].partition("(")[0].strip().lower()
        cards = joined(bracketed(phrase))
        if verb == "card dealt to a spot" and cards:
            self.previous = ""
            self.streets.deal(player, cards)
        elif verb in ("showdown", "shows", "show"):
            self.unmarked.run_out()
            self._show(player, without_board(builder, cards))
        elif verb in ("mucks", "muck", "mucked", "mucks hand", "mucks cards"):
            self.unmarked.run_out()
            builder.muck(player, without_board(builder, cards))
        elif verb in ("does not show", "do not show", "did not show", "doesn't show"):
            builder.check_held(player, without_board(builder, cards))
            builder.does_not_show(player)
            self._show_some(player, phrase)
        elif _FOLDS_AND_SHOWS.fullmatch(verb):
            self.unmarked.take_turn(player)
            self._play(player, Move(FOLD, 0, 0))
            if not self._show_some(player, phrase):
                builder.show(player, cards)
        elif builder.still_in() < 2 or any([state.shown for state in builder.states]):
            self.play_is_over = True
            self.pass_over(phrase)
        else:
            raise ValueError("this action is not understood")

    def _show(self, player: int, best: Cards) -> None:
        """The line lists only the cards that play, but the whole hand was turned over."""
        held = self.builder.states[player].cards
        self.builder.show(player, held if best and set(best) <= set(held) else best)

    def _show_some(self, player: int, phrase: str) -> bool:
        """`[9c Qc] Show1 [9c]`"""
        some = phrase.find("] Show")
        if some >= 0:
            self.builder.show(player, joined(bracketed(phrase, some)))
        return some >= 0

    def _play(self, player: int, move: Move) -> None:
        builder = self.builder
        kind = move.kind
        if kind == AWARD:
            builder.award(player, move.amount)
        elif kind == RETURN:
            builder.give_back(player, move.amount)
        elif not builder.street_name:
            self._post(player, move)
        elif kind == FOLD:
            builder.fold(player)
        elif kind == CHECK:
            builder.add(CHECK, player)
        elif kind == BRING_IN or (kind == BIG_BLIND and self.stud):
            builder.bring_in(player, move.amount)
        else:
            self._wager(player, move)

    def _post(self, player: int, move: Move) -> None:
        builder, stakes = self.builder, self.hand.stakes
        kind, amount = move.kind, move.amount
        if kind == ALL_IN:
            kind = self._forced_bet_due(player)
        if kind == BOTH_BLINDS and amount < min(stakes.big_blind, builder.stack_left(player)):
            builder.pay(DEAD_BLIND, player, amount)
        elif kind == BOTH_BLINDS:
            builder.post_both(player, amount)
        elif ANTE <= kind <= STRADDLE:
            post = builder.pay(ANTE if self.stud else kind, player, amount, move.kind == ALL_IN)
            if move.kind == ALL_IN:
                post.inferred = self.hand.infer(ALL_IN_POSTS)
            if kind == BIG_BLIND and not stakes.big_blind:
                stakes.big_blind = amount  # until `conclude` settles the stakes
        elif kind != FOLD or builder.states[player].took_part:
            raise ValueError("a player acts before the deal")

    def _forced_bet_due(self, player: int) -> int:
        """`All-in` before the deal is whichever ante or blind he owed."""
        players = self.seating.players
        if "Ante chip" in self.hand_text.text and not self.builder.states[player].put_in:
            return ANTE
        if player == players.get(BIG):
            return BIG_BLIND
        return SMALL_BLIND if player == players.get(SMALL, players.get(DEALER)) else POST

    def _wager(self, player: int, move: Move) -> None:
        builder = self.builder
        kind, amount = move.kind, move.amount
        if kind == ALL_IN:
            builder.all_in(player, amount)
        elif move.total:
            builder.raise_adding(player, amount, move.total, kind == ALL_IN_RAISE)
        elif kind == ALL_IN_RAISE and amount == builder.stack_left(player):
            builder.pay(RAISE, player, amount, True)
        elif kind in (RAISE, ALL_IN_RAISE):
            builder.pay_to(RAISE, player, amount, kind == ALL_IN_RAISE)
        elif kind == BOTH_BLINDS:
            raise ValueError("a blind is posted after the deal")
        else:
            builder.pay(BET if kind == DOUBLE_BET else kind, player, amount)

    def _read_summary(self, line: str) -> None:
        if line.startswith(("Total Pot", "Total pot")):
            read_pot(self.builder, line)
        elif line.startswith("Board ["):
            read_board(self.builder, line)
        elif line.startswith(("Seat+", "Seat ")) and line[5:6].isdigit():
            read_result(self.seating, line)
        else:
            move = move_of(line.rpartition(" : ")[2])
            if move is None or move.kind != NOTICE:
                self.pass_over(line)

    def is_whole(self) -> bool:
        return self.hand.stated_pot != UNSTATED and self.hand_text.text.endswith("\n")

    def _ends_at_bare_summary(self) -> bool:
        """Zone Poker prints nothing more once the hero has been moved to his next table."""
        whole = self.hand_text.text.endswith((_SUMMARY, "\n"))
        return self.zone and self.section == SUMMARY and whole

    def _pot(self) -> int:
        stated = self.hand.stated_pot
        return self.builder.total_put_in() if stated == UNSTATED else stated

    def conclude(self) -> None:
        hand, builder = self.hand, self.builder
        if hand.stated_pot == UNSTATED and not self._ends_at_bare_summary():
            raise Truncated("the hand stops before its summary's pot line")
        if hand.contradiction_line == builder.line and not self.hand_text.text.endswith("\n"):
            raise Truncated("the hand is cut off in mid-line")
        if self.repeated_award and builder.total_won() > self._pot():
            builder.line = self.repeated_award
            raise ValueError(_REPEATED)
        hand.hero = self.seating.find(self.seating.hero)
        if not hand.limit:
            limit_from_bets(hand, self.high or hand.stakes.big_blind)
        if not self.stud:
            settle_blinds(builder, self.low, self.high)
        elif self.high and not hand.tournament:
            stakes_from_pair(builder, self.low, self.high)
        else:
            stud_stakes_from_play(builder)
