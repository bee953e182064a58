"""Running every test over a database."""

import polars as pl

from integrity import figures
from integrity.catalogue import CHECKS
from integrity.causes import causes
from integrity.leads import lead_of
from integrity.results import Examination, Lead, TestState
from integrity.sums import DEALT, Tables, Totals, added, totals
from integrity.weighing import Suspicion, Weighed, weigh
from warehouse.database import Database
from warehouse.filters import About, Filters


def examine(database: Database, wanted: Filters) -> Examination:
    """Naming a player keeps only his leads: he is still weighed against the whole room."""
    weighed: dict[str, dict[str, Weighed]] = {}
    with totals(database, wanted) as sums:
        dealt = _hands_by_site(sums)
        drawn: Tables = {}
        for check in CHECKS.values():
            tables = {t.name: rows for t in check.tallies if (rows := sums.of(t.name)) is not None}
            for site, games in dealt.items():
                own = {name: rows.filter(site=site) for name, rows in tables.items()}
                weighed.setdefault(site, {})[check.id] = weigh(check, own, sorted(games))
            drawn |= {name: tables[name] for name in ("cards", "returns") if name in tables}
            if "losing" in tables:
                drawn["losing"] = tables["losing"].select(pl.selectors.string(), "hands", "flow")
    leads: list[Lead] = []
    states: list[TestState] = []
    for site, games in dealt.items():
        found = causes([one for test in weighed[site].values() for one in test.suspicions], games)
        states += _states(site, games, weighed[site], found)
        leads += [
            lead_of(database, site, suspicions, wanted.where(About.PLAY))
            for suspicions in found
            if wanted.player in (None, *suspicions[0].players)
        ]
    return Examination(
        leads=leads,
        tests=states,
        cards=figures.card_counts(drawn["cards"]) if "cards" in drawn else [],
        returns=figures.returns(drawn["returns"]) if "returns" in drawn else [],
        flows=figures.flows(drawn["losing"]) if "losing" in drawn else [],
    )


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


def _hands_by_site(sums: Totals) -> dict[str, dict[str, float]]:
    dealt: dict[str, dict[str, float]] = {}
    if (rows := sums.of(DEALT)) is not None:
        for site, game, hands in sorted(rows.select("site", "game", "hands").rows()):
            dealt.setdefault(site, {})[game] = hands
    return dealt


def _states(
    site: str, games: dict[str, float], tests: dict[str, Weighed], found: list[list[Suspicion]]
) -> list[TestState]:
    leading = {(one.check.id, game) for lead in found for one in lead for game in one.games}
    states = []
    for game, hands in games.items():
        for test, weighed in tests.items():
            status, reason = weighed.states[game]
            if (test, game) in leading:
                status, reason = "lead", ""
            elif any(game in one.games for one in weighed.suspicions):
                status, reason = "passed", "what stands out follows from another test's lead"
            states.append(
                TestState(
                    test=test, site=site, game=game, status=status, reason=reason, hands=int(hands)
                )
            )
    return states
