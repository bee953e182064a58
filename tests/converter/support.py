"""Converting one hand at a time, and reading the result as a stranger would."""

import json
import warnings
from decimal import Decimal

import pokerkit

from audit.auditor import Auditor
from audit.rulebooks import load_rulebooks
from converter.conversion import convert
from converter.formats import FORMATS
from ingest.money import to_decimal
from ingest.read import hand_texts_of

AUDITOR = Auditor(load_rulebooks())


def audited(hand):
    """From a text, or a table log's fields."""
    [found] = hand_texts_of(hand if isinstance(hand, str) else json.dumps(hand))
    return AUDITOR.audit(found)


def converted(hand, to, aliases=None):
    return convert(audited(hand), FORMATS[to], AUDITOR, aliases)


def written(hand, to, aliases=None):
    result = converted(hand, to, aliases)
    assert result.text, result.reason
    return result.text


def story(outcome):
    return outcome.verdict, sorted(one.rule for one in outcome.findings), dict(outcome.net)


def inferred(outcome):
    return {inference.name for inference in outcome.hand.inferences}


def payoffs_beyond_ours(text, outcome):
    """What PokerKit pays each player beyond his net, where that is anything. It takes no rake."""
    history = pokerkit.HandHistory.loads(text)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of unknown cards, and of folds with no bet to face
        *_, state = history
    assert not state.status
    beyond = {
        name: Decimal(payoff) - to_decimal(outcome.net.get(name, 0))
        for name, payoff in zip(history.players, state.payoffs, strict=True)
    }
    return {name: amount for name, amount in beyond.items() if amount}


def assert_pokerkit_agrees(text, outcome):
    """Only winners may get more, by the rake in all. Sharers may differ by an odd chip."""
    beyond = payoffs_beyond_ours(text, outcome)
    winners = {one.name for one in outcome.replay.table.players if one.won > 0}
    assert set(beyond) <= winners
    assert round(sum(beyond.values()), 4) == -to_decimal(sum(outcome.net.values()))
    assert min(beyond.values(), default=0) >= -1
