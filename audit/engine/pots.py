"""Cutting the main pot and the side pots, and finding who wins each."""

from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.engine.trace import Pot
from audit.result import NO_EVENT
from ingest.cards import UNKNOWN
from poker.ranking.kinds import SHORT_DECK


def cut_pots(table: PotTable, corrected: list[int] | None = None) -> list[Pot]:
    """Only an all-in makes a side pot. Dead money and a carried pot join the main one.

    `corrected` is what each seat should have staked, to be used in place of what it did.
    """
    staked = corrected or [player.staked for player in table.players]
    live: list[Player] = []
    dead = table.house_money
    top = 0
    for player in table.players:
        dead += player.dead
        top = max(top, staked[player.index])
        if not player.folded:
            live.append(player)
    levels = [top]
    for player in live:
        if _is_limited(player) and staked[player.index] not in levels:
            levels.append(staked[player.index])
    levels.sort()
    pots: list[Pot] = []
    below = 0
    for level in levels:
        amount = dead
        for chips in staked:
            amount += max(min(chips, level) - below, 0)
        contenders = [p.index for p in live if staked[p.index] >= level or not _is_limited(p)]
        if pots and not contenders:
            pots[-1].amount += amount  # all who paid for it have folded
        elif amount:
            pots.append(Pot(amount, contenders))
        below, dead = level, 0
    return pots


def _is_limited(player: Player) -> bool:
    return player.all_in or (player.may_sit_by and not player.may_be_out)


def claimants(table: PotTable, pot: Pot) -> list[Player]:
    """A mucked hand gives up its claim, but the last one left has already won."""
    contenders = [table.players[index] for index in pot.contenders]
    if len(contenders) < 2:
        return contenders
    present = [player for player in contenders if player.won or not player.may_be_out]
    contenders = present or contenders
    claiming = [p for p in contenders if p.mucked_at == NO_EVENT or (p.showed and p.won)]
    if claiming:
        return claiming
    last = max([player.mucked_at for player in contenders])
    return [player for player in contenders if player.won or player.mucked_at == last]


def is_known(table: PotTable, player: Player) -> bool:
    if player.cards_in_doubt or UNKNOWN in player.down or UNKNOWN in player.up:
        return False
    return UNKNOWN not in table.board and not any([UNKNOWN in run for run in table.reruns.values()])


def rank(table: PotTable, pot: Pot, players: list[Player], trips_beat_straight: bool) -> bool:
    """Fill in the pot's winners on each board. False if a misdeal left nobody with a hand."""
    pot.high, pot.low = [], []
    game = table.game
    for board in table.boards():
        if len(players) == 1:
            pot.high.append([players[0].index])
            pot.low.append([])
            continue
        hands = [player.down + player.up for player in players]
        pot.high.append(_best(players, [game.high(h, board, trips_beat_straight) for h in hands]))
        pot.low.append(_best(players, [game.low(h, board) for h in hands]) if game.split else [])
    if not all(pot.high):
        pot.high, pot.low = [], []
    return bool(pot.high)


def _best(players: list[Player], scores: list[int]) -> list[int]:
    best = max(scores)
    return [players[at].index for at, score in enumerate(scores) if best and score == best]


def most_winnable(table: PotTable) -> list[int]:
    """With some hands unknown: for each seat, the pots in which no known hand beats his."""
    most = [0] * len(table.players)
    for pot in table.pots:
        players = claimants(table, pot)
        known = [player for player in players if is_known(table, player)]
        beaten: list[Player] = []
        trial = Pot(pot.amount, pot.contenders)
        comparable = len(known) > 1 and table.game.ranking is not SHORT_DECK
        if comparable and rank(table, trial, known, False):
            best = [index for run in trial.high + trial.low for index in run]
            beaten = [player for player in known if player.index not in best]
        for player in players:
            if player not in beaten:
                most[player.index] += pot.amount
    return most
