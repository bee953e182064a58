"""Cheats who work alone: one who sees every card, and a program."""

from typing import Final

from audit.engine.state import Option, Player
from audit.ultimate.layout import PLAY
from audit.ultimate.replay import UltimateReplay
from ingest import events as ev
from ingest.events import Event
from simulator.cheats.cheat import Cheat, worth
from simulator.dealer import Dealer, named
from simulator.person import Person
from simulator.strategy import give_up
from simulator.styles import SOLID

CLOSE: Final = 0.1  # so little behind that he plays as he would have anyway
WEAK: Final = 0.4  # a hand that will not stand a bet


class SeesHiddenCards(Cheat):
    name = "sees-hidden-cards"
    what = "he sees every hand: he bets when ahead, bluffs the weak and gives up when beaten"
    takes = 1

    def judge(self, dealer: Dealer, player: Player, read: float) -> float:
        others = [worth(dealer, other) for other in dealer.live() if other is not player]
        best, own = max(others, default=0), worth(dealer, player)
        if own > best or best < WEAK:
            return 1.0
        return read if own > best - CLOSE else 0.0

    def act(self, dealer: Dealer, player: Player, options: list[Option], action: Event) -> Event:
        if not isinstance(dealer.replay, UltimateReplay):
            return action
        lead = worth(dealer, player) - worth(dealer, dealer.replay.house)
        bets = [option.low for option in options if option.action == PLAY]
        if bets and lead > 0:
            return named(ev.STAKE, player.index, PLAY, max(bets))
        return action if lead > -CLOSE else give_up(player, options)


class Bot(Cheat):
    """It plays every hand. A weaker one is better disguised: it varies more, and plays less."""

    name = "automated-play"
    what = "a program plays: as fast over a hard choice as an easy one, for long hours every day"
    takes = 1

    def __init__(self, people: list[Person], strength: float) -> None:
        super().__init__(people, strength)
        for person in people:
            person.style, person.attendance, person.hours = SOLID, 1.0, 4 + 26 * strength

    def is_at_work(self, dealer: Dealer) -> bool:
        return True

    def act(self, dealer: Dealer, player: Player, options: list[Option], action: Event) -> Event:
        return give_up(player, options) if action.kind == ev.TIMEOUT else action

    def think(self, dealer: Dealer, seconds: float) -> float:
        return 1 + dealer.dice.roll() * (0.3 + 4 * (1 - self.strength))
