"""An OHH hand's players, rounds and pots."""

from json import JSONDecodeError
from typing import Final

from ingest import events as ev
from ingest.cards import Cards
from ingest.hand_text import HandText
from ingest.identity import play_id
from ingest.inference import PassedOver
from ingest.inferences.game_from_cards import game_from_cards
from ingest.inferences.sitting_out import leave_out_idle_players
from ingest.model import AWARDS, RAKE_STATED, SILENT_RETURNS, UNSEEN_DRAWS, UNSTATED, Hand
from ingest.readers.ohh import table
from ingest.readers.ohh.document import Document, amount_in, cards_in, objects_in
from ingest.readers.shared.bomb_pots import refuse_bomb_pot
from ingest.readers.shared.card_lists import known
from ingest.readers.shared.dealing import (
    deal_stud_in_order,
    first_street,
)
from ingest.readers.shared.document_reader import DocumentReader, Fields, number_of, text_of
from ingest.readers.shared.text_reader import Truncated, Unsupported
from poker.games import DRAW_GAMES, GAMES, STUD_GAMES

_POSTS: Final = {
    "post ante": ev.ANTE, "post sb": ev.SMALL_BLIND, "post bb": ev.BIG_BLIND,
    "straddle": ev.STRADDLE, "post dead": ev.DEAD_BLIND, "post extra blind": ev.POST,
}  # fmt: skip
_TURNS: Final = {
    "fold": ev.FOLD, "check": ev.CHECK, "call": ev.CALL, "bet": ev.BET, "raise": ev.RAISE,
    "bring in": ev.BRING_IN, "post bring in": ev.BRING_IN,
}  # fmt: skip
_WAGERS: Final = ("call", "bet", "raise", "post sb", "post bb", "straddle")
_COMINGS_AND_GOINGS: Final = (
    "sits down",
    "stands up",
    "added chips",
    "add to stack",
    "added to stack",
)
# What these pay is outside the pot, or is in `pots` as well.
_BOOKKEEPING: Final = ("player adjustment", "payout")
# Against the standard, these write a call or a raise as the player's total for the round.
_SITES_WITH_TOTALS: Final = ("Ten-Four",)


