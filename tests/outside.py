"""Real hands and answered examples that are kept beside the checkout, not in it."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("HANDAUDIT_TEST_DATA", ROOT.parent / "shared"))
CORPUS = DATA / "corpus"
EXAMPLES = DATA / "examples"
FIELD = DATA / "field"
CASES = DATA / "cases"

needs_field = pytest.mark.skipif(not FIELD.is_dir(), reason=f"no players' files at {FIELD}")
needs_cases = pytest.mark.skipif(not CASES.is_dir(), reason=f"no answered cases at {CASES}")
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason=f"no real hands at {CORPUS}")
needs_examples = pytest.mark.skipif(not EXAMPLES.is_dir(), reason=f"no examples at {EXAMPLES}")
