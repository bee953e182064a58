"""The promise about false alarms, and the scores that it rests on."""

from math import exp, log

import numpy as np
import pytest
from scipy import stats

from integrity import decoys, evidence
from integrity.strength import BITS, best_high
from poker.ranking import high


@pytest.mark.parametrize("chance", [0.02, 0.5, 0.9])
def test_a_fair_score_is_expected_to_bring_no_evidence(chance):
    hits = np.arange(301.0)
    variance = chance * (1 - chance)
    spreads = hits * evidence.spread(1 - chance, variance) + (300 - hits) * evidence.spread(
        -chance, variance
    )
    for weight in (
        evidence.of_sum(hits - 300 * chance, spreads, either_way=True),
        evidence.of_share(hits, np.full(301, 300.0), chance),
        evidence.of_rate(hits, (300 - hits + 1e-9) * chance / (1 - chance), 300 - hits + 1e-9),
    ):
        assert 0 < np.exp(weight + stats.binom.logpmf(hits, 300, chance)).sum() <= 1 + 1e-3


def test_a_fair_die_looked_at_after_every_ten_throws_is_seldom_called_uneven():
    throws = np.random.default_rng(1).multinomial(10, [1 / 6] * 6, (100, 20)).cumsum(axis=1)
    alarms = [
        any(evidence.of_unevenness(seen, np.full(6, seen.mean())) > log(20) for seen in room)
        for room in throws
    ]
    assert sum(alarms) <= 5
    assert evidence.of_unevenness(np.array([100.0] * 5 + [200]), np.full(6, 700 / 6)) > 15


def test_all_the_questions_ever_asked_stay_within_the_false_alarms():
    spent = sum(exp(-evidence.needed(1, asked, 30)) for asked in range(1, 100_000))
    assert 0.9 * evidence.FALSE_ALARMS < spent < evidence.FALSE_ALARMS


def test_scores_against_decoys_add_up_to_nothing_whichever_is_the_real_one():
    every, valid = np.tile([0.9, 0.1, 0.2, 7.0], (3, 1)), np.tile([True, True, True, False], (3, 1))
    score, spread = decoys.scored(every[0, :3], every, valid)
    assert score.sum() == pytest.approx(0)
    assert spread.mean() == pytest.approx(np.var([0.9, 0.1, 0.2]))


@pytest.mark.parametrize("deck", [range(52), range(28, 52), range(0, 52, 2)])
def test_high_hands_score_as_in_the_audit(deck):
    dice = np.random.default_rng(2)
    hands = np.array([dice.choice(deck, 7, replace=False) for _ in range(400)])
    assert best_high(BITS[hands].sum(axis=1)).tolist() == list(map(high.best_high, hands.tolist()))
