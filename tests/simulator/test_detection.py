"""Simulated play is written, read back and audited, and the findings are held to the key."""

from collections import Counter
from functools import cache

import pytest

from audit.check import check_paths
from audit.rulebooks import load_rulebooks
from audit.rules.catalogue import RULES
from poker.games import GAMES
from simulator.faults.catalogue import faults_at
from simulator.key import read_key
from simulator.output import key_path, rulebook_path, write_folder
from simulator.plan import HOUSE_GAMES, Simulation, on_pokerstars, table_plans
from simulator.score import score
from tests.simulator.support import answer_of

# These need a short all-in or a shared pot, which a few hundred hands may not bring.
RARE = {"raise-not-reopened", "payout-wrong-amount"}


def scored(folder, simulation):
    write_folder(simulation, folder)
    verdicts = check_paths([str(folder)], load_rulebooks([str(rulebook_path(folder))]))
    key = list(read_key(key_path(folder).read_text().splitlines(), "key"))
    result = score(key, map(answer_of, verdicts))
    assert result.problems == []
    assert result.hands == simulation.hands
    assert result.found == result.planted
    assert result.legal > 0 < result.found.total()
    return key


@cache
def plantable(game):
    (plan,) = table_plans(Simulation((game,)))
    return faults_at(plan, load_rulebooks().settings(plan.site, plan.rulebook, game))


@pytest.mark.parametrize("game", HOUSE_GAMES)
def test_house_games_get_faults_of_their_rules_and_each_is_found_alone(tmp_path, game):
    key = scored(tmp_path / "hands", Simulation((game,), 500, faults=0.6))
    common = {fault.rule for fault in plantable(game)} - RARE
    assert {fault.rule for fault in key} >= common


@pytest.mark.parametrize("game", [game for game in GAMES if game not in HOUSE_GAMES])
def test_every_other_game(tmp_path, game):
    scored(tmp_path / "hands", Simulation((game,), 110, faults=0.6))


@pytest.mark.parametrize("game", [name for name in GAMES if on_pokerstars(GAMES[name], "")])
def test_every_game_as_pokerstars_text(tmp_path, game):
    scored(tmp_path / "hands", Simulation((game,), 90, form="pokerstars", faults=0.6))


@pytest.mark.parametrize(
    ("game", "limit", "rulebook"),
    [
        ("stud", "spread", "standard"),
        ("stud-hilo", "fixed", "tda"),
        ("razz", "none", "fulltilt"),
        ("stud", "pot", "pokerstars"),
        ("holdem", "fixed", "standard"),
        ("holdem", "spread", "house"),
        ("badugi", "pot", "tda"),
        ("ultimate-holdem", "", "standard"),
        ("blind-draw", "", "standard"),
    ],
)
def test_other_limits_and_rulebooks(tmp_path, game, limit, rulebook):
    scored(tmp_path / "hands", Simulation((game,), 110, limit=limit, rulebook=rulebook, faults=0.6))


@pytest.mark.parametrize("game", [*HOUSE_GAMES, "holdem", "omaha-hilo", "badugi"])
def test_two_and_three_faults_in_a_hand_are_each_found(tmp_path, game):
    key = scored(tmp_path / "hands", Simulation((game,), 150, faults=0.6, faults_per_hand=3))
    assert set(Counter(fault.hand_id for fault in key).values()) == {1, 2, 3}


def test_rare_faults_are_planted_when_their_occasion_comes(tmp_path):
    key = scored(tmp_path / "hands", Simulation(("stud-hilo",), 300, faults=0.3, seed=2))
    assert {fault.rule for fault in key} >= RARE


def test_every_rule_in_the_catalogue_can_be_planted():
    assert {fault.rule for game in GAMES for fault in plantable(game)} == set(RULES)
