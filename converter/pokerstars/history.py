"""A hand's events as the lines of a PokerStars history. Cards that are not known are left out."""

from typing import Final

from converter.cards import known, whole_boards
from converter.pokerstars.heading import has_button_blind, heading, money
from converter.pokerstars.summary import PlayerState, summary
from converter.pokerstars.words import RUNS, STREETS, TRIPLE_DRAWS, hand_words
from converter.tables import Heading
from ingest import events as ev
from ingest.cards import UNKNOWN, Cards, cards_text
from ingest.events import Event
from ingest.model import Hand
from poker.games import FLOP, GAMES, STUD

_PAYMENTS: Final = {
    ev.CALL: "calls", ev.BET: "bets", ev.BRING_IN: "brings in for", ev.ANTE: "posts the ante",
    ev.SMALL_BLIND: "posts small blind", ev.BIG_BLIND: "posts big blind",
    ev.POST: "posts big blind", ev.STRADDLE: "posts straddle", ev.DEAD_BLIND: "posts dead blind",
}  # fmt: skip
_BOARD_SIZES: Final = {"FLOP": 3, "TURN": 4, "RIVER": 5}


class History:
    def __init__(self, hand: Hand, table: Heading) -> None:
        self.hand = hand
        self.game = GAMES[hand.game]
        self.lines = heading(hand, table)
        self.states = [PlayerState(seat.name) for seat in hand.seats]
        self.boards = whole_boards(hand)
        self.board: Cards = ()  # the first, so far
        self.level = 0
        self.short_post = False
        self.draws = 0
        self.when = ""
        self.dealing = False  # some cards have yet to be written
        for seat, state in zip(hand.seats, self.states, strict=True):
            if seat.number == hand.button and hand.stakes.small_blind:
                state.position = " (button)"

    def text(self) -> str:
        for event in self.hand.events:
            self._write(event)
        self._write_deals()
        lines = self.lines + summary(self.hand, self.states, self.boards, self.when)
        return "\n".join(lines) + "\n"

    def _write(self, event: Event) -> None:
        kind = event.kind
        if kind == ev.DEAL:
            self.states[event.player].new += known(event.cards + event.up)
            self.states[event.player].held += len(event.cards + event.up)
            self.dealing = True
            return
        if self.dealing:
            self._write_deals()
        if kind <= ev.DEAD_BLIND or kind == ev.FORFEIT:
            self._write_action(event, self.states[event.player])
        elif kind == ev.STREET:
            self._write_street(event.name)
        elif kind == ev.BOARD and not event.run:
            self._write_board(event)
        elif kind == ev.CANCEL:
            self.lines.append("Hand cancelled")
        elif event.player >= 0:
            self._write_other(event, self.states[event.player])

    def _write_action(self, event: Event, state: PlayerState) -> None:
        kind = event.kind
        if kind == ev.TIMEOUT:
            self.lines.append(f"{state.name} has timed out")
            kind = {"fold": ev.FOLD, "check": ev.CHECK}.get(event.name, kind)
        if kind == ev.TIMEOUT:
            self.lines.append(f"{state.name} is being treated as all-in")
        elif kind in (ev.FOLD, ev.FORFEIT):
            state.folded = state.folded or self.when
            self.lines.append(f"{state.name}: folds ")
        elif kind == ev.CHECK:
            self.lines.append(f"{state.name}: checks ")
        else:
            self.short_post = self.short_post or (event.all_in and kind >= ev.ANTE)
            state.put_in += event.amount
            capped = 0 < self.hand.stakes.cap <= state.put_in
            ending = " and has reached the cap" if capped else " and is all-in"
            words = self._payment(event, state) + (ending if event.all_in else "")
            self.lines.append(f"{state.name}: {words}")

    def _payment(self, event: Event, state: PlayerState) -> str:
        kind, before, hand = event.kind, self.level, self.hand
        if kind in (ev.ANTE, ev.DEAD_BLIND):
            state.dead_blind = event.amount if kind == ev.DEAD_BLIND else 0
            return f"{_PAYMENTS[kind]} {money(hand, event.amount)}"
        state.bet += event.amount
        state.has_bet = True
        if kind != ev.CALL:
            self.level = max(before, state.bet)
        if kind == ev.RAISE:
            rise = state.bet - before if state.bet > before else event.amount
            return f"raises {money(hand, rise)} to {money(hand, state.bet)}"
        words, amount = _PAYMENTS[kind], event.amount
        if kind in (ev.SMALL_BLIND, ev.BIG_BLIND):
            words = "posts button blind" if has_button_blind(hand) else words
            state.position += f" ({words.removeprefix('posts ')})"
        elif kind == ev.POST and amount != hand.stakes.big_blind:
            words = "posts"
        elif kind == ev.POST and self.lines[-1].startswith(f"{state.name}: posts dead"):
            self.lines.pop()
            words, amount = "posts small & big blinds", amount + state.dead_blind
        return f"{words} {money(hand, amount)}"

    def _write_street(self, name: str) -> None:
        if name == "postdraw":
            return
        if self.when:
            self.level = 0
            for state in self.states:
                state.bet = 0
        elif self.short_post:  # the others owe a full big blind all the same
            self.level = max(self.level, self.hand.stakes.big_blind)
        if name != "draw":
            title, self.when = STREETS[name]
        elif len(self.game.streets) > 3:
            title, self.when = TRIPLE_DRAWS[self.draws]
            self.draws += 1
        else:
            self.when = "after the Draw"  # a single draw has no heading
            return
        if title in _BOARD_SIZES and any(self._is_rerun(board, title) for board in self.boards):
            title = f"{RUNS[0]} {title}"
        self.lines.append(f"*** {title} ***")

    def _is_rerun(self, board: Cards, title: str) -> bool:
        return board[: _BOARD_SIZES[title]] != self.boards[0][: _BOARD_SIZES[title]]

    def _write_board(self, event: Event) -> None:
        before = self.board
        self.board += event.cards
        if len(self.board) < 3 and self.game.family == FLOP:
            self.lines.append(f"*** PRE-FLOP *** [{cards_text(self.board)}]")
        else:
            self.lines[-1] += _board_text(self.board, len(before))
        if self.board == self.boards[0]:
            self.lines += [
                f"*** {run} {title} ***{_board_text(board[:size], size - 1)}"
                for run, board in zip(RUNS, self.boards, strict=False)
                for title, size in _BOARD_SIZES.items()
                if self._is_rerun(board, title)
            ]

    def _write_deals(self) -> None:
        """Trackers take the first hand that is named for the hero's."""
        self.dealing = False
        hero = [self.states[self.hand.hero]] if self.hand.hero >= 0 else []
        for state in (hero if self.game.family == FLOP else []) + self.states:
            if state.new:
                held = f" [{cards_text(state.seen)}]" if state.seen else ""
                self.lines.append(f"Dealt to {state.name}{held} [{cards_text(state.new)}]")
                state.seen += state.new
                state.new = []

    def _write_other(self, event: Event, state: PlayerState) -> None:
        kind, name, amount = event.kind, state.name, money(self.hand, event.amount)
        if kind == ev.DISCARD:
            self._write_discard(event, state)
        elif kind == ev.RETURN:
            self.lines.append(f"Uncalled bet ({amount}) returned to {name}")
        elif kind == ev.SHOW and known(event.cards):
            self._write_show(self._as_dealt(event), state)
        elif kind == ev.MUCK:
            state.mucked = self._as_dealt(event)
            self.lines.append(
                f"{name}: " + ("doesn't show hand " if event.inferred else "mucks hand ")
            )
        elif kind == ev.CASH_OUT:
            self.lines.append(f"{name} cashed out the hand for {amount}")
        elif kind == ev.AWARD:
            state.won += event.amount
            self.lines.append(f"{name} collected {amount} from {event.name or 'pot'}")
            if self.when and not state.folded and not self._ever_shows(event.player):
                self.lines.append(f"{name}: doesn't show hand ")

    def _as_dealt(self, show: Event) -> Cards:
        """Trackers tell a stud card's street by its place in the hand."""
        cards = known(show.cards)
        deals = [
            one for one in self.hand.events if (one.kind, one.player) == (ev.DEAL, show.player)
        ]
        dealt = [card for deal in deals for card in deal.cards + deal.up]
        rest = [card for card in cards if card not in dealt]
        ordered = tuple(rest.pop(0) if card == UNKNOWN and rest else card for card in dealt)
        return ordered if self.game.family == STUD and sorted(ordered) == sorted(cards) else cards

    def _ever_shows(self, player: int) -> bool:
        return any(one.kind == ev.SHOW and one.player == player for one in self.hand.events)

    def _write_show(self, cards: Cards, state: PlayerState) -> None:
        state.shown = cards_text(cards)
        board = self.boards[0]
        whole = len(cards + board) >= self.game.cards or (
            len(cards) == state.held and not self.when
        )
        if self.game.pokerstars and whole:
            state.holding = hand_words(self.game, list(cards), list(board))
        holding = f" ({state.holding})" if state.holding and board == self.board else ""
        self.lines.append(f"{state.name}: shows [{state.shown}]{holding}")

    def _write_discard(self, event: Event, state: PlayerState) -> None:
        count = len(event.cards)
        state.held -= count
        line = f"discards {count} card{'' if count == 1 else 's'}" if count else "stands pat"
        if not count and state.seen:
            line += f" on [{cards_text(state.seen)}]"
        elif count and known(event.cards) == event.cards:
            line += f" [{cards_text(event.cards)}]"
        elif count:
            state.seen = []  # which of them he kept is not known
        state.seen = [card for card in state.seen if card not in event.cards]
        self.lines.append(f"{state.name}: {line}")


def _board_text(board: Cards, before: int) -> str:
    if before < 3:
        return f" [{cards_text(board)}]"
    return f" [{cards_text(board[:before])}] [{cards_text(board[before:])}]"
