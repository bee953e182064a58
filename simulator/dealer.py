"""One hand in progress. Events are planned, perhaps spoilt by a fault, and only then played."""

from typing import Final

from audit.auditor import start_replay
from audit.engine import betting
from audit.engine.pot_table import PotTable
from audit.engine.replay import Replay
from audit.engine.state import Option, Player, Table
from audit.settings import Settings
from ingest import events as ev
from ingest.cards import UNKNOWN, Cards
from ingest.events import NO_TIME, NOBODY, SECOND, Event
from ingest.model import Hand
from poker.games import Street
from simulator.chance import Deck
from simulator.lineup import Lineup
from simulator.styles import Style

TICK: Final = SECOND // 10  # the table's clock counts tenths of a second
LONGEST_THOUGHT: Final = 100  # ticks; exactly the house's limit, which is still in time


class Dealer:
    # Set by `open`, once the seats are settled.
    replay: Replay
    table: Table
    pot_table: PotTable  # the same table, in a game played for a pot

    def __init__(self, lineup: Lineup, hand: Hand, settings: Settings) -> None:
        self.lineup = lineup
        self.hand = hand
        self.settings = settings
        self.plan = lineup.plan
        self.dice = lineup.dice
        self.game = lineup.plan.game
        self.stakes = hand.stakes
        self.deck = Deck(self.game, self.dice)
        self.street: Street = self.game.streets[0]
        self.clock = 0
        self.actor = NOBODY  # whose turn is being planned
        self.carries = False  # the pot is to stay for the next hand
        self.previous: Hand | None = None  # the hand before, if this one can be compared with it

    def open(self) -> None:
        self.replay = start_replay(self.hand, self.settings)
        table = self.table = self.replay.table
        if isinstance(table, PotTable):
            self.pot_table = table

    def play(self, event: Event) -> None:
        if event.at == NO_TIME:
            event.at = self.clock + self.pause(event)
        self.clock = event.at
        spent = event.kind <= ev.DEAD_BLIND and 0 < self._stack(event) <= event.amount
        self.hand.events.append(event)
        self.replay.apply(event)
        if spent:
            # After a bet over his stack an auditor cannot tell whether he is all-in. We can.
            player = self.table.players[event.player]
            event.all_in, player.stack, player.may_sit_by = True, 0, False
            betting.go_all_in(player)

    def play_all(self, events: list[Event]) -> None:
        for event in events:
            self.play(event)

    def announce(self, street: str) -> None:
        self.play(named(ev.STREET, NOBODY, street))

    def style(self, player: Player) -> Style:
        return self.lineup.regulars[player.name].style

    def cards_of(self, player: Player) -> list[int]:
        """What he really holds: the replay stands unknown cards in for any that were not dealt."""
        cards = player.down + player.up
        return [card for card in cards if card != UNKNOWN] if UNKNOWN in cards else cards

    def live(self) -> list[Player]:
        return [player for player in self.table.players if player.dealt_in and not player.folded]

    def from_button(self) -> list[Player]:
        """Those still in, starting after the button, or at the lowest seat if there is none."""
        seats, button = self.hand.seats, self.hand.button
        live = self.live()
        before = sum([seats[player.index].number <= button for player in live])
        return live[before:] + live[:before]

    def in_chips(self, amount: int) -> int:
        return amount - amount % self.stakes.chip

    def _stack(self, event: Event) -> int:
        return self.table.players[event.player].stack

    # A room's dealer overrides the next four.

    def rig(self, planned: list[Event]) -> None:
        """The last word on a street's cards."""

    def judge(self, player: Player, read: float) -> float:
        """What he makes of his hand at this turn, given what he made of his own cards."""
        return read

    def act(self, player: Player, options: list[Option], action: Event) -> Event:
        """What he does, given what his style would have him do."""
        return action

    def pause(self, event: Event) -> int:
        if is_choice(event):
            slowness = self.dice.roll()  # most turns are quick, and a few take all the time
            return (8 + int(slowness**4 * (LONGEST_THOUGHT - 7))) * TICK
        return 8 * TICK if event.kind in (ev.STREET, ev.SHOW) else 2 * TICK


def is_choice(event: Event) -> bool:
    return event.kind <= ev.BRING_IN or event.kind in (ev.DISCARD, ev.STAKE)


def chips(kind: int, player: int, amount: int = 0) -> Event:
    return Event(kind, player, amount, 0)


def named(kind: int, player: int, name: str, amount: int = 0) -> Event:
    event = Event(kind, player, amount, 0)
    event.name = name
    return event


def with_cards(kind: int, player: int, cards: Cards, up: Cards = ()) -> Event:
    event = Event(kind, player, 0, 0)
    event.cards = cards
    event.up = up
    return event
