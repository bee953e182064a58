"""Reads a Seals With Clubs hand, which has no colons, no currency and no summary."""

import re
from typing import Final

from ingest.events import (
    ANTE,
    BET,
    BIG_BLIND,
    CALL,
    CHECK,
    NOBODY,
    RAISE,
    RAKE,
    SMALL_BLIND,
    STRADDLE,
)
from ingest.hand_text import HandText, SetAside
from ingest.model import AWARDS, RAKE_STATED, TOURNAMENT_CHIPS, Hand
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.card_lists import bracketed, joined
from ingest.readers.shared.clock import find_time
from ingest.readers.shared.game_titles import LIMITS, game_titled
from ingest.readers.shared.posted_stakes import stakes_from_pair
from ingest.readers.shared.text_reader import NOT_UNDERSTOOD, TextReader, Truncated

_SUM: Final = r"(\d[\d.,]{0,20})"
_HEADER: Final = re.compile(r"Hand #([\d-]{1,40}) - (.{1,60})")
_GAME: Final = re.compile(
    rf"Game: (NL|PL|FL|Limit) (.{{1,40}}?) \((.{{1,60}})\) - \w+ {_SUM}/{_SUM}"
    rf"(?:.{{1,9}}Ante {_SUM})?"
)
_SEAT: Final = re.compile(rf"Seat (\d{{1,2}}): (.+) \({_SUM}\)( - .{{1,40}})?")
_STREET: Final = re.compile(r"\*\* (Hole Cards|Flop|Turn|River|.{0,20}Show Down) \*\*(.{0,60})")
_PAYS: Final = re.compile(rf"([a-z &]{{4,30}}) {_SUM}( \(All-in\))?")
_KINDS: Final = {
    "calls": CALL, "bets": BET, "posts ante": ANTE, "posts small blind": SMALL_BLIND,
    "posts big blind": BIG_BLIND, "posts straddle": STRADDLE, "straddles": STRADDLE,
}  # fmt: skip
_AWARD: Final = re.compile(rf"(?:wins|splits) [\w ]{{0,20}}Pot[\w ]{{0,9}} \({_SUM}\)(?: with .+)?")
_RAKE: Final = re.compile(rf"Rake \({_SUM}\)")
_CHAT: Final = re.compile(r'.{1,40}: ".*"')
_REMARK: Final = re.compile(
    r"adds \S+ chips|has timed out|finishes tournament|is (?:dis|re)?connected|rebuys|sits "
)


class SealsReader(TextReader):
    def __init__(self, hand_text: HandText) -> None:
        super().__init__(hand_text, "sealswithclubs")
        self.hand.records = AWARDS | RAKE_STATED
        self.sizes = (0, 0)
        self.raked = False  # a rake line closes each pot

    def read_line(self, line: str) -> None:
        hand, builder = self.hand, self.builder
        if not hand.hand_id:
            header = _HEADER.fullmatch(line)
            if header is None:
                raise ValueError("the header is not understood")
            hand.hand_id, hand.started_at = header[1], find_time(header[2])
        elif not hand.game:
            self._read_game(line)
        elif not hand.seats and line.startswith(("Site: ", "Table: ")):
            hand.table = line.partition(": ")[2] if line.startswith("Table") else hand.table
        elif not hand.events and (seat := _SEAT.fullmatch(line)) is not None:
            playing = not seat[4] or bool(hand.tournament)
            builder.seat(int(seat[1]), seat[2], parse_amount(seat[3]), playing)
        elif (street := _STREET.fullmatch(line)) is not None:
            self._read_street(street[1].lower(), street[2])
        elif line.startswith("Dealt to ") and " [" in line:
            name, _, cards = line[9:].rpartition(" [")
            builder.deal(builder.player(name), joined(bracketed("[" + cards)))
        elif (rake := _RAKE.match(line)) is not None:
            builder.add(RAKE, NOBODY, parse_amount(rake[1]))
            self.raked = True
        elif not (self._read_player_line(line) or _CHAT.fullmatch(line)):
            self.pass_over(line)

    def _read_player_line(self, line: str) -> bool:
        readings = self.builder.names.readings(line)
        return any(self._read_phrase(player, phrase) for player, phrase in readings)

    def _read_game(self, line: str) -> None:
        hand = self.hand
        game = _GAME.match(line)
        if game is None:
            raise ValueError(NOT_UNDERSTOOD)
        hand.limit, hand.game = LIMITS[game[1].lower()], game_titled(game[2])
        self.sizes = (parse_amount(game[4]), parse_amount(game[5]))
        hand.stakes.ante = parse_amount(game[6] or "0")
        if "+" in game[3]:  # an entry fee, where a cash game has its range of buy-ins
            hand.tournament, hand.currency = hand.hand_id.partition("-")[0], TOURNAMENT_CHIPS

    def _read_street(self, title: str, rest: str) -> None:
        builder, cards = self.builder, joined(bracketed(rest))
        if title == "hole cards":
            builder.street("preflop")
        elif not title.endswith("show down"):
            builder.street(title)
            builder.board(cards)
        else:
            if builder.street_name != "showdown":
                builder.street("showdown")
            if cards:
                builder.check_board(cards)

    def _read_phrase(self, player: int, phrase: str) -> bool:
        builder = self.builder
        if phrase == "folds":
            builder.fold(player)
        elif phrase == "checks":
            builder.add(CHECK, player)
        elif phrase == "has the dealer button":
            self.hand.button = self.hand.seats[player].number
        elif phrase.startswith("shows ["):
            builder.show(player, bracketed(phrase)[0])
        elif phrase.startswith("mucks"):
            builder.muck(player, joined(bracketed(phrase)))
        elif (award := _AWARD.fullmatch(phrase)) is not None:
            builder.award(player, parse_amount(award[1]))
            self.raked = False
        elif (pays := _PAYS.fullmatch(phrase)) is not None:
            return self._pay(player, pays[1], parse_amount(pays[2]), bool(pays[3]))
        else:
            return _REMARK.match(phrase) is not None
        return True

    def _pay(self, player: int, verb: str, amount: int, all_in: bool) -> bool:
        builder = self.builder
        if verb in _KINDS:
            builder.pay(_KINDS[verb], player, amount, all_in)
        elif verb == "raises to":
            builder.pay_to(RAISE, player, amount, all_in)
        elif verb == "posts small & big blind":
            stakes_from_pair(builder, *self.sizes)
            builder.post_both(player, amount, all_in)
        elif verb == "refunded":
            builder.give_back(player, amount)
        else:
            return False
        return True

    def conclude(self) -> None:
        builder = self.builder
        if not builder.total_won() or not (self.raked or builder.money_adds_up()):
            raise Truncated("the hand stops before the pot is settled")
        stakes_from_pair(builder, *self.sizes)
        for player, state in enumerate(builder.states):
            if state.took_part:
                builder.does_not_show(player)


def parse(hand_text: HandText) -> Hand | SetAside:
    return SealsReader(hand_text).read()
