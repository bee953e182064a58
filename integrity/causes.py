"""One cause, one lead: a cheat's victims and a rigged deck's beneficiaries are not suspects.

Suspicions are only ever dropped here, so the promise about false alarms still holds.
"""

from collections.abc import Callable
from typing import Final

from integrity.check import MUTUAL
from integrity.checks.card_sharing import GIVING_WAY
from integrity.checks.deal_bias import BY_SEAT, TAKING_SIDES
from integrity.checks.favoured_player import HELP, STARTS
from integrity.checks.house_edge import AGAINST_DECK
from integrity.hands import BLOCK
from integrity.weighing import Suspicion

Dealt = dict[str, float]  # hands, by game
Explains = Callable[[Suspicion, Suspicion, Dealt], bool]

_PAIR_TESTS: Final = ("card-sharing", "chip-dumping", "soft-play")
_MOSTLY_REPEATS: Final = 0.25  # of the deals; so few decks are uneven by chance
_UNSEEN_LUCK: Final = 10  # the most evidence of it that a block gives and still counts his hands
# One pair gets one lead: that of the greatest evidence, counted so many times. Any way of cheating
# makes a pair's play odd, but only knowing each other's cards makes the worse hand give way.
_TELLING: Final = {"card-sharing": 1.5, "chip-dumping": 1, "soft-play": 0.6}
_GIVING_WAY: Final = 5
_ONE_WAY_SOFT: Final = 0.05  # a dumper does not bet at his receiver either


def _is(one: Suspicion, *tests: str) -> bool:
    return one.check.id in tests


def _share_a_game(one: Suspicion, other: Suspicion) -> bool:
    return not set(one.games).isdisjoint(other.games)


def _deck_explains(cause: Suspicion, echo: Suspicion, _: Dealt) -> bool:
    """An uneven deck lifts the house's cards too, and one that takes sides some players' luck."""
    if _is(cause, "deal-repeats") and _is(echo, "deal-bias") and _share_a_game(cause, echo):
        return bool(cause.row["value"] > _MOSTLY_REPEATS)
    if not (_is(cause, "deal-bias") and _share_a_game(cause, echo)):
        return False
    if _is(echo, "house-edge"):
        return echo.clue.name in AGAINST_DECK and cause.evidence > echo.evidence
    if not _is(echo, "favoured-player") or cause.evidence < 1.2 * echo.evidence:
        return False
    sides = (BY_SEAT,) if echo.clue.name in STARTS else TAKING_SIDES
    return echo.clue.name in HELP or cause.clue.name in sides


def _luck_explains(cause: Suspicion, echo: Suspicion, dealt: Dealt) -> bool:
    """Cards that go to one player make the deck look uneven, and the others unlucky."""
    if not (_is(cause, "favoured-player", "house-edge") and _share_a_game(cause, echo)):
        return False
    if _is(echo, "deal-bias"):
        if echo.clue.name in TAKING_SIDES:
            return echo.evidence < 1.2 * cause.evidence
        if _is(cause, "house-edge"):
            return echo.evidence < cause.evidence
        hands = sum(dealt[game] for game in echo.games)
        if cause.row["hands"] > 0.9 * hands:  # as in his own histories, which have no other cards
            return echo.evidence < 2 * cause.evidence
        # His hands are left out of the deck's sums, unless his luck is too slight to see at once.
        unseen = min(cause.evidence, _UNSEEN_LUCK * (1 + hands / BLOCK))
        return bool(echo.evidence < unseen * cause.row["hands"] / hands)
    if _is(echo, "house-edge"):
        return echo.row["value"] * cause.row["value"] < 0 and cause.evidence > 2 * echo.evidence
    if not _is(echo, "favoured-player") or echo.players == cause.players:
        return False
    if _is(cause, "house-edge"):
        return bool(echo.row["value"] < 0 and cause.evidence > echo.evidence / 2)
    heads_up = echo.row["value"] < 0 and echo.row["hands"] == cause.row["hands"]
    opposite = echo.row["value"] * cause.row["value"] < 0
    return bool(opposite and (heads_up or cause.evidence > 2 * echo.evidence))


def _cheat_explains(cause: Suspicion, echo: Suspicion, _: Dealt) -> bool:
    """A cheat plays oddly against everybody, and everybody loses to him."""
    shared = set(cause.players) & set(echo.players)
    if not shared:
        return False
    if {cause.check.id, echo.check.id} == {"sees-hidden-cards", "card-sharing"}:
        return cause.evidence > echo.evidence
    if not _is(echo, *_PAIR_TESTS):
        return False
    if _is(cause, "sees-hidden-cards"):
        return True
    if _is(cause, "favoured-player"):
        return echo.clue.name == "one-sided"
    if not _is(cause, *_PAIR_TESTS):
        return False
    if len(shared) == 2:
        return cause.check is not echo.check and _telling(cause) > _telling(echo)
    if _is(echo, "soft-play") and not (_is(cause, "soft-play") or _is_mutual(echo)):
        return True
    # A ring has several pairs: each holds to its side of the bargain, or all pay one receiver.
    one_receiver = _is(echo, "chip-dumping") and cause.players[1] == echo.players[1]
    ring = cause.check is echo.check and (_is_mutual(echo) or one_receiver)
    return cause.evidence > echo.evidence * (4 if ring else 1.3)


def _telling(one: Suspicion) -> float:
    if _is(one, "soft-play") and not _is_mutual(one):
        return one.evidence * _ONE_WAY_SOFT
    if _is(one, "card-sharing") and one.clue.name.removeprefix(MUTUAL).startswith(GIVING_WAY):
        return one.evidence * _GIVING_WAY
    return one.evidence * _TELLING[one.check.id]


def _is_mutual(one: Suspicion) -> bool:
    return one.clue.name.startswith(MUTUAL)


def causes(suspicions: list[Suspicion], dealt: Dealt) -> list[list[Suspicion]]:
    """One site's suspicions that stand, grouped into leads. The strongest come first."""
    standing = sorted(suspicions, key=lambda one: (-one.evidence, one.players, one.clue.name))
    explanations: tuple[Explains, ...] = (_deck_explains, _luck_explains, _cheat_explains)
    for explains in explanations:
        standing = [
            echo
            for echo in standing
            if not any(explains(cause, echo, dealt) for cause in standing if cause is not echo)
        ]
    leads: dict[tuple[str, ...], list[Suspicion]] = {}
    for one in standing:
        leads.setdefault((one.check.id, *sorted(one.players)), []).append(one)
    return list(leads.values())
