"""The skilled winner. He sees only what anyone may, but works out his chances and the pot odds."""

from typing import Final

from audit.engine.state import Option, Player
from ingest.events import Event
from poker.games import FLOP, STUD
from poker.ranking.high import best_high
from poker.ranking.kinds import HIGH
from simulator.dealer import Dealer
from simulator.strategy import give_up, stay_in, wager, wagers_made

TRIALS: Final = 16
MARGIN: Final = 0.1  # over his fair share of the pot, to bet; and as much again for each raise
LATER_BETS: Final = 1.3  # a call costs this much more than it seems, until the last street


def can_reckon(dealer: Dealer) -> bool:
    """After the first round of a plain high game. Elsewhere he goes by his style."""
    game = dealer.game
    plain = game.ranking is HIGH and not game.split and game.family in (STUD, FLOP)
    return plain and dealer.pot_table.round_number > 0


def best_action(dealer: Dealer, player: Player, options: list[Option]) -> Event:
    table, owed = dealer.pot_table, options[1].low
    others = [other for other in dealer.live() if other is not player]
    chance = sum([_wins_trial(dealer, player, others) for _ in range(TRIALS)]) / TRIALS
    if len(options) > 2 and chance > 1 / (1 + len(others)) + MARGIN * (1 + table.round.bets):
        return wager(dealer, player, options[2:])
    cost = owed * (1 if dealer.street is dealer.game.streets[-1] else LATER_BETS)
    worth_it = chance * (table.in_pot + owed) >= cost
    return stay_in(player, options) if worth_it else give_up(player, options)


def _wins_trial(dealer: Dealer, player: Player, others: list[Player]) -> bool:
    """He imagines the rest of the hand. Each bet that an opponent has made earns a second guess."""
    board, own = dealer.table.board, dealer.cards_of(player)
    seen = {*own, *board, *[card for anyone in dealer.table.players for card in anyone.up]}
    unseen = [card for card in range(52) if card not in seen]

    def guess(count: int) -> list[int]:
        return [unseen.pop(dealer.dice.below(len(unseen))) for _ in range(count)]

    to_come = max(dealer.game.cards - len(own) - len(board), 0)
    common = guess(to_come) if dealer.game.family == FLOP else []
    mine = best_high(own + board + common + guess(to_come - len(common)))
    wagers = wagers_made(dealer)
    for other in others:
        shown, hidden = other.up + board, guess(len(other.down))
        for _ in range(wagers.count(other.index)):
            guesses = [hidden, guess(len(hidden))]
            if best_high(shown + guesses[1]) > best_high(shown + hidden):
                guesses.reverse()
            hidden = guesses[0]
            unseen += guesses[1]
        if best_high(shown + hidden + common + guess(to_come - len(common))) > mine:
            return False
    return True
