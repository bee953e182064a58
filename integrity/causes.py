"""One cause, one lead: a cheat's victims and a rigged deck's beneficiaries are not suspects.

Suspicions are only ever dropped here, so the promise about false alarms still holds.
"""

from collections.abc import Callable
from typing import Final

from integrity.checks.deal_bias import BY_SEAT
from integrity.checks.house_edge import AGAINST_DECK
from integrity.weighing import Suspicion

Dealt = dict[str, float]  # hands, by game
Explains = Callable[[Suspicion, Suspicion, Dealt], bool]

_PAIR_TESTS: Final = ("card-sharing", "chip-dumping", "soft-play")


def _is(one: Suspicion, *tests: str) -> bool:
    return one.check.id in tests


def _share_a_game(one: Suspicion, other: Suspicion) -> bool:
    return not set(one.games).isdisjoint(other.games)


def _deck_explains(cause: Suspicion, echo: Suspicion, _: Dealt) -> bool:
    """An uneven deck lifts the house's cards too, and one that favours a seat its occupants'."""
    if not (_is(cause, "deal-bias") and _share_a_game(cause, echo)):
        return False
    if _is(echo, "house-edge"):
        return echo.clue.name in AGAINST_DECK and cause.evidence > echo.evidence
    by_seat = cause.clue.name == BY_SEAT and cause.evidence > 1.2 * echo.evidence
    return _is(echo, "favoured-player") and by_seat


def _luck_explains(cause: Suspicion, echo: Suspicion, dealt: Dealt) -> bool:
    """Cards that go to one player make the deck look uneven, and the others unlucky."""
    if not (_is(cause, "favoured-player", "house-edge") and _share_a_game(cause, echo)):
        return False
    if _is(echo, "deal-bias"):
        share = min(cause.row["hands"] / sum(dealt[game] for game in echo.games), 1)
        reach = 4 * share**2 if _is(cause, "favoured-player") else share
        return bool(echo.evidence < cause.evidence * (1.2 if echo.clue.name == BY_SEAT else reach))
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
    if not (_is(echo, *_PAIR_TESTS) and shared):
        return False
    if _is(cause, "sees-hidden-cards"):
        return True
    if _is(cause, "favoured-player"):
        return echo.clue.name == "one-sided"
    if not _is(cause, *_PAIR_TESTS):
        return False
    if len(shared) == 1:
        return cause.evidence > echo.evidence * (2.5 if cause.check is echo.check else 1)
    # Of two leads on one pair, the one that would bring the other about is kept.
    deeper = _PAIR_TESTS.index(cause.check.id) < _PAIR_TESTS.index(echo.check.id)
    return deeper and cause.evidence > echo.evidence / (3 if _is(echo, "soft-play") else 1)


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
