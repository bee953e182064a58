"""The lines of play. Each begins `Player NAME`, and every amount is the chips that it adds."""

import re
from typing import Final

from ingest import events as ev
from ingest.cards import UNKNOWN, Cards
from ingest.hand_text import HandText
from ingest.inferences.abandoned import cancel_abandoned
from ingest.inferences.all_in_posts import name_all_in_posts
from ingest.model import AWARDS, RAKE_STATED, UP_CARDS
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.card_lists import bracketed, card_list, joined
from ingest.readers.shared.clock import find_time
from ingest.readers.shared.dealing import deal_stud_in_order, first_street
from ingest.readers.shared.text_reader import TextReader, Truncated
from ingest.readers.winning_old.header import read_game, settle_stakes
from ingest.readers.winning_old.summary import MONEY, Summary
from poker.games import GAMES, STUD_GAMES

_BUTTON: Final = re.compile(r"Seat (\d{1,3}) is the button")
_SEAT: Final = re.compile(rf"Seat (\d{{1,3}}): (.{{0,100}}) \(({MONEY})\)\.?")
_STREET: Final = re.compile(r"\*\*\* ([A-Za-z ]{1,20}) \*\*\*:?(.{0,100})")
_UNCALLED: Final = re.compile(rf"Uncalled bet \(({MONEY})\) returned to (.{{1,100}})")
_POSTS: Final = {
    "ante": ev.ANTE, "posts ante": ev.ANTE, "has small blind": ev.SMALL_BLIND,
    "has big blind": ev.BIG_BLIND, "post": ev.POST, "straddle": ev.STRADDLE,
}  # fmt: skip
_BETS: Final = {
    "call": ev.CALL, "bet": ev.BET, "raise": ev.RAISE, "bring in": ev.BRING_IN,
    "brings in": ev.BRING_IN,
}  # fmt: skip
_MOVE: Final = re.compile(
    r"(?P<dealt>received (?:a )?card)(?:\.|: \[(?P<card>[^\]]{1,3})\])"
    r"|(?P<bare>fold|check|muck)s?(?: cards| hand)?"
    rf"|(?P<verb>{'|'.join([*_POSTS, *_BETS])}|all-?in|cap)s? \((?P<added>{MONEY})\)"
    r"(?P<dead> as a dead bet)?"
    r"|is timed out\.|sitting out|wait BB|is disconnected\.?|is connected\.?"
)


