"""Evidence, as the logarithm of an e-value: what a bettor against honest play would have made.

Where play is honest no bet is favourable, so the chance that he ever multiplies his stake by K is
at most 1/K, however often anyone looks (Ville's inequality). Each function splits the stake among
small and large effects, and needs only sums.
"""

from math import log
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

Floats = NDArray[np.floating[Any]]

FALSE_ALARMS: Final = 0.01  # for a site, over all its tests and for all time

_BETS: Final = 0.03 * 1.4 ** np.arange(16)
_ABOVE: Final = 0.8  # of the stake, where scores may run either way
_RATIOS: Final = np.array([0.01, 0.05, 0.12, 0.25, 0.4, 0.55, 0.7, 0.85])
_SUREST: Final = 0.85  # nothing that a person does is taken to be likelier
_STEADINESS: Final = 5.0 ** np.arange(8)  # from wild unevenness to a third of a percent


def needed(share: float, questions: int, usual: int) -> float:
    """The evidence for a lead, when so many questions draw on this share of the false alarms.

    The first `usual` of them divide a third of it, and later ones get ever less, in such a way
    that the parts of all that will ever be asked add up to the whole.
    """
    part = min(1.0, usual / max(questions, 1)) ** 1.5 / (3 * usual)
    return -log(FALSE_ALARMS * share * part)


def spread(score: Any, variance: Any) -> Any:
    """What `of_sum` needs besides a score, whose mean is 0 and whose variance is known.

    With this, Delyon's inequality makes the bet a fair one whatever the score's distribution.
    """
    return (score * score + 2 * variance) / 3


def of_sum(
    total: Floats, spreads: Floats, either_way: bool = False, bets: Floats = _BETS
) -> Floats:
    """That scores run above 0, from their sum and that of their spreads."""
    if either_way:
        return of_sum(np.abs(total), spreads) + np.log(np.where(total > 0, _ABOVE, 1 - _ABOVE))
    some = total > np.sqrt(spreads)
    return _only(some, [bet * total[some] - bet * bet / 2 * spreads[some] for bet in bets])


def of_rate(count: Floats, allowed: Floats, elsewhere: Floats, fewer: bool = False) -> Floats:
    """That a count is above what is `allowed`, which was judged from a count `elsewhere`."""
    some = (allowed - count if fewer else count - allowed) > 1
    count, allowed, elsewhere = count[some], allowed[some], elsewhere[some]
    share = allowed / np.maximum(allowed + elsewhere, 1e-9)
    ratios = _RATIOS if fewer else 1 / _RATIOS
    return _only(
        some, [count * log(r) - (count + elsewhere) * np.log1p(share * (r - 1)) for r in ratios]
    )


def wait(happened: NDArray[np.bool_], chance: Floats) -> Floats:
    """What to add up in place of the chances of some events, for `of_rate`.

    It is the time that a steady process with this chance ran before the event cut it short. That
    equals the chance on average, and makes more of a likely event that failed to come.
    """
    chance = chance.clip(1e-3, _SUREST)
    whole = -np.log1p(-chance)
    return np.where(happened, 1 - whole * (1 - chance) / chance, whole)


def of_share(hits: Floats, tries: Floats, most: float) -> Floats:
    """That more than the share `most` of the tries are hits."""
    shares = 1 - (1 - most) * _RATIOS
    misses = tries - hits
    return _mixed([hits * log(s / most) + misses * log((1 - s) / (1 - most)) for s in shares])


def of_excess(count: float, most: float) -> float:
    """That rare events are commoner than the `most` that chance would give on average."""
    return float(_mixed([count * k - np.expm1(k) * most for k in 0.1 * 1.6 ** np.arange(12)]))


def of_unevenness(seen: Floats, expected: Floats) -> float:
    """That outcomes do not come at their known chances: a few of them, or all a little.

    Each outcome's chance is multiplied by a weight with a gamma prior.
    """
    prior = _STEADINESS.reshape(-1, 1)
    each = (
        gammaln(prior + seen.ravel())
        - gammaln(prior)
        + prior * np.log(prior)
        - (prior + seen.ravel()) * np.log(prior + expected.ravel())
        + expected.ravel()
    )
    return float(_mixed([_mixed(each.sum(axis=1)), _mixed(each.ravel())]))


def _only(some: NDArray[np.bool_], logs: Any) -> Floats:
    """Of a million pairs few stand out at all, and the stake on the rest is given up as lost."""
    found = np.full(some.shape, -np.inf)
    found[some] = _mixed(logs)
    return found


def _mixed(logs: Any) -> Floats:
    logs = np.asarray(logs)
    most = logs.max(axis=0)
    mean: Floats = most + np.log(np.exp(logs - most).mean(axis=0))
    return mean
