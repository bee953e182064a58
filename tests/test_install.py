"""What the project promises of its installation, and of the run that tests it."""

import os
import subprocess
import sys
from importlib.metadata import metadata, requires

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from tests.outside import ROOT

PYTHONS = [f"3.{minor}" for minor in range(8, 30)]


def pythons_of(package):
    return set(SpecifierSet(metadata(package).get("Requires-Python", "")).filter(PYTHONS))


def test_every_python_that_we_admit_can_install_every_dependency():
    for needed in map(Requirement, requires("handaudit")):
        if needed.marker is None:
            assert pythons_of("handaudit") <= pythons_of(needed.name), needed.name


def test_no_skips_fails_a_run_whose_real_hands_are_missing(tmp_path):
    words = [sys.executable, "-m", "pytest", "-q", "tests/audit/test_examples.py"]
    without = os.environ | {"HANDAUDIT_TEST_DATA": str(tmp_path), "PYTEST_ADDOPTS": ""}
    statuses = [
        subprocess.run(words + more, cwd=ROOT, env=without, capture_output=True).returncode
        for more in ([], ["--no-skips"])
    ]
    assert statuses == [0, 1]
