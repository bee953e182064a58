"""Reads one hand of PokerNow's JSON export."""

import json
import re
from decimal import Decimal
from typing import Final

from ingest.cards import UNKNOWN, Cards, parse_card
from ingest.events import (
    ANTE,
    BIG_BLIND,
    CALL,
    CHECK,
    DEAD_BLIND,
    FOLD,
    POST,
    RAISE,
    SIDE_PAYMENT,
    SMALL_BLIND,
    STRADDLE,
)
from ingest.hand_text import HandText, SetAside
from ingest.inference import PassedOver
from ingest.model import NO_LIMIT, POT_LIMIT, Hand
from ingest.readers.pokernow.play import STREETS, Play
from ingest.readers.shared.document_reader import (
    DocumentReader,
    Fields,
    list_of,
    money_of,
    number_of,
    text_of,
)
from ingest.readers.shared.game_titles import game_titled
from ingest.readers.shared.text_reader import Truncated, Unsupported
from ingest.readers.shared.unknown_lines import RESULT_UNDONE

_OMAHA: Final = re.compile(r"(?:plo|omaha|oh?)_?([56])?_?(?:h|hi|(8|hl|hilo))?")
_KINDS: Final = {
    0: CHECK, 1: ANTE, 2: BIG_BLIND, 3: SMALL_BLIND, 4: POST, 5: DEAD_BLIND, 6: STRADDLE,
    7: CALL, 8: RAISE, 11: FOLD,
}  # fmt: skip
_BOARD: Final = 9
_AWARD: Final = 10
_SHOW: Final = 12
_VOTE: Final = 14  # on running it twice
_END: Final = 15
_RETURN: Final = 16
_BOUNTY: Final = 18
_BOARD_BEFORE: Final = (0, 3, 4)


def _fields(value: object, key: str) -> Fields:
    if not isinstance(value, dict):
        raise ValueError(f"{key} must be an object")
    return value


def _cards(value: object) -> Cards:
    listed = list_of(value, "cards")
    return tuple([UNKNOWN if card is None else parse_card(text_of(card)) for card in listed])


