"""A simulated hand as PokerStars would write it for one player at the table."""

from datetime import datetime
from typing import Final
from zoneinfo import ZoneInfo

from ingest import events as ev
from ingest.cards import cards_text
from ingest.events import Event
from ingest.model import FIXED_LIMIT, UNSTATED, Hand
from ingest.money import UNIT, money_text
from poker.games import FLOP
from poker.ranking.kinds import SHORT_DECK
from simulator.plan import TablePlan
from simulator.stars_words import LIMIT_NAMES, STREETS, TRIPLE_DRAWS, hand_words
from simulator.styles import HERO

_EASTERN: Final = ZoneInfo("America/New_York")
_PAYMENTS: Final = {
    ev.CALL: "calls", ev.BET: "bets", ev.BRING_IN: "brings in for", ev.ANTE: "posts the ante",
    ev.SMALL_BLIND: "posts small blind", ev.BIG_BLIND: "posts big blind",
}  # fmt: skip


def stars_text(plan: TablePlan, hand: Hand) -> str:
    history = History(plan, hand)
    history.write_heading()
    for event in hand.events:
        history.write(event)
    history.write_summary()
    return "\n".join(history.lines) + "\n\n\n\n"


def _dollars(amount: int) -> str:
    return "$" + money_text(amount)


def _stake(amount: int) -> str:
    """In a header, even whole amounts have their cents, if the other stake needs them."""
    return _dollars(amount) + ("" if amount % UNIT else ".00")


class PlayerState:
    bet: int = 0
    won: int = 0
    has_bet: bool = False
    folded: str = ""  # when, in the summary's words
    shown: str = ""  # his cards
    holding: str = ""  # and what they make
    mucked: bool = False
    position: str = ""

    def __init__(self, name: str) -> None:
        self.name = name
        self.cards: list[int] = []
        self.seen: list[int] = []  # those that the history has named
        self.new: list[int] = []  # those that it is about to


