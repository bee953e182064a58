"""A hand's result with the luck of the cards after an all-in taken out."""

from typing import Final

from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.facts.positions import up_cards
from audit.facts.record import ALL_IN, CHANCES, TAKEN, UNSEEN, SeatFacts
from ingest.cards import UNKNOWN, Cards
from ingest.events import AWARD, SHOW
from poker.games import DRAW, STUD

_NEVER: Final = -1

Known = tuple[list[Cards], Cards, Cards]  # the live hands, the board and the dead cards


def apportion(amount: int, weights: list[int]) -> list[int]:
    """Whole shares in proportion to the weights, which add up to the amount exactly."""
    total = sum(weights)
    shares: list[int] = []
    so_far = given = 0
    for weight in weights:
        so_far += weight
        due = (2 * amount * so_far + total) // (2 * total) if weight and total else given
        shares.append(due - given)
        given = due
    return shares


class AllIn:
    """A hand whose all-in nets wait for its equities, which cost half as much many at a time."""

    def __init__(self, facts: list[SeatFacts], table: PotTable, raked: int, cards: Known) -> None:
        self._facts = facts
        self._table = table
        self._raked = raked
        self._cards = cards

    def settle(self) -> None:
        """Replace what each live player won with what he stood to."""
        from audit.facts.equity import equities  # NumPy is slow to import, and few hands need it

        facts, table = self._facts, self._table
        hands, board, dead = self._cards
        live = _live(table)
        seats = [player.index for player in live]
        pots = [[seats.index(seat) for seat in pot.contenders] for pot in table.pots]
        trips_first = bool(table.settings.trips_beat_straight)
        shares = equities(table.game, hands, board, dead, pots, trips_first)
        if shares is None:
            return
        unshown = _unshown(table)
        for player in live:
            facts[player.index].packed[TAKEN] |= ALL_IN
            if any([seat != player.index for seat in unshown]):
                facts[player.index].packed[CHANCES] |= UNSEEN
            facts[player.index].all_in_net = -player.staked - player.dead
        amounts = [pot.amount for pot in table.pots]
        for at, amount in enumerate(apportion(sum(amounts) - self._raked, amounts)):
            for place, share in enumerate(apportion(amount, shares[at])):
                facts[table.pots[at].contenders[place]].all_in_net += share


def all_in_of(facts: list[SeatFacts], table: PotTable, raked: int) -> AllIn | None:
    """None where the definition does not apply."""
    if not table.showdown or table.game.family == DRAW:
        return None
    round_ = _all_in_round(table)
    if round_ == _NEVER or round_ >= len(table.game.streets) - 1:
        return None
    cards = _cards_then(table, _live(table), round_)
    if cards is None or not all([pot.contenders for pot in table.pots]):
        return None
    return AllIn(facts, table, raked, cards)


def _live(table: PotTable) -> list[Player]:
    return [player for player in table.players if not player.folded]


def _unshown(table: PotTable) -> list[int]:
    """The seats whose down-cards count toward the equities, though not all were turned over.

    A history always names its hero's cards, so only his winning proves an inferred show.
    """
    hand = table.hand
    hero_won = any([event.kind == AWARD and event.player == hand.hero for event in hand.events])
    shown: list[int] = []
    for event in hand.events:
        if event.kind == SHOW and (hero_won or event.player != hand.hero or not event.inferred):
            shown += event.cards
    return [
        player.index
        for player in table.players
        if (player.showed or not player.folded)
        and any([card != UNKNOWN and card not in shown for card in player.down])
    ]


def _all_in_round(table: PotTable) -> int:
    """The round of the first all-in, if nobody had a choice after it."""
    first = _NEVER
    for player in table.players:
        if player.all_in and not player.folded:
            last = 0  # an ante or blind may have put him all-in
            for decision in table.decisions:
                if decision.player == player.index:
                    last = decision.round
            first = last if first == _NEVER else min(first, last)
    if first != _NEVER:
        for decision in table.decisions:
            if decision.round > first and decision.has_choice():
                return _NEVER
    return first


def _cards_then(table: PotTable, live: list[Player], round_: int) -> Known | None:
    """The cards in that round; None unless all are sure."""
    streets = table.game.streets[: round_ + 1]
    down = streets[0].down
    up = sum([street.up for street in streets])
    on_board = sum([street.board for street in streets])
    exposed = up_cards(table.hand) if table.game.family == STUD else [[] for _ in table.players]
    hands = [tuple(player.down[:down] + exposed[player.index][:up]) for player in live]
    board = tuple(table.board[:on_board])
    if len(board) < on_board or any([len(hand) < down + up for hand in hands]):
        return None
    dead: list[int] = []
    for player in table.players:
        if player.folded:
            dead += exposed[player.index] + (player.down if player.showed else [])
        elif player.cards_in_doubt:
            return None
    known = [card for cards in (*hands, board) for card in cards]
    if UNKNOWN in known or len(set(known)) < len(known):
        return None
    return hands, board, tuple([card for card in dead if card != UNKNOWN])