class JsonReader(DocumentReader):
    def __init__(self, hand_text: HandText) -> None:
        super().__init__(hand_text, "pokernow")
        self.session: Fields = json.loads(hand_text.context)
        self.play = Play(self.builder)
        self.cents = False
        self.bomb_pot = False
        self.ended = False

    def build(self) -> Hand:
        text = self.hand_text.text
        try:
            fields = _fields(json.loads(text, parse_float=Decimal), "a hand")
        except (json.JSONDecodeError, RecursionError) as error:
            if text.count("{") > text.count("}"):
                raise Truncated("the JSON stops in mid-hand") from error
            raise ValueError("the hand is not valid JSON") from error
        self._read_table(fields)
        self._read_players(list_of(fields.get("players"), "players"))
        events = list_of(fields.get("events"), "events")
        for event, line in zip(events, self._lines_of("payload", len(events)), strict=True):
            self.builder.line = line
            self._read_event(_fields(_fields(event, "an event").get("payload"), "payload"))
        self.play.close()
        return self.builder.finish()

    def _lines_of(self, key: str, count: int) -> list[int]:
        """The line of each of `count` uses of a key."""
        lines = [
            number
            for number, line in enumerate(self.hand_text.text.split("\n"), self.hand_text.line)
            for _ in re.finditer(rf'"{key}"\s*:', line)
        ]
        return lines if len(lines) == count else [self.hand_text.line] * count

    def _money(self, value: object, key: str) -> int:
        amount = money_of(value, key)
        return amount // 100 if self.cents else amount

    def _read_table(self, fields: Fields) -> None:
        hand = self.hand
        hand.hand_id, hand.table = text_of(fields.get("id")), text_of(self.session.get("gameId"))
        if not hand.hand_id:
            raise ValueError("id is missing")
        hand.number = number_of(fields.get("number"), "number")
        started = fields.get("startedAt")
        if isinstance(started, (int, Decimal)) and 0 < started < 10**13:
            hand.started_at = int(started) // 1000
        self._read_game(text_of(fields.get("gameType")))
        self.cents, self.bomb_pot = bool(fields.get("cents")), bool(fields.get("bombPot"))
        hand.stakes.small_blind = self._money(fields.get("smallBlind"), "smallBlind")
        hand.stakes.big_blind = self._money(fields.get("bigBlind"), "bigBlind")
        if fields.get("dealerSeat") is not None:
            hand.button = number_of(fields["dealerSeat"], "dealerSeat")

    def _read_game(self, code: str) -> None:
        hand, omaha = self.hand, _OMAHA.fullmatch(code.lower())
        if code == "th":
            hand.game, hand.limit = "holdem", NO_LIMIT
        elif omaha is None:
            raise Unsupported(f"{code[:60]!r} is not a game that is audited")
        else:
            cards = f"{omaha[1]} Card " if omaha[1] else ""
            hand.game = game_titled(cards + ("Omaha Hi/Lo" if omaha[2] else "Omaha"))
            hand.limit = POT_LIMIT

    def _read_players(self, listed: list[object]) -> None:
        players = [_fields(player, "a player") for player in listed]
        lines = self._lines_of("stack", len(players))
        self.play.seat([
            (number_of(one.get("seat"), "seat"), text_of(one.get("name")), text_of(one.get("id")),
             self._money(one.get("stack"), "stack"), line)
            for one, line in zip(players, lines, strict=True)
        ])  # fmt: skip
        for one, line in zip(players, lines, strict=True):
            if one.get("id") == self.session.get("playerId") and one.get("hand"):
                self.play.dealt = (self._player(one["seat"]), _cards(one["hand"]), line)

    def _player(self, seat: object) -> int:
        number = number_of(seat, "seat")
        for player, seated in enumerate(self.hand.seats):
            if seated.number == number:
                return player
        raise ValueError(f"seat {number} is not in the list of players")

    def _read_event(self, event: Fields) -> None:
        code = number_of(event.get("type"), "type")
        kind = _KINDS.get(code)
        before_flop = self.bomb_pot and not self.builder.street_name and code != _RETURN
        if before_flop and "value" in event and kind not in (DEAD_BLIND, POST):
            player, amount = self._payment(event)
            self.play.pay_bomb(player, amount, bool(event.get("allIn")))
        elif kind in (FOLD, CHECK):
            self.play.act(FOLD if kind == FOLD else CHECK, self._player(event.get("seat")))
        elif kind is not None:
            player, amount = self._payment(event)
            self.play.act(kind, player, amount, bool(event.get("allIn")))
        elif code == _BOARD:
            self._board(event)
        elif code == _SHOW:
            self.play.show(self._player(event.get("seat")), _cards(event.get("cards")))
        elif code == _RETURN:
            self.play.begin()
            player, amount = self._payment(event)
            self.builder.give_back(player, amount)
        elif code == _AWARD:
            player, amount = self._payment(event)
            self.play.show(player, _cards(event.get("cards") or []))
            self.play.award(player, amount)
        elif code == _BOUNTY:
            self._pay_bounties(event)
        elif code == _END:
            self.ended = True
        elif code != _VOTE:
            if "value" in event or ("cards" in event and not self.ended):
                raise ValueError(f"an event of type {code} is not understood")
            line = PassedOver(self.builder.line, f"an event of type {code}", RESULT_UNDONE)
            self.hand.passed_over += (line,)

    def _payment(self, event: Fields) -> tuple[int, int]:
        return self._player(event.get("seat")), self._money(event.get("value"), "value")

    def _board(self, event: Fields) -> None:
        turn, run = number_of(event.get("turn"), "turn"), number_of(event.get("run", 1), "run") - 1
        if not 1 <= turn <= len(STREETS):
            raise ValueError("turn must be 1, 2 or 3")
        boards = self.builder.boards
        shared = boards[0][: _BOARD_BEFORE[turn - 1]] if run == len(boards) else ()
        self.play.board(STREETS[turn - 1], run, _cards(event.get("cards")), shared)

    def _pay_bounties(self, event: Fields) -> None:
        for key, sign in (("paidBounties", -1), ("receivedBounties", 1)):
            for pair in list_of(event.get(key), key):
                seat, amount = list_of(pair, key)
                self.builder.add(SIDE_PAYMENT, self._player(seat), sign * self._money(amount, key))


def parse(hand_text: HandText) -> Hand | SetAside:
    return JsonReader(hand_text).read()