class History:
    def __init__(self, plan: TablePlan, hand: Hand) -> None:
        self.plan = plan
        self.game = plan.game
        self.hand = hand
        self.lines: list[str] = []
        self.states = [PlayerState(seat.name) for seat in hand.seats]
        self.board: list[int] = []
        self.level = 0
        self.short_post = False
        self.draws = 0
        self.when = ""
        self.rake = 0
        self.pots: dict[str, int] = {}
        self.dealing = False  # some cards have yet to be written

    def write_heading(self) -> None:
        hand, stakes = self.hand, self.hand.stakes
        time = datetime.fromtimestamp(hand.started_at or 0, _EASTERN)
        date = f"{time.year}/{time.month:02}/{time.day:02}"
        self.lines.append(
            f"PokerStars Hand #{hand.hand_id}:  {self.game.pokerstars} {LIMIT_NAMES[hand.limit]} "
            f"({self._stakes()} USD) - {date} {time.hour}:{time.minute:02}:{time.second:02} ET"
        )
        button = "" if hand.button == UNSTATED else f" Seat #{hand.button} is the button"
        self.lines.append(f"Table '{hand.table}' {self.plan.seats}-max{button}")
        stacks = [seat.stack for seat in hand.seats]
        for event in hand.events:
            if event.kind != ev.BUY_IN:
                break
            stacks[event.player] += event.amount
        for index, seat in enumerate(hand.seats):
            line = f"Seat {seat.number}: {seat.name} ({_dollars(stacks[index])} in chips) "
            self.lines.append(line if seat.dealt_in else line + "is sitting out")
            if seat.number == hand.button and stakes.small_blind:
                self.states[index].position = " (button)"

    def _stakes(self) -> str:
        stakes = self.hand.stakes
        if self.game.ranking is SHORT_DECK:
            return f"Button Blind {_dollars(stakes.big_blind)} - Ante {_dollars(stakes.ante)}"
        if self.hand.limit == FIXED_LIMIT:
            return f"{_dollars(stakes.small_bet)}/{_dollars(stakes.big_bet)}"
        if stakes.small_blind % UNIT:
            return f"{_stake(stakes.small_blind)}/{_stake(stakes.big_blind)}"
        return f"{_dollars(stakes.small_blind)}/{_dollars(stakes.big_blind)}"

    def write(self, event: Event) -> None:
        kind = event.kind
        if kind == ev.DEAL:
            self._note_deal(event)
            return
        if self.dealing:
            self._write_deals()
        if kind <= ev.DEAD_BLIND:
            self._write_action(event, self.states[event.player])
        elif kind == ev.STREET:
            self._write_street(event.name)
        elif kind == ev.BOARD:
            self._write_board(event)
        elif kind == ev.RAKE:
            self.rake += event.amount
        elif kind not in (ev.BURN, ev.BUY_IN):
            self._write_other(event, self.states[event.player])

    def _write_action(self, event: Event, state: PlayerState) -> None:
        kind = event.kind
        if kind == ev.TIMEOUT:
            self.lines.append(f"{state.name} has timed out")
            kind = ev.FOLD if event.name == "fold" else ev.CHECK
        if kind == ev.FOLD:
            state.folded = state.folded or self.when
            self.lines.append(f"{state.name}: folds ")
        elif kind == ev.CHECK:
            self.lines.append(f"{state.name}: checks ")
        else:
            self.short_post = self.short_post or (event.all_in and kind >= ev.ANTE)
            all_in = " and is all-in" if event.all_in else ""
            self.lines.append(f"{state.name}: {self._payment(event, state)}{all_in}")

    def _payment(self, event: Event, state: PlayerState) -> str:
        kind, before = event.kind, self.level
        if kind == ev.ANTE:
            return f"{_PAYMENTS[kind]} {_dollars(event.amount)}"
        state.bet += event.amount
        state.has_bet = True
        if kind != ev.CALL:
            self.level = max(before, state.bet)
        if kind == ev.RAISE:
            return f"raises {_dollars(state.bet - before)} to {_dollars(state.bet)}"
        words = _PAYMENTS[kind]
        if kind in (ev.SMALL_BLIND, ev.BIG_BLIND):
            if self.game.ranking is SHORT_DECK:
                words = "posts button blind"
            state.position += f" ({words.removeprefix('posts ')})"
        return f"{words} {_dollars(event.amount)}"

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
        self.lines.append(f"*** {title} ***")

    def _write_board(self, event: Event) -> None:
        before = self.board
        self.board = before + list(event.cards)
        if len(self.board) < 3 and self.game.family == FLOP:
            self.lines.append(f"*** PRE-FLOP *** [{cards_text(self.board)}]")
        elif len(before) < 3:
            self.lines[-1] += f" [{cards_text(self.board)}]"
        else:
            self.lines[-1] += f" [{cards_text(before)}] [{cards_text(event.cards)}]"

    def _note_deal(self, event: Event) -> None:
        state = self.states[event.player]
        state.cards += event.cards + event.up
        if event.up or state.name == HERO:
            state.new += event.cards + event.up
            self.dealing = True

    def _write_deals(self) -> None:
        self.dealing = False
        for state in self.states:
            if state.new:
                held = f" [{cards_text(state.seen)}]" if state.seen else ""
                self.lines.append(f"Dealt to {state.name}{held} [{cards_text(state.new)}]")
                state.seen += state.new
                state.new = []

    def _write_other(self, event: Event, state: PlayerState) -> None:
        kind, name = event.kind, state.name
        if kind == ev.DISCARD:
            self._write_discard(event, state)
        elif kind == ev.RETURN:
            self.lines.append(f"Uncalled bet ({_dollars(event.amount)}) returned to {name}")
        elif kind == ev.SHOW:
            state.shown = cards_text(event.cards)
            state.holding = hand_words(self.game, list(event.cards), self.board)
            self.lines.append(f"{name}: shows [{state.shown}] ({state.holding})")
        elif kind == ev.MUCK:
            state.mucked = True
            self.lines.append(f"{name}: mucks hand ")
        else:
            state.won += event.amount
            self.pots[event.name] = self.pots.get(event.name, 0) + event.amount
            self.lines.append(f"{name} collected {_dollars(event.amount)} from {event.name}")
            if self.when and not state.folded:
                self.lines.append(f"{name}: doesn't show hand ")

    def _write_discard(self, event: Event, state: PlayerState) -> None:
        count = len(event.cards)
        line = f"discards {count} card{'' if count == 1 else 's'}" if count else "stands pat"
        if state.name == HERO:
            line += f" [{cards_text(event.cards)}]" if count else f" on [{cards_text(state.seen)}]"
        state.cards = [card for card in state.cards if card not in event.cards]
        state.seen = [card for card in state.seen if card not in event.cards]
        self.lines.append(f"{state.name}: {line}")

    def write_summary(self) -> None:
        parts = ""
        if len(self.pots) > 1:
            for name, amount in reversed(self.pots.items()):
                parts += f" {name.capitalize()} {_dollars(amount)}."
        total = _dollars(sum(self.pots.values()) + self.rake)
        self.lines += ["*** SUMMARY ***", f"Total pot {total}{parts} | Rake {_dollars(self.rake)} "]
        if self.board:
            self.lines.append(f"Board [{cards_text(self.board)}]")
        for seat, state in zip(self.hand.seats, self.states, strict=True):
            if seat.dealt_in:
                result = self._result(state)
                self.lines.append(f"Seat {seat.number}: {state.name}{state.position} {result}")

    def _result(self, state: PlayerState) -> str:
        if state.shown:
            outcome = f"won ({_dollars(state.won)})" if state.won else "lost"
            return f"showed [{state.shown}] and {outcome} with {state.holding}"
        if state.won:
            return f"collected ({_dollars(state.won)})"
        if state.mucked:
            return f"mucked [{cards_text(state.cards)}]"
        idle = "" if state.has_bet else " (didn't bet)"
        return f"folded {state.folded or self.when}{idle}".rstrip()
