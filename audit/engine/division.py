"""Who won each pot, and whether the awards divide the pots fairly among them."""

from typing import Final

from audit.engine import shares
from audit.engine.pot_table import PotTable
from audit.engine.pots import claimants, cut_pots, is_known, rank
from audit.engine.state import Player
from audit.engine.subjects import BLURRED, FAIR, FAIR_BUT_FOR_ODD_CHIP, UNFAIR, Payout
from audit.engine.trace import Pot
from ingest.model import RAKE_BY_PLAYER
from poker.ranking.kinds import SHORT_DECK

HIDDEN_AT_SHOWDOWN: Final = "some cards at the showdown are not known"


def find_winners(
    table: PotTable, pots: list[Pot], payout: Payout, trips_beat_straight: bool
) -> bool:
    """Fill in each pot's winners. False if a hand that may have won is not known."""
    decided = True
    for pot in pots:
        players = claimants(table, pot)
        if len(players) > 1:
            hidden = [player for player in players if not is_known(table, player)]
            if hidden:
                payout.doubt = payout.doubt or HIDDEN_AT_SHOWDOWN
                players = [player for player in players if player not in hidden]
                # A hand that was neither shown nor paid has given up its claim.
                if any([p.won or p.cards_in_doubt or p.cashed_out for p in hidden]):
                    players = []
        if not players:
            decided = False
        elif not rank(table, pot, players, trips_beat_straight):
            payout.doubt = payout.doubt or "no player's cards make a hand at the showdown"
            decided = False
    return decided


def compare_awards(table: PotTable, payout: Payout) -> None:
    """Set `payout.division`. In short deck, a rulebook may accept either order of the hands."""
    if not find_winners(table, table.pots, payout, payout.trips_beat_straight):
        return
    payout.division = FAIR if _sole_winner_paid(table) else _division(table, payout)
    if payout.division != UNFAIR or table.game.ranking is not SHORT_DECK:
        return
    if table.settings.trips_beat_straight is None:
        payout.trips_beat_straight = True
        if find_winners(table, table.pots, payout, True):
            payout.division = _division(table, payout)
        if payout.division == UNFAIR:
            payout.trips_beat_straight = False
            find_winners(table, table.pots, payout, False)


def only_winners_paid(table: PotTable, pots: list[Pot], payout: Payout) -> bool:
    """Whether every winner got something, and nobody else. One who cashed out has no claim."""
    winners = {index for pot in pots for run in pot.high + pot.low for index in run}
    for player in table.players:
        # Below zero, his own uncalled bet did not come back: a pot that is short explains that.
        if player.cashed_out or (player.won < 0 and payout.leeway):
            continue
        if player.index not in winners and _is_own_bet_overpaid(player, payout):
            continue
        if player.won < 0 or (player.won > 0) != (player.index in winners):
            return False
    return True


def _is_own_bet_overpaid(player: Player, payout: Payout) -> bool:
    """His award is his own uncalled bet, too big by no more than the pot is overpaid."""
    return payout.unreturned > 0 and player.uncalled > 0 and 0 < player.won <= -payout.left


def _sole_winner_paid(table: PotTable) -> bool:
    if len(table.pots) != 1 or table.reruns:
        return False
    pot = table.pots[0]
    if len(pot.high[0]) != 1 or pot.low[0]:
        return False
    for player in table.players:
        if player.index != pot.high[0][0] and (player.won or player.cashed_out):
            return False
    return True


def _division(table: PotTable, payout: Payout) -> int:
    if not payout.leeway:
        return _fairness(table, table.pots, payout)
    if not any([player.won for player in table.players]):
        return BLURRED
    readings = [table.pots]
    if payout.misreturns:  # the house may have paid the pots as its wrong return left them
        readings.append(cut_pots(table))
        if not find_winners(table, readings[1], payout, payout.trips_beat_straight):
            return BLURRED
    for pots in readings:
        if only_winners_paid(table, pots, payout) and _fairness(table, pots, payout) != UNFAIR:
            return BLURRED
    return UNFAIR


def _fairness(table: PotTable, pots: list[Pot], payout: Payout) -> int:
    taken = payout.taken()
    paid = [max(player.won, 0) if payout.leeway else player.won for player in table.players]
    parts = [shares.parts_won(pot, len(paid)) for pot in pots]
    if payout.leeway:
        for player in table.players:
            if _is_own_bet_overpaid(player, payout) and not any([s[player.index] for s in parts]):
                paid[player.index] = 0
    sellers = [player.index for player in table.players if player.cashed_out]
    if sellers:  # the house stands in for all of them, as one more seat
        paid.append(payout.left + sum([paid[index] for index in sellers]))
        for share in parts:
            share.append(sum([share[index] for index in sellers]))
        for index in sellers:
            paid[index] = 0
            for share in parts:
                share[index] = 0
    chips = shares.chip_sizes(table)
    stated = table.hand.stakes.chip > 0
    # Unless the pots' raked sizes are known, nobody can say which chips were odd.
    exact = not (table.reruns or sellers) and (not taken or len(pots) == 1)
    if exact:
        for chip in chips:
            if shares.odd_chips_fit(*shares.divide(table, pots, taken, chip), paid):
                return FAIR
    room = shares.rounding(pots, taken, chips[0], exact)
    if taken and not stated:  # a site may split the pot first, and rake each share
        room = max(room, 2 * shares.rounding(pots, taken, chips[-1], False))
    if table.hand.records & RAKE_BY_PLAYER:
        # Two winners may differ by twice the room, which is then a third of the rake.
        room = max(room, payout.rake // 6)
    if shares.could_be(pots, parts, paid, taken, room + payout.leeway):
        return FAIR_BUT_FOR_ODD_CHIP if exact and (stated or not taken) else FAIR
    if table.slack and (len(pots) > 1 or any([p.maybe_uncalled for p in table.players])):
        due = shares.fair_payments(table, pots, taken, chips[0])
        leeway = table.slack * len(table.players)
        # However the side pots are cut, the best hands win the main one.
        main = shares.fair_payments(table, pots[:1], taken, chips[0])
        if all(
            abs(player.won - due[player.index]) <= leeway
            and (player.won > 0 or not main[player.index] or player.may_sit_by)
            for player in table.players
        ):
            return FAIR
    return UNFAIR
