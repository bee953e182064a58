"""Running every test over a database."""

from dataclasses import replace
from pathlib import Path
from typing import Final

import polars as pl

from integrity import figures, kept
from integrity.catalogue import CHECKS
from integrity.causes import causes
from integrity.leads import lead_of
from integrity.results import Examination, Lead, TestState
from integrity.sums import DEALT, Tables, added
from integrity.totals import Totals
from integrity.weighing import Suspicion, Weighed, weigh
from warehouse.database import Database
from warehouse.evidence.chain import last_derived
from warehouse.filters import About, Filters
from warehouse.report.destination import write_whole
from warehouse.sql import Where

_LAST: Final = "examination.json"


def state_of(database: Database) -> str:
    """A text that changes whenever the hands or the tests do."""
    with database.read() as connection:
        return kept.name_of(last_derived(connection))


def last_examination(database: Database) -> Examination | None:
    """The latest of all the hands, though more may have come since."""
    try:
        return Examination.model_validate_json((kept.folder_of(database) / _LAST).read_bytes())
    except (OSError, ValueError):
        return None


def examine(database: Database, wanted: Filters) -> Examination:
    """Only whole sites and games are kept. Any narrower question is worked out from its hands."""
    with kept.scratch() if _narrowed(wanted) else kept.locked(database) as folder:
        found = examine_in(database, folder, wanted)
        if wanted == Filters():
            write_whole(folder / _LAST, [found.model_dump_json().encode()])
    return found


def examine_in(database: Database, folder: Path, wanted: Filters) -> Examination:
    """With the sums in this folder, which it brings up to date."""
    as_of, hands = state_of(database), wanted.where(About.PLAY)
    parts = kept.Blocks(database, folder, hands if _narrowed(wanted) else Where()).up_to_date()
    chosen = Where().equal(site=wanted.site, game=wanted.game)
    weighed: dict[str, dict[str, Weighed]] = {}
    drawn: Tables = {}
    with Totals(parts) as sums:
        played, tables = sums.of(DEALT, chosen), Tables()
        if played is None:
            return Examination(as_of=as_of)
        dealt = _hands_by_site(played)
        for check in CHECKS.values():
            names = [tally.name for tally in check.tallies]
            tables = {name: rows for name, rows in tables.items() if name in names}
            for name in set(names).difference(tables):
                if (rows := sums.of(name, chosen)) is not None:
                    tables[name] = rows
            for site, games in dealt.items():
                own = {name: rows.filter(site=site) for name, rows in tables.items()}
                weighed.setdefault(site, {})[check.id] = weigh(check, own, sorted(games))
            drawn |= {name: tables[name] for name in ("cards", "returns") if name in tables}
            if "losing" in tables:
                drawn["losing"] = figures.largest_flows(tables["losing"])
    leads: list[Lead] = []
    states: list[TestState] = []
    for site, games in dealt.items():
        found = causes([one for test in weighed[site].values() for one in test.suspicions], games)
        states += _states(played.filter(site=site), weighed[site], found)
        leads += [lead_of(database, site, suspicions, hands) for suspicions in found]
    return Examination(
        leads=leads,
        tests=states,
        cards=figures.card_counts(drawn["cards"]) if "cards" in drawn else [],
        returns=figures.returns(drawn["returns"]) if "returns" in drawn else [],
        flows=figures.flows(drawn["losing"]) if "losing" in drawn else [],
        as_of=as_of,
    )


def _narrowed(wanted: Filters) -> bool:
    return bool(replace(wanted, site=None, game=None).where(About.PLAY))


def suspects(*blocks: Tables) -> list[list[Suspicion]]:
    """The leads in one site's sums, with no database: for trials on many simulated rooms."""

    def total(name: str, least: int = 0) -> pl.DataFrame:
        rows = pl.concat([one[name] for one in blocks if name in one], how="diagonal_relaxed")
        return added(rows).filter(pl.col("hands") >= least)

    games = dict(total(DEALT).select("game", "hands").rows())
    names, suspicions = set().union(*blocks), []
    for check in CHECKS.values():
        tables = {t.name: total(t.name, t.least) for t in check.tallies if t.name in names}
        suspicions += weigh(check, tables, sorted(games)).suspicions
    return causes(suspicions, games)


def _hands_by_site(played: pl.DataFrame) -> dict[str, dict[str, float]]:
    dealt: dict[str, dict[str, float]] = {}
    for site, game, hands in sorted(played.select("site", "game", "hands").rows()):
        dealt.setdefault(site, {})[game] = hands
    return dealt


def _states(
    played: pl.DataFrame, tests: dict[str, Weighed], found: list[list[Suspicion]]
) -> list[TestState]:
    leading = {(one.check.id, game) for lead in found for one in lead for game in one.games}
    states = []
    for row in played.sort("game").rows(named=True):
        for test, weighed in tests.items():
            status, reason = weighed.states[row["game"]]
            if (test, row["game"]) in leading:
                status, reason = "lead", ""
            elif any(row["game"] in one.games for one in weighed.suspicions):
                status, reason = "passed", "what stands out follows from another test's lead"
            states.append(TestState(test=test, status=status, reason=reason, **row))
    return states
