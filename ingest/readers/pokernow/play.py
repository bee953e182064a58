"""The play of a PokerNow hand, which its two formats tell alike."""

from typing import Final

from ingest.cards import Cards
from ingest.events import ANTE, BET, CALL, CHECK, FOLD, POST, RAISE, SMALL_BLIND, STRADDLE
from ingest.model import AWARDS, BOMB_POT, RAKE_STATED
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import known
from ingest.readers.shared.text_reader import Truncated

STREETS: Final = ("flop", "turn", "river")


class Play:
    def __init__(self, builder: HandBuilder) -> None:
        self.builder = builder
        self.hand = builder.hand
        self.hand.records = AWARDS | RAKE_STATED  # no rake is taken
        self.dealt: tuple[int, Cards, int] | None = None  # the owner, his cards and their line
        self.deal_inferred = ""

    def seat(self, players: list[tuple[int, str, str, int, int]]) -> None:
        """Each is a seat number, name, id, stack and line. Namesakes go by their ids as well."""
        names = [player[1] for player in players]
        for number, name, player_id, stack, line in players:
            self.builder.line = line
            if not name:
                raise ValueError("a player has no name")
            self.builder.seat(number, f"{name} @ {player_id}" if names.count(name) > 1 else name,
                              stack, stack > 0)  # fmt: skip

    def begin(self) -> None:
        """Nothing marks the deal, and the owner's cards are given before the blinds."""
        builder = self.builder
        if builder.street_name:
            return
        builder.odd_blinds = False  # a late post is worded as one
        builder.street("preflop")
        if self.dealt is not None:
            player, cards, line = self.dealt
            deal = builder.deal(player, cards)
            deal.line, deal.inferred = line, self.deal_inferred

    def act(self, kind: int, player: int, total: int = 0, all_in: bool = False) -> None:
        """A post or a turn. Calls, bets, raises and straddles give his total on the street."""
        builder = self.builder
        if kind < ANTE:
            self.begin()
        if kind == FOLD:
            builder.fold(player)
        elif kind == CHECK:
            builder.add(CHECK, player)
        elif kind in (CALL, BET, RAISE):
            if not builder.standing:
                kind = BET  # the smallest bet is recorded as a call
            elif kind == BET:
                kind = RAISE
            builder.pay_to(kind, player, total, all_in and not self._covers_all(player, total))
        elif kind == POST and builder.states[player].bet:
            self._make_up_blind(player, total)
        elif kind == STRADDLE:
            builder.pay_to(kind, player, total, all_in)
        else:
            builder.pay(kind, player, total, all_in)

    def _covers_all(self, player: int, total: int) -> bool:
        """An all-in may be trimmed to what the others can call, and still be worded as one."""
        builder = self.builder
        return all([
            state.folded or state.bet + builder.stack_left(other) <= total
            for other, state in enumerate(builder.states)
            if other != player
        ])  # fmt: skip

    def _make_up_blind(self, player: int, total: int) -> None:
        """A missed big blind that is owed by the small blind includes it, so they are one post."""
        if total > self.builder.states[player].bet:
            self._take_back(player)
            self.builder.pay(POST, player, total)

    def _take_back(self, player: int) -> None:
        state, live = self.builder.states[player], (SMALL_BLIND, POST)
        for event in [e for e in self.hand.events if e.player == player and e.kind in live]:
            self.hand.events.remove(event)
            state.put_in -= event.amount
            state.bet -= event.amount

    def pay_bomb(self, player: int, total: int, all_in: bool) -> None:
        """What everyone pays is an ante, and a total like any call."""
        self.hand.records |= BOMB_POT
        self._take_back(player)
        self.builder.pay(ANTE, player, total, all_in)

    def board(self, street: str, run: int, new: Cards, repeated: Cards) -> None:
        builder = self.builder
        self.begin()
        if not run:
            builder.street(street)
        builder.board(new, repeated, run)

    def show(self, player: int, cards: Cards) -> None:
        """Cards may be turned over one at a time, and after the pot has been paid."""
        builder = self.builder
        self.begin()
        state = builder.states[player]
        earlier = state.shown if state.muck is None else state.muck.cards
        if len(known(cards)) == 1:
            cards = tuple(dict.fromkeys(earlier + known(cards)))
        if state.muck is not None and not state.won:
            builder.muck(player, cards)
        elif not set(known(cards)) <= set(earlier) or len(set(cards)) < len(cards):
            builder.show(player, cards)

    def award(self, player: int, amount: int) -> None:
        self.begin()
        self.builder.award(player, amount)

    def close(self) -> None:
        """Once the pot is paid. A beaten hand is mucked without a word."""
        builder = self.builder
        if not builder.total_won():
            raise Truncated("the hand stops before the pot is awarded")
        for player, state in enumerate(builder.states):
            if state.took_part:
                builder.does_not_show(player)
