"""Every test, found in its folder."""

from importlib import import_module
from pathlib import Path
from typing import Final

from integrity.check import Check

_FILES: Final = sorted(Path(__file__).with_name("checks").glob("[a-z]*.py"))
_FOUND: Final[list[Check]] = [import_module(f"integrity.checks.{f.stem}").CHECK for f in _FILES]

# Those about the deck come first, then those about players, then those about pairs.
CHECKS: Final = {one.id: one for one in sorted(_FOUND, key=lambda check: check.subjects.usual)}
TALLIES: Final = {tally.name: tally for check in _FOUND for tally in check.tallies}
