"""The replay of one Ultimate Hold'em hand."""

from audit.checks import Checklist
from audit.engine import cards
from audit.engine.replay import CutOff, Replay
from audit.engine.state import Option
from audit.engine.trace import Decision
from audit.settings import Settings
from audit.ultimate import betting, dealing, moments
from audit.ultimate.layout import FULL_BOARD, PLAY, SHOWDOWN, STAGES, Layout
from audit.ultimate.showdown import Showdown
from ingest import events
from ingest.events import NOBODY, Event
from ingest.model import Hand


class UltimateReplay(Replay):
    """`boxes` holds each seat's wagers and decisions, and `house` the house's cards."""

    def __init__(self, hand: Hand, settings: Settings, checklist: Checklist) -> None:
        layout = Layout(hand, settings, checklist)
        super().__init__(layout)
        self.layout = layout
        self.boxes = layout.boxes
        self.house = layout.house
        self.decisions: list[Decision] = []

    def apply(self, event: Event) -> None:
        layout, kind = self.layout, event.kind
        self.table.event += 1
        self.table.line = event.line
        if kind == events.STAKE:
            if event.name == PLAY:
                self._trace(event, events.STAKE)
                betting.play(layout, event)
            else:
                betting.opening_stake(layout, event)
        elif kind == events.SETTLE:
            betting.settle(layout, event)
        elif kind == events.STREET:
            self._begin_street(event.name)
        elif events.BURN <= kind <= events.BOARD:
            self._cards_come(event)
        elif kind == events.FOLD or (kind == events.TIMEOUT and event.name == "fold"):
            self._trace(event, events.FOLD)
            betting.fold(layout, event)
        elif kind == events.CHECK or kind == events.TIMEOUT:
            self._trace(event, events.CHECK)
            betting.check(layout, event)
        elif kind == events.SHOW or kind == events.MUCK:
            self._reveal(event)
        elif kind == events.BUY_IN:
            self._buy_in(event)
        elif kind >= events.LEAVE:
            self._leave_or_payment(event)

    def finish(self) -> None:
        layout = self.layout
        if self._stops_early():
            raise CutOff("the events stop before the hand is played out, with nothing settled")
        dealing.finish(layout)
        showdown = Showdown(layout)
        for box in self.boxes:
            layout.ask(moments.STAKES_IN, box)
            layout.ask(moments.ANTE_SIZE, box)
            layout.ask(moments.DECISIONS_IN, box)
            if box.wagers:
                layout.ask(moments.SETTLED, (showdown, box))
        layout.ask(moments.HAND_OVER, showdown)
        self._count_money()
        self._close_departures()

    def to_act(self) -> int:
        """Any order is legal. This is the first clockwise from the button who has yet to decide."""
        if self._decisions_open():
            for box in self.layout.clockwise_from(self.table.hand.button):
                if betting.is_due(self.layout, box):
                    return box.player.index
        return NOBODY

    def options(self, player: int) -> list[Option]:
        if player < 0 or not self._decisions_open():
            return []
        box = self.boxes[player]
        return betting.options_for(self.layout, box) if betting.is_due(self.layout, box) else []

    def _trace(self, event: Event, kind: int) -> None:
        """He plays against the house alone, so the pot is what stands on his own spots."""
        layout, box = self.layout, self.boxes[event.player]
        if not (box.in_hand() and box.undecided()):
            return
        decision = Decision(layout.event, event.player, layout.stage, kind, 0, 0)
        least = min(layout.play_multiples()) * (box.ante or box.blind)
        decision.can_raise = kind == events.STAKE or least <= box.player.stack
        for wager in box.wagers:
            decision.pot += wager.staked
        for other in self.boxes:
            decision.left += other.in_hand() and not other.player.folded
        self.decisions.append(decision)

    def _decisions_open(self) -> bool:
        return self.layout.stage < SHOWDOWN and dealing.has_dealt_street(self.layout)

    def _begin_street(self, name: str) -> None:
        layout, stage = self.layout, STAGES.index(name)
        if stage < layout.stage:
            return  # cards that have been seen stay seen
        if stage > layout.stage:
            dealing.close_street(layout)
            layout.stage = stage
            layout.stakes_closed = True
        self.table.street = name
        if stage == SHOWDOWN and layout.showdown_at is None:
            layout.showdown_at = layout.here()

    def _cards_come(self, event: Event) -> None:
        self.layout.stakes_closed = True
        if event.kind == events.DEAL:
            dealing.deal(self.layout, event)
        elif event.kind == events.BURN:
            dealing.burn(self.layout, event)
        else:
            dealing.board(self.layout, event)

    def _reveal(self, event: Event) -> None:
        holder = self.layout.holder(event.player)
        if holder is self.house:
            self.layout.ask(moments.HOUSE_SHOWS, event)
        cards.show(self.table, holder, event.cards)
        if event.kind == events.MUCK:
            holder.mucked_at = self.table.event
        else:
            holder.showed = True

    def _stops_early(self) -> bool:
        for box in self.boxes:
            for wager in box.wagers:
                if wager.settled_at is not None:
                    return False
        playing = [box for box in self.boxes if box.in_hand()]
        if not playing:
            return True
        if self.layout.stage == SHOWDOWN or all([box.player.folded for box in playing]):
            return False
        return len(self.table.board) < FULL_BOARD or any([box.undecided() for box in playing])

    def _count_money(self) -> None:
        players = self.table.players
        for box in self.boxes:
            for wager in box.wagers:
                self.pot += wager.staked
                if wager.payer != NOBODY:
                    players[wager.payer].net += wager.net
        for player, seat in zip(players, self.table.hand.seats, strict=True):
            player.net += player.side_money
            player.stack = seat.stack + player.bought + player.net
