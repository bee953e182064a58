import pytest
from typer.testing import CliRunner

from audit.rules.catalogue import RULES
from audit.settings import KEYS
from handaudit.cli import build
from tests.outside import ROOT

APP = build(("rules",))


def rules(*arguments):
    return CliRunner().invoke(APP, ["rules", *map(str, arguments)], catch_exceptions=False)


def test_the_reference_is_current():
    assert rules("--format", "markdown").stdout == (ROOT / "docs" / "rules.md").read_text()


def test_every_rule_is_listed_and_explained():
    listed = rules().stdout
    for rule in RULES.values():
        assert f"  {rule.id} " in listed
        assert rules(rule.id).stdout.startswith(f"{rule.id} ({rule.severity}; ")


def test_every_setting_is_read_by_some_rule():
    assert set(KEYS) <= {setting for rule in RULES.values() for setting in rule.settings}


def test_an_unknown_id_suggests_the_nearest():
    result = rules("shortbuy")
    assert (result.exit_code, "did you mean short-buy?" in result.stderr) == (2, True)


def test_a_rulebooks_own_values_are_shown(tmp_path):
    path = tmp_path / "own.toml"
    path.write_text(
        'extends = "house"\n[games.razz]\nraise_cap = 5\n[rules]\nraise-over-cap = "warning"'
    )
    printed = rules("raise-over-cap", "--rulebook", path).stdout
    assert printed.startswith("raise-over-cap (warning; ")
    assert "  own  3 (assumed); razz: 5\n" in printed


@pytest.mark.parametrize(
    ("pays", "edge"),
    [
        ((30, 8, 7, 4), "3.4979%"),
        ((30, 9, 7, 4), "0.9018%"),
        ((30, 8, 6, 5), "1.9040%"),
        ((20, 7, 6, 5), "6.1808%"),
    ],
)
def test_the_trips_edge_of_a_pay_table(tmp_path, pays, edge):
    lines = "four_of_a_kind = {}\nfull_house = {}\nflush = {}\nstraight = {}".format(*pays)
    (tmp_path / "own.toml").write_text(f"[ultimate.trips_pays]\n{lines}")
    assert f"house edge: {edge}" in rules("--paytable", "--rulebook", tmp_path / "own.toml").stdout


def test_a_rule_names_its_remedy_and_the_rulebooks_own(tmp_path):
    assert "remedy is `refund`" in rules("duplicate-card").stdout
    assert "remedy for an overcall is `recomputed`" in rules("call-wrong-amount").stdout
    (tmp_path / "own.toml").write_text('extends = "house"\n[remedies]\nout-of-turn = "refund"\n')
    page = rules("out-of-turn", "--rulebook", tmp_path / "own.toml").stdout
    assert "remedy is `stands`" in page
    assert "it is `refund`" in page
