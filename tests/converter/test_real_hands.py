"""The first hands of some small real files, in every format."""

from collections import Counter

import pytest

from converter.conversion import convert
from converter.formats import FORMATS
from ingest.read import hand_texts_in
from tests.converter.support import AUDITOR, assert_pokerkit_agrees, audited, story
from tests.outside import CORPUS, needs_corpus

pytestmark = needs_corpus


@pytest.fixture(scope="module")
def hands():
    files = sorted(path for path in CORPUS.glob("*/*/*") if path.stat().st_size < 5000)
    firsts = [AUDITOR.audit(next(iter(hand_texts_in([str(path)])))) for path in files[::5]]
    return [outcome for outcome in firsts if outcome.verdict in ("clean", "violations")]


@pytest.mark.parametrize("to", FORMATS)
def test_most_are_written_and_tell_the_same_story(hands, to):
    sites = Counter()
    for first in hands:
        result = convert(AUDITOR.audit(first.hand_text), FORMATS[to], AUDITOR)
        if result.text:
            sites[first.site] += 1
            assert story(audited(result.text)) == story(first)
            if to == "phh" and first.verdict == "clean":
                assert_pokerkit_agrees(result.text, first)
        else:
            assert " cannot hold " in result.reason
    assert set(sites) == {first.site for first in hands}
    assert sites.total() > 0.7 * len(hands)
