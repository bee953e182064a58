"""The replay of every game played for a pot. It sends each event to the code that follows it."""

from audit.checks import Checklist
from audit.engine import betting, dealing, draws, limits, turns
from audit.engine.actions import act, cover, declare_all_in
from audit.engine.cards import show
from audit.engine.forced import close_posts
from audit.engine.pot_table import Deal, PotTable, Round
from audit.engine.replay import CannotJudge, CutOff, Replay
from audit.engine.settlement import settle
from audit.engine.state import Option
from audit.engine.subjects import Payout, Post
from audit.engine.turn_taking import take_turn
from audit.result import NO_EVENT
from audit.settings import Settings
from ingest import events as ev
from ingest.events import NO_TIME, NOBODY, Event
from ingest.model import AWARDS, PROCEDURE, UNSEEN_DRAWS, Hand
from poker.games import Game


class PotReplay(Replay):
    payout: Payout  # set by `finish`

    def __init__(
        self, hand: Hand, settings: Settings, checklist: Checklist, game: Game, trace: bool = False
    ) -> None:
        self._pot_table = PotTable(hand, settings, checklist, game, trace)
        super().__init__(self._pot_table)
        self._posts: list[Post] = []
        self._applied = 0
        self._clock = NO_TIME  # of the event before
        self._last_time = NO_TIME  # of the last event that had one
        self._settled = False  # money has left the pot

    @property
    def table(self) -> PotTable:
        return self._pot_table

    def apply(self, event: Event) -> None:
        table = self.table
        table.event, table.line = self._applied, event.line
        self._applied += 1
        kind = event.kind
        # No turn can be timed up to an event that the clock ran back for, or from it.
        ran_back = NO_TIME < event.at < self._last_time
        if ran_back:
            self._clock = NO_TIME
        if kind <= ev.TIMEOUT:
            self._turn(event)
        elif kind <= ev.DEAD_BLIND:
            self._post(event)
        elif kind == ev.STREET:
            self._street(event.name)
        elif kind <= ev.FORFEIT:
            self._cards(event)
        else:
            self._money(event)
        self._clock = NO_TIME if ran_back else event.at
        if event.at != NO_TIME:
            self._last_time = event.at

    def to_act(self) -> int:
        if self.table.street_index < 0 or self.table.over:
            return NOBODY
        self._end_deal()
        return turns.to_act(self.table)

    def options(self, player: int) -> list[Option]:
        table = self.table
        if self.to_act() == NOBODY or not turns.is_his_turn(table, table.players[player]):
            return []
        if table.round.drawing:
            return [Option("discard", 0, limits.most_discards(table))]
        return limits.options(table, table.players[player])

    def finish(self) -> None:
        table = self.table
        records = table.hand.records
        if not table.over:
            if not (self._settled or self._is_played_out()):
                raise CutOff("the record stops before the hand ends")
            self._end_play()
        if not self._settled and records & AWARDS and not records & PROCEDURE and table.in_pot:
            raise CutOff("the record stops before the pot is awarded")
        payout = self.payout = Payout(self.rake, self.fees, self.carried_out)
        settle(table, payout)
        self.rake, self.pot = payout.rake, table.in_pot
        for player in table.players:
            player.net = player.won + player.side_money - player.staked - player.dead
        self._close_departures()

    def _is_played_out(self) -> bool:
        table = self.table
        if table.street_index < 0:
            return False
        if table.live() < 2:
            return True
        return self.to_act() == NOBODY and not self._streets_to_come()

    def _streets_to_come(self) -> list[str]:
        streets = self.table.game.streets[self.table.street_index + 1 :]
        return [street.name for street in streets if street.name != "postdraw"]

    def _turn(self, event: Event) -> None:
        table = self.table
        player = table.players[event.player]
        if table.over and event.kind == ev.FOLD and not player.folded:
            player.mucked_at = table.event
            return
        if table.street_index < 0:
            self._open_street(0)
        if table.round.drawing and not table.over:
            if event.kind in (ev.FOLD, ev.TIMEOUT) and player.pending:
                take_turn(table, player, event)
                if event.kind == ev.FOLD or event.name == "fold":
                    table.trace_card_choice(player, ev.FOLD)
                    betting.fold(player)
                return
            self._street("postdraw")
        if not table.round.begun:
            self._end_deal()
        act(table, event, self._clock)

    def _post(self, event: Event) -> None:
        table = self.table
        player = table.players[event.player]
        if table.round.begun and (table.street_index > 0 or player.acted_at >= 0):
            raise CannotJudge(f"{player.name} posts a forced bet in the middle of the play")
        cover(table, player, event)
        betting.put_in(table, player, event.amount, event.kind != ev.DEAD_BLIND)
        if event.all_in and not player.all_in:
            declare_all_in(table, player)
        if event.kind not in (ev.ANTE, ev.DEAD_BLIND):
            player.bet += event.amount
        self._posts.append(Post(table.event, event.kind, event.amount, player))

    def _street(self, name: str) -> None:
        table = self.table
        if name == "showdown":
            self._end_play()
            table.street = name
            return
        streets = table.game.streets
        index = table.street_index + 1
        while index < len(streets) and streets[index].name != name:
            index += 1
        if index == len(streets) or table.over:
            after = f"after {table.street}" if table.street else "at the start"
            raise CannotJudge(f"{table.game.title} has no street called {name!r} {after}")
        while table.street_index < index:
            self._close_street()
            self._open_street(table.street_index + 1)

    def _open_street(self, index: int) -> None:
        table = self.table
        table.street_index, table.street_event = index, table.event
        table.due = table.game.streets[index]
        table.street = table.due.name
        if index:
            table.previous_opener = table.round.first_actor
            table.round, table.deal = Round(), Deal()
            for player in table.players:
                player.dealt, player.dealt_at, player.discarded = 0, NO_EVENT, 0
        if table.due.drawing:
            table.draw_number += 1
            table.round.drawing = True
            betting.begin_round(table)
            if table.hand.records & UNSEEN_DRAWS:
                draws.pass_unseen(table)

    def _end_deal(self) -> None:
        table = self.table
        if table.round.begun:
            return
        if table.street_index == 0:
            for player in table.players:
                if player.stack <= 0:
                    player.all_in = True
            close_posts(table, self._posts)
        dealing.close_deal(table)
        betting.begin_round(table)

    def _close_street(self) -> None:
        table = self.table
        if table.street_index < 0:
            return
        self._end_deal()
        betting.excuse_waiting(table)
        if table.round.drawing:
            draws.close_draw(table)
        betting.close_round(table)

    def _end_play(self) -> None:
        table = self.table
        if table.over:
            return
        if table.street_index < 0:
            self._open_street(0)
        self._close_street()
        # Players still in were owed the remaining streets; their absence is reported once.
        found = len(table.findings)
        while table.live() > 1 and table.street_index + 1 < len(table.game.streets):
            self._open_street(table.street_index + 1)
            self._close_street()
        del table.findings[found + 1 :]
        table.over = True
        table.showdown = table.live() > 1

    def _cards(self, event: Event) -> None:
        table = self.table
        kind = event.kind
        if table.street_index < 0 and kind != ev.FORFEIT:
            self._open_street(0)
        if kind == ev.BURN:
            dealing.burn(table, event)
            return
        if kind == ev.BOARD:
            dealing.deal_board(table, event)
            return
        if event.player < 0:
            raise CannotJudge(f"the house plays no hand in {table.game.title}")
        player = table.players[event.player]
        if kind == ev.DEAL:
            dealing.deal_to(table, event)
        elif kind == ev.LOOK:
            if not (player.looked or table.round.level or table.street_index):
                table.trace_card_choice(player, ev.LOOK)
            player.looked = True
        elif kind == ev.FORFEIT:
            betting.fold(player)
        elif kind == ev.DISCARD:
            self._discard(event)
        else:
            if not table.round.drawing:
                self._end_deal()
            if kind == ev.SHOW:
                player.showed = True
                player.may_be_out = False
            elif player.mucked_at == NO_EVENT:
                player.mucked_at = table.event
                if not table.over and turns.must_act(table, player):
                    betting.fold(player)
            show(table, player, event.cards)

    def _discard(self, event: Event) -> None:
        table = self.table
        player = table.players[event.player]
        if not table.round.drawing:
            if "draw" not in self._streets_to_come() or table.over:
                raise CannotJudge(f"{player.name} discards where {table.game.title} has no draw")
            self._street("draw")
        take_turn(table, player, event)
        table.trace_card_choice(player, ev.DISCARD)
        draws.discard(table, player, event)

    def _money(self, event: Event) -> None:
        table = self.table
        kind, amount = event.kind, event.amount
        if kind == ev.RAKE:
            self.rake += amount
        elif kind == ev.FEE:
            self.fees += amount
        elif kind == ev.HOUSE_MONEY:
            table.house_money += amount
            table.in_pot += amount
        elif kind == ev.CARRY:
            self._end_play()
            self._settled = True
            self.carried_out += amount
            table.showdown = False
        elif kind == ev.BUY_IN:
            self._buy_in(event)
        elif kind >= ev.LEAVE:
            self._leave_or_payment(event)
        elif kind in (ev.STAKE, ev.SETTLE) or event.player < 0:
            raise CannotJudge(f"{table.game.title} has no {ev.KIND_NAMES[kind]} event")
        else:
            self._pay(event)

    def _pay(self, event: Event) -> None:
        table = self.table
        player = table.players[event.player]
        if event.kind == ev.RETURN:
            player.returned += event.amount
            player.staked -= event.amount
            table.in_pot -= event.amount
        elif event.kind == ev.AWARD:
            self._end_play()
            self._settled = True
            player.won += event.amount
        else:
            player.side_money += event.amount
            if event.kind == ev.CASH_OUT:
                player.cashed_out = self._settled = True
