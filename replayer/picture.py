"""What an onlooker sees of a replay's table: chips where they lie, and cards as they face."""

from typing import Final

from audit.engine.pot_table import PotTable
from audit.engine.pots import cut_pots
from audit.engine.state import Player, Table
from audit.games import GAMES, STUD, ULTIMATE
from audit.result import NO_EVENT
from ingest import events as ev
from ingest.cards import UNKNOWN, card_text
from ingest.events import HOUSE, Event
from ingest.model import UNSTATED
from replayer import model
from replayer.model import Card, PotShown, SeatShown, Spot

SPOTS: Final = ("ante", "blind", "trips", "play")
_TO_A_STACK: Final = (ev.BUY_IN, ev.RETURN, ev.AWARD, ev.CASH_OUT, ev.SIDE_PAYMENT)
_FROM_THE_POT: Final = (ev.AWARD, ev.RAKE, ev.FEE, ev.CARRY)


class Picture:
    """The replay keeps winnings apart from stacks until the end; an onlooker sees them move."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.game = GAMES[table.hand.game]
        self.moved = [0] * len(table.players)  # onto his stack since the hand began
        self.won = [0] * len(table.players)
        self.taken_back = [0] * len(table.players)  # of his bet in this round
        self.shown: list[set[int]] = [set() for _ in table.players]
        self.paid_out = 0
        self.cleared = False  # nothing is left on the felt
        self.nets: list[int] = []
        self.staked: dict[tuple[int, str], int] = {}
        self.results: dict[tuple[int, str], int] = {}
        self.unsettled: dict[tuple[int, str, int, str], int] = {}
        self.house: list[int] = []
        self.house_shown = False

    def follow(self, event: Event) -> None:
        kind, seat = event.kind, event.player
        if kind == ev.STREET:
            self.taken_back = [0] * len(self.moved)
            self.house_shown = self.house_shown or event.name == "showdown"
        elif kind in _FROM_THE_POT:
            self.paid_out += event.amount
        if seat == HOUSE:
            self._house(event)
        elif seat < 0:
            return
        elif kind in (ev.STAKE, ev.SETTLE):
            self._spot(event)
        elif kind <= ev.DEAD_BLIND:
            self.moved[seat] -= event.amount
        elif kind == ev.SHOW:
            self.shown[seat].update(event.cards)
        elif kind in _TO_A_STACK:
            self.moved[seat] += event.amount
            if kind == ev.RETURN:
                self.taken_back[seat] += event.amount
            elif kind != ev.BUY_IN:
                self.won[seat] += event.amount

    def _house(self, event: Event) -> None:
        if event.kind == ev.DEAL:
            self.house += event.cards + event.up
        elif event.kind == ev.SHOW:
            self.house_shown = True
            if UNKNOWN in self.house or not self.house:
                self.house = list(event.cards)

    def _spot(self, event: Event) -> None:
        spot = (event.player, event.name)
        stake = (event.player, event.name, event.backer, event.backer_name)
        if event.kind == ev.STAKE:
            self.staked[spot] = self.staked.get(spot, 0) + event.amount
            self.unsettled[stake] = self.unsettled.get(stake, 0) + event.amount
            moved = -event.amount
        else:
            self.results[spot] = self.results.get(spot, 0) + event.amount
            moved = self.unsettled.pop(stake, 0) + event.amount
        if event.backer >= 0:
            self.moved[event.backer] += moved
        elif not event.backer_name:
            self.moved[event.player] += moved

    def close(self, nets: list[int]) -> None:
        """The hand is over: each stack is what it began as, with buy-ins and the result."""
        self.cleared, self.nets = True, nets
        self.moved = [player.bought + nets[player.index] for player in self.table.players]

    def bet(self, player: Player) -> int:
        if self.cleared or self.game.family == ULTIMATE:
            return 0
        return max(player.bet - self.taken_back[player.index], 0)

    def seats(self) -> tuple[SeatShown, ...]:
        return tuple([self._seat(player) for player in self.table.players])

    def _seat(self, player: Player) -> SeatShown:
        index = player.index
        seat = self.table.hand.seats[index]
        cards = self._cards(player)
        face_up = all([card.public for card in cards]) and not player.folded
        ultimate = self.game.family == ULTIMATE
        return SeatShown(
            seat.number,
            seat.name,
            None if seat.stack == UNSTATED else seat.stack + self.moved[index],
            self.bet(player),
            self.won[index],
            self.nets[index] if self.nets else None,
            _status(player),
            cards,
            self._holding(player.down + player.up) if face_up else "",
            tuple([self._spot_shown(index, name) for name in SPOTS]) if ultimate else (),
        )

    def _spot_shown(self, index: int, name: str) -> Spot:
        return Spot(name, self.staked.get((index, name), 0), self.results.get((index, name)))

    def _cards(self, player: Player) -> tuple[Card, ...]:
        shown = self.shown[player.index]
        down = [
            Card(card_text(card), card != UNKNOWN and card in shown, False) for card in player.down
        ]
        up = [Card(card_text(card), True, True) for card in player.up]
        return tuple(down[:2] + up + down[2:] if self.game.family == STUD else down + up)

    def _holding(self, own: list[int]) -> str:
        """Named only for a whole, sound hand: a misdeal may leave cards that make none."""
        streets, board = self.game.streets, self.table.board
        due = sum([street.down + street.up + street.board for street in streets])
        cards = own + board
        whole = len(cards) == len(set(cards)) == due and UNKNOWN not in cards
        if not whole or len(board) > 5 or len(self.boards()) > 1:
            return ""
        if self.game.family != STUD and len(own) != streets[0].down:
            return ""
        return self.game.describe(own, board)

    def house_cards(self) -> tuple[Card, ...]:
        return tuple([Card(card_text(card), self.house_shown, False) for card in self.house])

    def house_holding(self) -> str:
        return self._holding(self.house) if self.house_shown and self.house else ""

    def boards(self) -> tuple[tuple[str, ...], ...]:
        table = self.table
        boards = table.boards() if isinstance(table, PotTable) else [table.board]
        return tuple([tuple([card_text(card) for card in board]) for board in boards if board])

    def pots(self) -> tuple[PotShown, ...]:
        table = self.table
        if self.cleared or not isinstance(table, PotTable):
            return ()
        if self.paid_out:
            left = table.in_pot - self.paid_out
            return (PotShown(left, ()),) if left > 0 else ()
        return tuple(
            [
                PotShown(pot.amount, tuple([table.players[at].name for at in pot.contenders]))
                for pot in cut_pots(table)
            ]
        )


def _status(player: Player) -> str:
    if not player.dealt_in:
        return model.SITTING_OUT
    if player.folded:
        return model.FOLDED
    if player.mucked_at != NO_EVENT and not player.showed:
        return model.MUCKED
    return model.ALL_IN if player.all_in else model.PLAYING
