"""Antes and blinds: who posts, and how much."""

from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.games import SHORT_DECK, STUD
from audit.result import NO_EVENT
from ingest.events import ANTE, BIG_BLIND, NOBODY, POST, SMALL_BLIND, STRADDLE, Event
from ingest.model import PROCEDURE, UNSTATED
from ingest.money import money_text


class Post:
    def __init__(self, index: int, event: Event, player: Player) -> None:
        self.index = index
        self.line = event.line
        self.kind = event.kind
        self.amount = event.amount
        self.player = player


def settle_forced_bets(table: PotTable, posts: list[Post]) -> None:
    """Judge the posts, and work out from them where play starts."""
    now, line = table.event, table.line
    antes: list[Post] = []
    blinds: list[Post] = []
    for post in posts:
        (antes if post.kind == ANTE else blinds).append(post)
    if antes or table.hand.stakes.ante:
        _check_antes(table, antes)
    if table.hand.stakes.inferred:
        rule = "bet-wrong-size" if table.game.family == STUD else "blind-wrong"
        table.cannot_check(rule, "the stakes are not stated, so they are taken from the play")
    if table.game.family == STUD:
        table.first = 0
    else:
        _place_button(table)
        if blinds or table.hand.stakes.big_blind:
            _check_blinds(table, blinds)
    table.event, table.line = now, line


def _cite(table: PotTable, post: Post | None, player: Player | None) -> None:
    if post is not None:
        table.event, table.line = post.index, post.line
    elif player is not None and table.street_event == NO_EVENT:
        table.event, table.line = NO_EVENT, table.hand.seats[player.index].line
    else:
        table.point_at(table.street_event)


def _check_antes(table: PotTable, antes: list[Post]) -> None:
    stakes = table.hand.stakes
    paid = [0] * len(table.players)
    for post in antes:
        paid[post.player.index] += post.amount
    payers = sum([amount > 0 for amount in paid])
    one_for_all = payers == 1 and table.game.family != STUD and not table.game.blind_round
    if one_for_all or stakes.dead_antes:
        for post in antes:
            post.player.staked -= post.amount
            post.player.dead += post.amount
    if one_for_all:
        return  # a big-blind or button ante, whose size houses state in different ways
    due = stakes.ante or _usual(table, paid)
    for player in table.players:
        amount = paid[player.index]
        if amount and not player.dealt_in and table.hand.records & PROCEDURE:
            _ante_from_outside(table, player, antes, amount)
            continue
        short_of_chips = amount < due and player.all_in
        if amount == due or short_of_chips or not (player.dealt_in or amount):
            continue
        _cite(table, next((post for post in antes if post.player is player), None), player)
        table.slack += abs(due - amount)
        did = f"anted {money_text(amount)}" if amount else "was dealt in without posting"
        table.report(
            "ante-wrong",
            player.index,
            f"{player.name} {did}, but the ante is {money_text(due)}.",
            money_text(due),
            money_text(amount),
            due - amount,
            owed=((player.name, amount - due),),
        )
    top, second = sorted([0, 0, *paid])[-1:-3:-1]
    if top > second:
        table.players[paid.index(top)].maybe_uncalled += top - second


def _ante_from_outside(table: PotTable, player: Player, antes: list[Post], amount: int) -> None:
    _cite(table, next(post for post in antes if post.player is player), player)
    paid = money_text(amount)
    message = f"{player.name} anted {paid} while sitting out."
    table.report(
        "ante-wrong", player.index, message, "0", paid, amount, owed=((player.name, amount),)
    )


def _usual(table: PotTable, paid: list[int]) -> int:
    """With no ante stated: the commonest one among those who could pay, else the largest."""
    whole = [paid[p.index] for p in table.players if paid[p.index] and not p.all_in]
    return max([(whole.count(amount), amount) for amount in whole], default=(0, max(paid)))[1]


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


