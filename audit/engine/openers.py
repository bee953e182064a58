"""Who may act first in a round. The first of each list is the player due."""

from typing import Final

from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.engine.turns import next_pending
from audit.settings import ANY, BY_SUIT
from ingest.cards import UNKNOWN
from ingest.events import NOBODY
from poker.games import STUD
from poker.ranking.kinds import Ranking

HIDDEN_UP_CARDS: Final = "the record hides some players' up-cards"


def openers(table: PotTable) -> list[int]:
    """Seats where play may start, each passed on clockwise if its player cannot act."""
    if table.game.family == STUD:
        starts = _door_cards(table) if table.street_index == 0 else _boards(table)
        table.round.owner = starts[0] if starts else NOBODY
    else:
        starts = _by_position(table)
    found: list[int] = []
    for start in starts:
        index = next_pending(table, start - 1)
        if index != NOBODY and index not in found:
            found.append(index)
    return found


def _by_position(table: PotTable) -> list[int]:
    if table.street_index == 0 and table.last_blind != NOBODY:
        if table.round.amounts_in_doubt:
            return [table.last_blind + 1] + [player.index for player in table.players]
        if table.straddler == NOBODY:
            return [table.last_blind + 1]
        if table.hand.kill:  # houses differ on whether the killer acts in turn or last
            return [table.straddler + 1, table.last_blind + 1]
        for player in table.clockwise(table.last_blind):
            if player.index == table.straddler:
                break
            if player.dealt_in and player.bet <= table.big_blind:
                # A straddle from further round: houses differ on who then starts.
                return [table.straddler + 1, table.last_blind + 1]
        return [table.straddler + 1]
    if table.first == NOBODY:
        table.round.opener_doubt = "neither a button nor a blind is recorded"
        return [player.index for player in table.players]
    return [table.first] if table.also_first == NOBODY else [table.first, table.also_first]


def _sort_boards(table: PotTable) -> tuple[list[Player], list[int]]:
    """The live players whose exposed cards are known, and the seats of the others."""
    exposed = min(table.street_index + 1, 4)
    known: list[Player] = []
    unknown: list[int] = []
    for player in table.players:
        if player.folded or player.may_be_out:
            continue
        if player.board_in_doubt or len(player.up) != exposed:
            unknown.append(player.index)
        elif player.hides_up_card():
            table.round.opener_doubt = HIDDEN_UP_CARDS
            unknown.append(player.index)
        else:
            known.append(player)
    return known, unknown


def _door_cards(table: PotTable) -> list[int]:
    known, unknown = _sort_boards(table)
    ranking = table.game.ranking
    due, worst = NOBODY, 52
    for player in known:
        door = 51 - ranking.place(player.up[0]) if ranking.lowball else player.up[0]
        if door < worst:
            due, worst = player.index, door
    return unknown if due == NOBODY else [due, *unknown]


def _boards(table: PotTable) -> list[int]:
    known, unknown = _sort_boards(table)
    starts = _best_boards(table, known, [])
    if table.board:
        # No rulebook settles whether a common card counts toward the opener.
        starts += (
            [player.index for player in known]
            if UNKNOWN in table.board
            else _best_boards(table, known, table.board)
        )
    if not table.due.up and table.previous_opener != NOBODY:
        opened_sixth = table.players[table.previous_opener]
        if opened_sixth.pending:
            starts.append(opened_sixth.index)
    return starts + unknown


def _best_boards(table: PotTable, players: list[Player], common: list[int]) -> list[int]:
    ranking = table.game.ranking
    tied: list[Player] = []
    best = -1
    for player in players:
        cards = player.up + common if common else player.up
        score = ranking.showing(cards)
        if score > best:
            tied, best = [player], score
        elif score == best:
            tied.append(player)
    stuck = any(player.all_in or player.may_sit_by for player in tied)
    if len(tied) > 1 and not stuck and table.settings.tied_boards != ANY:
        tied = _by_suit(tied, ranking) if table.settings.tied_boards == BY_SUIT else tied[:1]
    starts = [player.index for player in tied]
    if stuck and table.settings.next_best_board_opens:
        able = [player for player in players if not (player.all_in or player.may_sit_by)]
        starts += _best_boards(table, able, common)
    return starts


def _by_suit(tied: list[Player], ranking: Ranking) -> list[Player]:
    highest = [max(player.up) for player in tied]
    winners = [tied[highest.index(max(highest))]]
    if ranking.lowball:  # where low wins, some houses break the tie by the lowest card
        lowest = [min([ranking.place(card) for card in player.up]) for player in tied]
        winners.append(tied[lowest.index(min(lowest))])
    return winners
