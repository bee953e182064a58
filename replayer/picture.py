"""What an onlooker sees of a replay's table: chips where they lie, and cards as they face."""

from collections import Counter
from itertools import takewhile
from typing import Final

from audit.engine.pot_table import PotTable
from audit.engine.pots import cut_pots
from audit.engine.state import Player, Table
from audit.result import NO_EVENT
from ingest import events as ev
from ingest.cards import UNKNOWN, Cards, card_text
from ingest.events import HOUSE, Event
from ingest.model import UNSTATED
from poker.games import GAMES, STUD, ULTIMATE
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
        self.handed_back = 0  # uncalled bets that the replay holds until the hand ends
        self.line = table.hand.line
        self.dealt: dict[int, list[int]] = {}  # each board's own cards so far
        self.board_sizes: Counter[int] = Counter()  # and how many it gets in all
        for event in table.hand.events:
            if event.kind == ev.BOARD:
                self.board_sizes[event.run] += len(event.cards)
        self.cleared = False  # nothing is left on the felt
        self.nets: list[int] = []
        self.staked: dict[tuple[int, str], int] = {}
        self.results: dict[tuple[int, str], int] = {}
        self.unsettled: dict[tuple[int, str, int, str], int] = {}
        self.house: list[int] = []
        self.house_shown = False

    def follow(self, event: Event) -> None:
        kind, seat = event.kind, event.player
        if not event.inferred:  # which may cite the summary, wherever it is placed
            self.line = max(self.line, event.line)
        if kind == ev.BOARD:
            self.dealt.setdefault(event.run, []).extend(event.cards)
        elif kind == ev.STREET:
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
        elif kind <= ev.DEAD_BLIND or kind == ev.LEAVE:
            self.moved[seat] -= event.amount
        elif kind >= ev.JACKPOT:
            self.won[seat] += event.amount
            if event.name != ev.TO_ACCOUNT:
                self.moved[seat] += event.amount
        elif kind == ev.SHOW:
            self.shown[seat].update(event.cards)
        elif kind in _TO_A_STACK:
            self.moved[seat] += event.amount
            if kind == ev.RETURN:
                self.taken_back[seat] += event.amount
            elif kind != ev.BUY_IN:
                self.won[seat] += event.amount

    def follow_unprinted(self, event: Event) -> None:
        self.follow(event)
        if event.kind == ev.RETURN:
            self.handed_back += event.amount
        elif event.kind == ev.CASH_OUT:
            self.paid_out += event.amount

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
        cards, runs = self._cards(player), self._runs(player)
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
            tuple([_run_shown(own, shown) for own, shown in runs]),
            self._holdings(player, cards, runs),
            tuple([self._spot_shown(index, name) for name in SPOTS]) if ultimate else (),
            seat.inferred,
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

    def _runs(self, player: Player) -> list[tuple[Cards, bool]]:
        """His hand on each run of the draw so far, and whether the table has seen it."""
        latest = {
            one.run: (one.cards, one.shown)
            for one in self.table.hand.run_hands
            if one.player == player.index and (one.line <= self.line or self.cleared)
        }
        return [latest[run] for run in sorted(latest)]

    def _holdings(
        self, player: Player, cards: tuple[Card, ...], runs: list[tuple[Cards, bool]]
    ) -> tuple[str, ...]:
        if runs:
            names = [self._holding(list(own), []) if shown else "" for own, shown in runs]
        elif player.folded or not all([card.public for card in cards]):
            return ()
        else:
            own = player.down + player.up
            names = [self._holding(own, board) for board in self._boards() or [[]]]
        return tuple(takewhile(bool, names))

    def _holding(self, own: list[int], board: list[int]) -> str:
        """Named only for a whole, sound hand: a misdeal may leave cards that make none."""
        streets = self.game.streets
        due = sum([street.down + street.up + street.board for street in streets])
        cards = own + board
        whole = len(cards) == len(set(cards)) == due and UNKNOWN not in cards
        if not whole or len(board) > 5:
            return ""
        if self.game.family != STUD and len(own) != streets[0].down:
            return ""
        return self.game.describe(own, board)

    def house_cards(self) -> tuple[Card, ...]:
        return tuple([Card(card_text(card), self.house_shown, False) for card in self.house])

    def house_holding(self) -> str:
        shown = self.house_shown and self.house
        return self._holding(self.house, self.table.board) if shown else ""

    def _boards(self) -> list[list[int]]:
        """A later board shares as many of the first one's cards as it is never dealt itself."""
        first, sizes = self.dealt.get(0, []), self.board_sizes
        return [
            first[: max(sizes[0] - sizes[run], 0)] + own for run, own in sorted(self.dealt.items())
        ]

    def boards(self) -> tuple[tuple[str, ...], ...]:
        return tuple([tuple(map(card_text, board)) for board in self._boards() if board])

    def pots(self) -> tuple[PotShown, ...]:
        table = self.table
        if self.cleared or not isinstance(table, PotTable):
            return ()
        left = table.in_pot - self.handed_back - self.paid_out
        if self.paid_out:
            return (PotShown(left, ()),) if left > 0 else ()
        shown = []
        for pot in cut_pots(table):  # an uncalled bet lies on top of the last pot
            amount = min(pot.amount, left)
            left -= amount
            if amount > 0:
                names = [table.players[at].name for at in pot.contenders]
                shown.append(PotShown(amount, tuple(names)))
        return tuple(shown)


def _run_shown(cards: Cards, shown: bool) -> tuple[Card, ...]:
    return tuple([Card(card_text(card), shown and card != UNKNOWN, False) for card in cards])


def _status(player: Player) -> str:
    if not player.dealt_in:
        return model.SITTING_OUT
    if player.folded:
        return model.FOLDED
    if player.mucked_at != NO_EVENT and not player.showed:
        return model.MUCKED
    return model.ALL_IN if player.all_in else model.PLAYING