def _check_blinds(table: PotTable, blinds: list[Post]) -> None:
    stakes = table.hand.stakes
    small: Post | None = None
    big: Post | None = None
    for post in blinds:
        if post.kind == SMALL_BLIND and small is None:
            small = post
        elif post.kind == STRADDLE:
            table.straddler = post.player.index
    # Of several big blinds, the one nearest the small blind or the button is the real one.
    start = small.player.index + 1 if small is not None else max(table.first, 0)
    seats = len(table.players)
    for post in blinds:
        if post.kind == BIG_BLIND and (
            big is None or (post.player.index - start) % seats < (big.player.index - start) % seats
        ):
            big = post
    table.big_blind = stakes.big_blind or max(
        [p.amount for p in blinds if p.kind != STRADDLE] + [0]
    )
    for post in blinds:
        if big is not None and post is not big and _repeats(post, big):
            message = f"{post.player.name} posted the big blind twice."
            _wrong(table, post, post.player, message, "one", "two", post.amount)
        elif post.kind == SMALL_BLIND:
            _check_size(table, post, stakes.small_blind, "small blind")
        elif post.kind == BIG_BLIND or (post.kind == POST and post.amount != stakes.small_blind):
            _check_size(table, post, table.big_blind, "big blind")

    order = [player for player in table.clockwise(max(table.first, 0) - 1) if player.dealt_in]
    if len(order) < 2:
        return
    if table.first == NOBODY:
        opener = small or big
        if opener is not None:
            order = [p for p in table.clockwise(opener.player.index - 1) if p.dealt_in]
            table.first = opener.player.index
    if big is None:
        _check_no_big_blind(table, order, small)
        return
    table.last_blind = big.player.index
    if len(order) == 2:
        _check_heads_up(table, order, small, big)
    elif not (table.game.ranking == SHORT_DECK and small is None and big.player is order[-1]):
        _check_seats(table, order, small, big, blinds)


def _repeats(post: Post, big: Post) -> bool:
    return post.player is big.player and post.kind in (BIG_BLIND, POST)


def _check_size(table: PotTable, post: Post, due: int, name: str) -> None:
    player = post.player
    if not due or post.amount == due or (post.amount < due and player.all_in):
        return
    _wrong(
        table,
        post,
        player,
        f"{player.name} posted {money_text(post.amount)}, but the {name} is {money_text(due)}.",
        money_text(due),
        money_text(post.amount),
        due - post.amount,
    )


def _check_no_big_blind(table: PotTable, order: list[Player], small: Post | None) -> None:
    """Legal only where the ante took the last chips of the player due."""
    after = [p for p in table.clockwise(small.player.index) if p.dealt_in] if small else order
    candidates = after[:1] if small else after[:2]
    if table.game.ranking == SHORT_DECK and not (small or table.hand.stakes.small_blind):
        candidates = order[-1:]  # the one blind is the button's
    broke = [player for player in candidates if player.all_in]
    due = (broke or candidates)[-1]
    table.last_blind = due.index
    if not broke:
        size = money_text(table.big_blind)
        message = f"Nobody posted the big blind of {size}, which was due from {due.name}."
        _wrong(table, None, due, message, size, "0", table.big_blind)


def _check_heads_up(table: PotTable, order: list[Player], small: Post | None, big: Post) -> None:
    if small is not None and small.player is big.player:
        other = order[order[0] is big.player]
        message = f"{big.player.name} posted both blinds, but one was due from {other.name}."
        _wrong(table, big, big.player, message, other.name, big.player.name, big.amount)
    if table.hand.seats[order[-1].index].number != table.hand.button:
        # With the button on neither player, houses differ on who starts the later rounds.
        table.first = big.player.index
        table.also_first = order[order[0] is big.player].index


def _check_seats(
    table: PotTable, order: list[Player], small: Post | None, big: Post, blinds: list[Post]
) -> None:
    # A newcomer who posts, or a player whom the ante left with nothing, may sit between blinds.
    posters = [post.player for post in blinds if post is not small and post is not big]
    line = [
        player
        for player in order
        if player is big.player
        or (small is not None and player is small.player)
        or not (player in posters or (player.all_in and not player.bet))
    ]
    if small is not None and line[0] is not small.player:
        post, name, due = small, "small", line[0]
    elif big.player not in line[:2] or (small is not None and small.player is big.player):
        post, name, due = big, "big", line[min(1, len(line) - 1)]
    else:
        if small is not None and order[0] in posters:
            # Houses differ on whether he or the small blind starts the later rounds.
            table.also_first = small.player.index
        return
    message = f"{post.player.name} posted the {name} blind, but it was due from {due.name}."
    _wrong(table, post, post.player, message, due.name, post.player.name, post.amount)
    table.also_first = (small or big).player.index


def _wrong(
    table: PotTable,
    post: Post | None,
    player: Player,
    message: str,
    expected: str,
    actual: str,
    amount: int,
) -> None:
    _cite(table, post, player)
    table.round.amounts_in_doubt = True
    table.slack += abs(amount)
    table.report("blind-wrong", player.index, message, expected, actual, amount)
