from audit.checks import Answer, Breach
from audit.engine import moments
from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.engine.subjects import Blinds, Post
from audit.rules.example import HOLDEM, PREFLOP
from audit.rules.rule import BLIND_GAMES, EVERYONE, Rule
from ingest.events import BIG_BLIND, NOBODY, POST, SMALL_BLIND
from ingest.money import money_text
from poker.ranking.kinds import SHORT_DECK

RULE = Rule(
    "blind-wrong",
    BLIND_GAMES,
    EVERYONE,
    summary="A blind is missing, of the wrong size or posted from the wrong seat.",
    clause="The two players after the button post the small and the big blind, in full unless "
    "all-in. Heads-up, each posts one. The small blind may be missing, and a newcomer may post "
    "out of position. In a kill pot, one player posts a blind of the raised size.",
    why="Blinds are the cost of playing, and are fair only if they go round in order.",
)


@RULE.at(moments.BLIND_SIZES)
def check_sizes(table: PotTable, blinds: Blinds) -> Answer:
    small_blind, big = table.stakes.small_blind, blinds.big
    found: list[Breach] = []
    for post in blinds.posts:
        player, paid = post.player, post.amount
        if table.hand.kill and _is_kill_pot_blind(table, post):
            continue
        if post.kind == SMALL_BLIND:
            name, due = "small blind", small_blind
        elif post.kind not in (BIG_BLIND, POST):
            continue
        elif big is not None and post is not big and player is big.player:
            found.append(_at(post, "posted the big blind twice", "one", "two", paid))
            continue
        elif post.kind == POST and paid == small_blind:
            continue
        else:
            name, due = "big blind", table.big_blind
        if due and paid != due and not (paid < due and player.all_in):
            what = f"posted {money_text(paid)}, but the {name} is {money_text(due)}"
            found.append(_at(post, what, money_text(due), money_text(paid), due - paid))
    if table.hand.kill and not found and not any([_kills(table, post) for post in blinds.posts]):
        size = money_text(table.big_blind)
        message = f"This is a kill pot, but nobody posted the kill blind of {size}."
        found.append(Breach(NOBODY, message, size, "0", table.big_blind, event=table.street_event))
    return found


def _is_kill_pot_blind(table: PotTable, post: Post) -> bool:
    """The killer may post in place of either blind, and the big blind may stay as usual."""
    usual = post.kind in (BIG_BLIND, POST) and post.amount == table.hand.stakes.big_blind
    return usual or post.amount == table.big_blind


def _kills(table: PotTable, post: Post) -> bool:
    return post.amount >= table.big_blind or post.player.all_in


@RULE.at(moments.BLIND_SEATS)
def check_seats(table: PotTable, blinds: Blinds) -> Answer:
    small, big, order = blinds.small, blinds.big, blinds.order
    if big is None:
        return _no_big_blind(table)
    posts_both = small is not None and small.player is big.player
    if len(order) == 2:
        if not posts_both:
            return None
        other = order[order[0] is big.player].name
        what = f"posted both blinds, but one was due from {other}"
        return _at(big, what, other, big.player.name, big.amount)
    if table.game.ranking is SHORT_DECK and small is None and big.player is order[-1]:
        return None  # the one blind is the button's
    # A newcomer who posts, or a player whom the ante left with nothing, may sit between blinds.
    posters = blinds.other_posters()
    line = [
        player
        for player in order
        if player is big.player
        or (small is not None and player is small.player)
        or not (player in posters or (player.all_in and not player.bet))
    ]
    if small is not None and line[0] is not small.player:
        return _wrong_seat(small, "small", line[0])
    if posts_both or big.player not in line[:2]:
        return _wrong_seat(big, "big", line[min(1, len(line) - 1)])
    return None


def _no_big_blind(table: PotTable) -> Answer:
    due = table.players[table.last_blind]
    if due.all_in:  # the ante took his last chips
        return None
    size = money_text(table.big_blind)
    message = f"Nobody posted the big blind of {size}, which was due from {due.name}."
    return Breach(due.index, message, size, "0", table.big_blind, event=table.street_event)


def _wrong_seat(post: Post, name: str, due: Player) -> Breach:
    what = f"posted the {name} blind, but it was due from {due.name}"
    return _at(post, what, due.name, post.player.name, post.amount)


def _at(post: Post, what: str, expected: str, actual: str, amount: int) -> Breach:
    message = f"{post.player.name} {what}."
    return Breach(post.player.index, message, expected, actual, amount, event=post.event)


_FOLDED_ROUND = PREFLOP + "cy fold; ana fold; bo wins"

RULE.trips(
    "At 1/2, bo posts a big blind of 1 with plenty behind.",
    _FOLDED_ROUND.replace("big_blind 2", "big_blind 1"),
    **HOLDEM,
)
RULE.near_miss(
    "Nobody posts the small blind, as happens when the player due has left.",
    _FOLDED_ROUND.replace("ana small_blind 1;", ""),
    **HOLDEM,
)
