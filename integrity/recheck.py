"""Whether what is kept beside a database is what its hands give."""

from pathlib import Path

import polars as pl
import polars.selectors as cs
from polars.testing import assert_frame_equal

from integrity import kept
from integrity.examine import examine_in, last_examination
from integrity.results import Examination
from warehouse.database import Database
from warehouse.evidence.differences import CHANGED, Problem
from warehouse.filters import Filters


def altered_sums(database: Database) -> list[Problem]:
    """Every hand is summed and weighed again."""
    if not any(kept.folder_of(database).glob("*/")):
        return []
    with kept.locked(database), kept.scratch() as scratch:
        folder = kept.folder_of(database)
        afresh, last = examine_in(database, scratch, Filters()), last_examination(database)
        altered = [
            folder / true.name
            for true in sorted(scratch.glob("*/"))
            if (folder / true.name).exists() and not _same_sums(folder / true.name, true)
        ]
    if last and last.as_of == afresh.as_of and _gist(last) != _gist(afresh):
        altered.append(folder)
    what = "the integrity sums in {}; delete it, and they are made anew"
    return [Problem(CHANGED, "", None, what.format(path)) for path in altered]


def _gist(found: Examination) -> set[tuple[str, ...]]:
    leads = {(lead.id, lead.test, lead.site, *sorted(lead.players)) for lead in found.leads}
    return leads | {(test.test, test.site, test.game, test.status) for test in found.tests}


def _same_sums(folder: Path, true: Path) -> bool:
    try:
        for file in true.iterdir():
            rows = pl.read_parquet(file, glob=False)
            keys = rows.select(~cs.float()).columns
            own = pl.read_parquet(folder / file.name, glob=False).select(rows.columns)
            own, rows = (one.sort(keys, maintain_order=True) for one in (own, rows))
            assert_frame_equal(own, rows, rel_tol=1e-4, abs_tol=1e-4)
    except (AssertionError, OSError, pl.exceptions.PolarsError):
        return False
    return {file.name for file in folder.iterdir()} == {file.name for file in true.iterdir()}
