"""Small answered cases and players' own files, site by site."""

import csv
from decimal import Decimal

import pytest
from typer.testing import CliRunner

from handaudit.cli import build
from ingest.framing.other_formats import RESULTS_ONLY
from ingest.money import to_decimal
from ingest.read import hand_texts_in
from tests.ingest.stars_hands import HOLDEM
from tests.ingest.support import auditor
from tests.outside import CASES, FIELD, needs_cases, needs_field

SITES = (
    "888",
    "betonline",
    "bovada",
    "coinpoker",
    "ipoker",
    "partypoker",
    "fulltilt",
    "ggpoker",
    "pokernow",
    "pokerstars",
    "sealswithclubs",
    "winamax",
    "winning",
)
# The verdicts of the files in which a hand is damaged or unfinished.
NOT_CLEAN: dict[str, set[str]] = {
    "betonline/cash-2011.txt": {"truncated"},
    "betonline/unknown-player.txt": {"unreadable"},
}


def rows(table):
    if not table.is_file():
        return []
    with open(table, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def outcomes(path):
    return list(auditor().audit_all(hand_texts_in([str(path)])))


@needs_cases
@pytest.mark.parametrize(
    "case",
    [row for row in rows(CASES / "sites" / "EXPECTED.tsv") if row["file"].startswith(SITES)],
    ids=lambda row: row["file"],
)
def test_a_case_gives_its_verdict_and_nets(case):
    (outcome,) = outcomes(CASES / "sites" / case["file"])
    nets = dict(net.rsplit("=", 1) for net in case["net"].split("; "))
    assert (outcome.verdict, outcome.reason) == (case["verdict"], "")
    assert {name: to_decimal(outcome.net.get(name, 0)) for name in {*nets, *outcome.net}} == {
        name: Decimal(net) for name, net in nets.items()
    }


@needs_field
@pytest.mark.parametrize(
    "file",
    [row for row in rows(FIELD / "MANIFEST.tsv") if row["path"].startswith(SITES)],
    ids=lambda row: row["path"],
)
def test_a_players_file_is_audited_whole(file):
    found = outcomes(FIELD / file["path"])
    hands = [outcome for outcome in found if not outcome.reason.endswith(RESULTS_ONLY)]
    assert found
    assert len(hands) == int(file["hands"])
    assert {hand.verdict for hand in hands} - {"clean"} == NOT_CLEAN.get(file["path"], set())


@pytest.mark.parametrize("command", ["check", "audit"])
def test_a_tournament_summary_is_counted_and_leaves_the_exit_status(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    summary = "PokerStars Tournament #7, No Limit Hold'em\nBuy-In: $1\n"
    (tmp_path / "night.txt").write_text(f"{HOLDEM}\n{summary}", encoding="utf-8")
    run = CliRunner().invoke(build(("check", "audit")), [command, "night.txt", "--jobs", "1"])
    assert (run.exit_code, "Tournament summaries read: 1" in run.stdout) == (0, True)