class OhhReader(DocumentReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self._document = Document(hand_text.text, hand_text.line)
        self._players: dict[str, int] = {}  # by id
        self._early: list[tuple[int, Cards, int]] = []  # deals that are listed before the posts
        self._totals = False
        self._street = 0
        self._run = 0  # the board that is being dealt
        self._dealt: list[str] = []  # the street of each round with board cards

    def build(self) -> Hand:
        builder, hand = self.builder, self.hand
        try:
            fields = self._document.load()
        except JSONDecodeError as error:
            builder.line += error.lineno - 1
            raise ValueError(f"the JSON is not valid ({error.msg})") from None
        table.describe(hand, fields)
        self._totals = hand.site in _SITES_WITH_TOTALS and "handaudit" not in fields
        hand.records = AWARDS | SILENT_RETURNS | (UNSEEN_DRAWS if hand.game in DRAW_GAMES else 0)
        self._seat(objects_in(fields, "players"))
        if hand.button < min(1, hand.seats[0].number):
            hand.button = UNSTATED  # writers put 0 for a dead button
        for at, round_ in enumerate(objects_in(fields, "rounds")):
            self._round(round_, at == 0)
        self._begin()
        self._pay_out(objects_in(fields, "pots"))
        table.settle_stakes(builder, fields)
        game_from_cards(hand)
        leave_out_idle_players(builder)
        hand.hero = self._players.get(text_of(fields.get("hero_player_id")), ev.NOBODY)
        hand.hand_id = hand.hand_id or play_id(hand)
        builder.read_note(fields.get("handaudit"))
        return builder.finish()

    def _point_at(self, fields: Fields) -> None:
        self.builder.line = self._document.line_of(fields)

    def _seat(self, players: list[Fields]) -> None:
        """The list may hold players who sit out, so only taking part counts as being dealt in."""
        if not players:
            raise ValueError("players is missing")
        seats = []
        for player in players:
            self._point_at(player)
            if player.get("starting_stack") in (None, ""):
                raise ValueError("starting_stack is missing")
            number = number_of(player.get("seat"), "seat")
            name, stack = text_of(player.get("name")), amount_in(player, "starting_stack")
            seats.append(self.builder.seat(number, name or f"Seat {number}", stack, False))
            seats[-1].anonymous = not name
        for player, seat in zip(players, seats, strict=True):
            self._point_at(player)
            key, index = text_of(player.get("id")), self.hand.seats.index(seat)
            if not key or key in self._players:
                raise ValueError("every player needs an id of his own")
            self._players[key] = index
            if self.hand.game not in STUD_GAMES and known(cards_in(player)):
                self._early.append((index, cards_in(player), self.builder.line))

    def _player(self, fields: Fields) -> int:
        key = text_of(fields.get("player_id"))
        if key not in self._players:
            raise ValueError(f"no player has the id {key[:40]!r}")
        return self._players[key]

    def _begin(self) -> None:
        builder = self.builder
        if builder.street_name:
            return
        builder.street(first_street(self.hand.game))
        line = builder.line
        for player, cards, dealt_at in self._early:
            builder.line = dealt_at
            self._deal(player, cards)
        builder.line = line

    def _round(self, round_: Fields, first: bool) -> None:
        self._point_at(round_)
        name, cards = text_of(round_.get("street")).lower(), cards_in(round_)
        actions = objects_in(round_, "actions")
        if not first and (cards or actions or name == "postdraw"):
            self._begin()
            if name != "showdown":
                self._next_street(name, cards)
        if cards:
            self._begin()
            board = self.builder.boards[0]
            if len(cards) > len(board) > 0 and cards[: len(board)] == board:
                cards = cards[len(board) :]  # some writers repeat the board so far
            self.builder.board(cards, run=self._run)
        for action in actions:
            self._point_at(action)
            self.reading = text_of(action.get("action"))
            self._act(action, self.reading.strip().lower().replace("-", " "))
        self.reading = ""

    def _next_street(self, name: str, cards: Cards) -> None:
        """Only flop games have published street names; the others go by their order."""
        builder = self.builder
        if self.hand.game in DRAW_GAMES:
            builder.street("draw")
            builder.end_draw()
        elif self.hand.game in STUD_GAMES:
            if not any([state.cards or state.bet for state in builder.states]):
                return  # the antes had a round to themselves
            if self._street + 1 == len(GAMES[self.hand.game].street_names):
                raise ValueError("there are more rounds than stud has")
            self._street += 1
            builder.street(GAMES[self.hand.game].street_names[self._street])
        elif name not in GAMES[self.hand.game].street_names:
            raise ValueError(f"{name[:40]!r} is not a street")
        elif name != "preflop":
            if cards:
                self._run = self._dealt.count(name)
                self._dealt.append(name)
            if not self._run:
                refuse_bomb_pot(builder)
                builder.street(name)

    def _act(self, action: Fields, verb: str) -> None:
        builder = self.builder
        amount = amount_in(action, "amount")
        if verb in ("added to pot", "add to pot"):
            builder.add(ev.HOUSE_MONEY, ev.NOBODY, amount)
            return
        if verb in _COMINGS_AND_GOINGS:
            return
        if verb in _BOOKKEEPING:
            undone = "its amount is not counted, since the hand's pots say who was paid"
            self.hand.passed_over += (PassedOver(builder.line, self.reading, undone),)
            return
        if verb in _WAGERS and action.get("amount") in (None, ""):
            raise ValueError("amount is missing")
        player, all_in = self._player(action), action.get("is_allin") is True
        if verb == "dealt cards":
            self._deal(player, cards_in(action))
        elif self.hand.game in STUD_GAMES and verb in ("post sb", "post bb"):
            self._turn(ev.BRING_IN, player, amount, all_in)
        elif verb == "post dead" and amount > self.hand.stakes.big_blind > 0:
            builder.post_both(player, amount, all_in)
        elif verb in _POSTS:
            builder.pay(_POSTS[verb], player, amount, all_in)
        elif verb in _TURNS:
            self._turn(_TURNS[verb], player, amount, all_in)
        elif verb in ("shows cards", "show cards", "mucks cards", "muck cards"):
            self._begin()
            cards = cards_in(action)
            if verb.startswith("show"):
                builder.show(player, cards)
            else:
                builder.muck(player, cards)
        else:
            raise ValueError("this action is not one of the standard's")

    def _deal(self, player: int, cards: Cards) -> None:
        builder = self.builder
        held = builder.states[player].cards
        if not builder.street_name:
            self._early.append((player, cards, builder.line))
        elif not cards or cards == held or builder.street_name == "postdraw":
            builder.states[player].took_part = True
        elif self.hand.game not in STUD_GAMES:
            builder.deal(player, cards)
        elif builder.street_name == first_street(self.hand.game) and not held and len(cards) == 1:
            builder.deal_stud(player, (), cards)
        else:
            repeated = len(cards) > len(held) and cards[: len(held)] == held
            deal_stud_in_order(builder, player, cards[len(held) :] if repeated else cards)

    def _turn(self, kind: int, player: int, amount: int, all_in: bool) -> None:
        builder = self.builder
        self._begin()
        if len(builder.boards) > 1 and len(builder.boards[0]) < 5:
            raise Unsupported("a hand that is played on two boards at once is not audited")
        if kind in (ev.FOLD, ev.CHECK):
            if amount:
                raise ValueError("a check or a fold cannot have an amount")
            if kind == ev.FOLD:
                builder.fold(player)
            else:
                builder.add(kind, player)
        elif self._totals:
            builder.pay_to(kind, player, amount, all_in)
        else:
            builder.pay(kind, player, amount, all_in)

    def _pay_out(self, pots: list[Fields]) -> None:
        builder = self.builder
        if not pots:
            raise Truncated("the hand has no pots")
        for pot in pots:
            self._point_at(pot)
            for kind, key in ((ev.RAKE, "rake"), (ev.FEE, "jackpot")):
                if amount_in(pot, key):
                    builder.add(kind, ev.NOBODY, amount_in(pot, key))
            for win in objects_in(pot, "player_wins"):
                self._pay(win)
        if any([pot.get("rake") is not None for pot in pots]):
            self.hand.records |= RAKE_STATED
        if all([pot.get("amount") is not None for pot in pots]):
            self._point_at(pots[0])
            builder.state_pot(sum([amount_in(pot, "amount") for pot in pots]))

    def _pay(self, win: Fields) -> None:
        builder = self.builder
        self._point_at(win)
        player = self._player(win)
        if amount_in(win, "cashout_amount"):
            builder.add(ev.CASH_OUT, player, amount_in(win, "cashout_amount"))
        elif amount_in(win, "win_amount"):
            builder.award(player, amount_in(win, "win_amount"))
        if amount_in(win, "bonus_amount"):
            builder.add(ev.SIDE_PAYMENT, player, amount_in(win, "bonus_amount"))