class OldWinningReader(TextReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self._lines_read = 0
        self._low = self._high = 0
        self._dealt: list[tuple[int, Cards, int]] = []  # seat index, card and line
        self._all_in_posts: list[ev.Event] = []
        self._stud_street = 0
        self._summary: Summary | None = None
        self._ended = False

    def read_line(self, line: str) -> None:
        self._lines_read += 1
        if self._lines_read == 1:
            self.hand.started_at = find_time(line)
            self.hand.records = AWARDS | RAKE_STATED | UP_CARDS
        elif self._lines_read == 2:
            self._low, self._high = read_game(self.hand, line)
        elif line.startswith("Game ended at"):
            self._ended = True
        elif self._summary is not None:
            if not self._summary.read(line):
                self.pass_over(line)
        elif line.startswith("Player "):
            self._read_move(line)
        elif not (self._read_dealer(line) or self._is_chat(line)):
            self.pass_over(line)

    def _is_chat(self, line: str) -> bool:
        return self.builder.names.leading(line, ": ")[0] != ev.NOBODY

    def is_whole(self) -> bool:
        return self._ended

    def _read_dealer(self, line: str) -> bool:
        builder = self.builder
        if (seat := _SEAT.fullmatch(line)) is not None:
            if seat[2]:
                builder.seat(int(seat[1]), seat[2], parse_amount(seat[3]), False)
        elif (street := _STREET.fullmatch(line)) is not None:
            self._street(street[1].lower(), street[2])
        elif (uncalled := _UNCALLED.fullmatch(line)) is not None:
            builder.give_back(builder.player(uncalled[2]), parse_amount(uncalled[1]))
        elif (button := _BUTTON.fullmatch(line)) is not None:
            if self.hand.game not in STUD_GAMES:
                self.hand.button = int(button[1])
        elif line.strip("- ") == "Summary":
            self._record_deal()
            self._summary, self.play_is_over = Summary(builder), True
        else:
            return False
        return True

    def _street(self, title: str, rest: str) -> None:
        builder = self.builder
        self._record_deal()
        if self.hand.game in STUD_GAMES:
            # A stud header names the street that has just ended.
            streets = GAMES[self.hand.game].street_names
            if title != f"{streets[self._stud_street]} street" or title == f"{streets[-1]} street":
                raise ValueError("this street is out of place")
            self._stud_street += 1
            builder.street(streets[self._stud_street])
        elif title in ("flop", "turn", "river"):
            builder.street(title)
        else:
            raise ValueError("this street is not understood")
        groups = bracketed(rest)
        if groups:
            builder.board(groups[-1], joined(groups[:-1]))

    def _read_move(self, line: str) -> None:
        for player, phrase in self.builder.names.readings(line[7:]):
            move = _MOVE.fullmatch(phrase)
            if move is not None:
                self._move(player, move)
                return
        stranger = _MOVE.search(line[-100:])
        if stranger is None:
            if "(" in line or "[" in line or "received" in line:
                raise ValueError("this line is not understood")
            self.pass_over(line)
        elif stranger["dealt"] or stranger["bare"] or stranger["verb"]:
            raise ValueError("this player is not in the seat list, or his action is garbled")

    def _move(self, player: int, move: re.Match[str]) -> None:
        builder = self.builder
        if move["dealt"]:
            card = card_list(move["card"]) if move["card"] else (UNKNOWN,)
            self._dealt.append((player, card, builder.line))
        elif move["verb"]:
            self._pay(player, move["verb"], parse_amount(move["added"]), bool(move["dead"]))
        elif move["bare"]:
            self._record_deal()
            if move["bare"] == "fold":
                builder.fold(player)
            elif move["bare"] == "check":
                builder.add(ev.CHECK, player)
            else:
                builder.does_not_show(player)

    def _pay(self, player: int, verb: str, amount: int, dead: bool) -> None:
        builder = self.builder
        if verb in _POSTS:
            if not self.hand.events and len({deal[0] for deal in self._dealt}) == len(self._dealt):
                self._dealt = []  # one card each was the draw for the button
            builder.pay(ev.DEAD_BLIND if dead else _POSTS[verb], player, amount)
            return
        self._record_deal()
        if verb in _BETS:
            builder.pay(_BETS[verb], player, amount)
        elif not builder.street_name:
            self._all_in_posts.append(builder.pay(ev.ANTE, player, amount, True))
        elif builder.street_name == first_street(self.hand.game) and not builder.standing:
            builder.bring_in(player, amount, True)
        else:
            builder.all_in(player, amount)

    def _record_deal(self) -> None:
        """Cards come one a line, and no header says that the first street has begun."""
        if not self._dealt:
            return
        builder, now = self.builder, self.builder.line
        if not builder.street_name:
            name_all_in_posts(builder, self._all_in_posts)
            builder.line = self._dealt[0][2]
            builder.street(first_street(self.hand.game))
        for player, card, line in self._dealt:
            builder.line = line
            if self.hand.game not in STUD_GAMES:
                builder.deal(player, card)
                continue
            if card != (UNKNOWN,) and not builder.states[player].cards:
                self.hand.hero = player
            deal_stud_in_order(builder, player, card)
        self._dealt, builder.line = [], now

    def conclude(self) -> None:
        builder, summary = self.builder, self._summary
        if summary is None or not summary.pot_seen or not self._ended:
            raise Truncated("the hand stops before its end")
        summary.pay_out()
        if not builder.street_name and not builder.total_won() and not builder.total_put_in():
            cancel_abandoned(builder, "abandoned before the deal")
        settle_stakes(builder, self._low, self._high, summary.raked)
