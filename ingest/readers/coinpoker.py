"""Reads a CoinPoker hand: the PokerStars layout, with verbs in capitals and splash pots."""

import re
from typing import Final

from ingest.events import AWARD, POST, RAISE, STRADDLE, STREET
from ingest.hand_text import HandText, SetAside
from ingest.inferences.splash_outside_pot import leave_splash_outside
from ingest.model import AWARDS, BOMB_POT, NO_LIMIT, POT_LIMIT, RAKE_STATED, TOURNAMENT_CHIPS, Hand
from ingest.readers.pokerstars.moves import Move
from ingest.readers.pokerstars.reader import StarsReader
from ingest.readers.shared.amounts import AMOUNT, currency_in, parse_amount
from ingest.readers.shared.bomb_pots import is_bomb_pot
from ingest.readers.shared.card_lists import bracketed, joined
from ingest.readers.shared.clock import find_time
from ingest.readers.shared.game_titles import LIMITS, game_titled

_HEADER: Final = re.compile(
    r"CoinPoker Hand #(\w{1,30}): (.{1,200}?) ?\(([^()/]{1,30}(?:/[^()/]{1,30}){1,3})\)(.{0,200})"
)
_GAMES: Final = {
    "NLH": ("holdem", NO_LIMIT), "PLO": ("omaha", POT_LIMIT), "PLO4": ("omaha", POT_LIMIT),
    "PLO5": ("5-card-omaha", POT_LIMIT), "PLO6": ("6-card-omaha", POT_LIMIT),
}  # fmt: skip
_CODE: Final = re.compile(r"\b(?:NLH|PLO ?[456]?)\b")
_TITLE: Final = re.compile(r"(?:Tournament #(\d+),? .*?)?((?:\d Card )?\S+(?: Hi/Lo)?) (\w+ Limit)")
_TOURNAMENT: Final = re.compile(r"Tournament '.{0,200}' '(\w{1,30})'")
_SPLASH: Final = re.compile(r"(?:[A-Z]{1,12} )?SPLASH dropped (.{1,30})")
_WON: Final = re.compile(r"won \(([^()]{1,30})\)")
_NOTICES: Final = ("Hand was run", "Game ended")


class CoinReader(StarsReader):
    def __init__(self, hand_text: HandText) -> None:
        super().__init__(hand_text, "coinpoker")
        self.splash = 0
        self.posted: dict[int, int] = {}  # by `AUTOBB`

    def read_header(self, line: str) -> None:
        hand = self.hand
        match = _HEADER.fullmatch(line)
        if match is None:
            raise ValueError("the header is not understood")
        hand.hand_id, hand.records = match[1], AWARDS | RAKE_STATED
        hand.started_at = find_time(match[4].strip(" -"))
        hand.currency = currency_in(match[3]) or hand.currency
        code, title = _CODE.search(match[2]), _TITLE.match(match[2])
        if code is not None:
            hand.game, hand.limit = _GAMES[code[0].replace(" ", "")]
        elif title is not None and title[3].lower() in LIMITS:
            hand.game, hand.limit = game_titled(title[2]), LIMITS[title[3].lower()]
            if title[1]:
                hand.tournament, hand.currency = title[1], TOURNAMENT_CHIPS
        else:
            hand.game, hand.limit = game_titled(match[2]), NO_LIMIT
        sizes = [parse_amount(size) for size in re.findall(AMOUNT, match[3])]
        hand.stakes.small_blind, hand.stakes.big_blind = sizes[:2]
        hand.stakes.ante = sizes[2] if len(sizes) == 3 else 0

    def read_phrase(self, player: int, phrase: str) -> bool:
        builder = self.builder
        verb, _, figure = phrase.partition(" ")
        if verb == "ALLIN":
            builder.all_in(player, parse_amount(figure))
        elif verb == "RETURN":
            builder.give_back(player, parse_amount(figure))
        elif verb in ("AUTOBB", "STRADDLE"):
            self._post_after_deal(POST if verb == "AUTOBB" else STRADDLE, player, figure)
        else:
            return super().read_phrase(player, phrase.replace(" ALLIN", " and is all-in"))
        return True

    def _post_after_deal(self, kind: int, player: int, figure: str) -> None:
        """The line follows the deal, but the chips are a forced bet like any other."""
        amount = parse_amount(figure.removesuffix(" ALLIN"))
        self.builder.pay(kind, player, amount, figure.endswith(" ALLIN"))
        if kind == POST:
            self.posted[player] = amount
        events = self.hand.events
        if self.builder.street_name == "preflop":
            deal = [event.kind for event in events].index(STREET)
            events.insert(deal, events.pop())

    def play(self, player: int, move: Move) -> None:
        """The total of a raise leaves out the raiser's `AUTOBB`."""
        if move.kind == RAISE and self.posted and self.builder.street_name == "preflop":
            total = move.total + self.posted.get(player, 0)
            self.builder.pay_to(RAISE, player, total, move.all_in)
        else:
            super().play(player, move)

    def read_street(self, title: str, rest: str) -> None:
        if title.endswith("FLOP") and is_bomb_pot(self.builder):
            self.hand.records |= BOMB_POT
            self.hand.stakes.ante = 0  # the header's is the table's usual one
        super().read_street(title, rest)

    def read_dealer_line(self, line: str) -> None:
        hand = self.hand
        if (splash := _SPLASH.fullmatch(line)) is not None:
            self.splash += parse_amount(splash[1])
        elif (tournament := _TOURNAMENT.match(line)) is not None and not hand.seats:
            self.read_table("Table " + line.removeprefix("Tournament "))
            hand.table = hand.tournament = tournament[1]
            hand.currency = TOURNAMENT_CHIPS
        else:
            super().read_dealer_line(line)

    def read_summary(self, line: str) -> None:
        if not (line.startswith(_NOTICES) or self._read_result_of_one_pot(line)):
            super().read_summary(line)

    def _read_result_of_one_pot(self, line: str) -> bool:
        """A player who wins several pots may be credited with only some of them."""
        builder = self.builder
        player, result = builder.names.leading(line.partition(": ")[2])
        awards = [e.amount for e in self.hand.events if e.kind == AWARD and e.player == player]
        stated = [parse_amount(amount) for amount in _WON.findall(result)]
        if not 0 < len(stated) < len(awards) or not set(stated) <= set(awards):
            return False
        builder.states[player].in_summary = True
        builder.reveal(player, joined(bracketed(result)), " " + result)
        return True

    def conclude(self) -> None:
        super().conclude()
        for seat in self.hand.seats:
            seat.anonymous = re.fullmatch("[0-9a-f]{8}", seat.name) is not None
        if self.splash:
            leave_splash_outside(self.builder, self.splash)


def parse(hand_text: HandText) -> Hand | SetAside:
    return CoinReader(hand_text).read()
