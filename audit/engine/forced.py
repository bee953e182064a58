"""Following the antes and blinds, and working out from them where play starts."""

from audit.checks import Breach
from audit.engine import moments
from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.engine.subjects import Blinds, Post
from ingest.events import ANTE, BIG_BLIND, NOBODY, SMALL_BLIND, STRADDLE
from ingest.model import BOMB_POT, SMALL_BLIND_ON_BUTTON, UNSTATED
from poker.games import STUD
from poker.ranking.kinds import SHORT_DECK


def close_posts(table: PotTable, posts: list[Post]) -> None:
    antes: list[Post] = []
    blinds: list[Post] = []
    for post in posts:
        (antes if post.kind == ANTE else blinds).append(post)
    if antes or table.stakes.ante:
        _close_antes(table, antes)
    if table.game.family == STUD:
        table.first = 0
    else:
        _place_button(table)
        if table.hand.records & BOMB_POT:
            table.big_blind = table.stakes.big_blind
        elif blinds or table.stakes.big_blind:
            _close_blinds(table, _sort_blinds(table, blinds))


def _close_antes(table: PotTable, antes: list[Post]) -> None:
    for post in antes:
        post.player.anted += post.amount
    payers = top = second = 0
    for player in table.players:
        payers += player.anted > 0
        top, second = max(top, player.anted), max(second, min(top, player.anted))
    # A big-blind or button ante, whose size houses state in different ways.
    one_for_all = payers == 1 and table.game.family != STUD and not table.game.blind_round
    if one_for_all or table.stakes.dead_antes:
        for player in table.players:
            player.staked -= player.anted
            player.dead += player.anted
    if one_for_all:
        return
    for breach in table.ask(moments.ANTES, antes):
        if table.players[breach.player].dealt_in:
            table.slack += breach.amount
    for player in table.players:
        if player.anted > second:
            player.maybe_uncalled += top - second


def _place_button(table: PotTable) -> None:
    button = table.hand.button
    if button == UNSTATED and not table.game.blind_round:
        return
    lowest = NOBODY
    for player in table.players:
        if player.dealt_in:
            if table.hand.seats[player.index].number > button:
                table.first = player.index
                return
            if lowest == NOBODY:
                lowest = player.index
    table.first = lowest


def _sort_blinds(table: PotTable, posts: list[Post]) -> Blinds:
    small: Post | None = None
    big: Post | None = None
    for post in posts:
        if post.kind == SMALL_BLIND and small is None:
            small = post
        elif post.kind == STRADDLE:
            table.straddler = post.player.index
    # Of several big blinds, the one nearest the small blind or the button is the real one.
    start = small.player.index + 1 if small is not None else max(table.first, 0)
    seats = len(table.players)
    for post in posts:
        if post.kind == BIG_BLIND and (
            big is None or (post.player.index - start) % seats < (big.player.index - start) % seats
        ):
            big = post
    table.big_blind = table.stakes.big_blind or max(
        [post.amount for post in posts if post.kind != STRADDLE] + [0]
    )
    blinds = Blinds(posts)
    blinds.small, blinds.big = small, big
    opener = small or big
    first = opener.player.index if table.first == NOBODY and opener else max(table.first, 0)
    blinds.order = [player for player in table.clockwise(first - 1) if player.dealt_in]
    if opener and table.first == NOBODY and len(blinds.order) > 1:
        table.first = first
    if small is not None and _keeps_heads_up_blinds(table, blinds.order, small):
        blinds.order.insert(0, blinds.order.pop())
        table.also_first = small.player.index
    return blinds


def _keeps_heads_up_blinds(table: PotTable, order: list[Player], small: Post) -> bool:
    """No source says which blind then starts the later rounds, so either may."""
    hand = table.hand
    on_button = hand.seats[small.player.index].number == hand.button
    return on_button and len(order) == 3 and hand.records & SMALL_BLIND_ON_BUTTON != 0


def _close_blinds(table: PotTable, blinds: Blinds) -> None:
    _doubt_amounts(table, table.ask(moments.BLIND_SIZES, blinds))
    small, big, order = blinds.small, blinds.big, blinds.order
    if len(order) < 2:
        return
    table.last_blind = (big.player if big else _due_for_big_blind(table, blinds)).index
    misplaced = table.ask(moments.BLIND_SEATS, blinds)
    _doubt_amounts(table, misplaced)
    if big is None:
        return
    if len(order) == 2:
        if table.hand.seats[order[-1].index].number != table.hand.button:
            # With the button on neither player, houses differ on who starts the later rounds.
            table.first = big.player.index
            table.also_first = order[order[0] is big.player].index
    elif misplaced:
        table.also_first = (small or big).player.index
    elif small is not None and order[0] in blinds.other_posters():
        # Houses differ on whether he or the small blind starts the later rounds.
        table.also_first = small.player.index


def _due_for_big_blind(table: PotTable, blinds: Blinds) -> Player:
    """Where nobody posted it. Of those who may have been due, one with no chips is preferred."""
    small = blinds.small
    if small is not None:
        return next(player for player in table.clockwise(small.player.index) if player.dealt_in)
    if table.game.ranking is SHORT_DECK and not table.stakes.small_blind:
        return blinds.order[-1]  # the one blind is the button's
    first, second = blinds.order[0], blinds.order[1]
    return first if first.all_in and not second.all_in else second


def _doubt_amounts(table: PotTable, breaches: tuple[Breach, ...]) -> None:
    for breach in breaches:
        table.round.amounts_in_doubt = True
        table.slack += breach.amount
