import json
import pickle
import random
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from audit.auditor import start_replay
from audit.engine import moments
from audit.engine.subjects import Payout
from audit.rulebooks import BUILT_IN, RulebookError, Rulebooks, files, load_rulebooks
from audit.rulebooks.schema import checked
from audit.schedules import seconds_at
from audit.settings import KEYS, NO_CAP
from ingest.events import NOBODY, RAKE, Event
from ingest.model import AWARDS, Hand, Seat
from ingest.money import parse_money
from poker.games import GAMES
from tests.hands import audit_log, table_log
from tests.outside import ROOT

MANUAL = (ROOT / "docs" / "rulebooks.md").read_text()
MANUAL_EXAMPLES = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


def hand(game="stud", rulebook="house", site="club", players=3, blinds="0.50/1", day="2024-06-01"):
    made = Hand(site, "1", 1)
    made.game, made.rulebook, made.currency, made.limit = game, rulebook, "USD", "none"
    made.started_at = day and seconds_at(day)
    made.seats = [Seat(number, f"p{number}", 0, 1) for number in range(players)]
    made.stakes.small_blind, made.stakes.big_blind = map(parse_money, blinds.split("/"))
    return made


@pytest.fixture
def load(tmp_path):
    def load(*texts):
        paths = [tmp_path / f"book{index}.toml" for index in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_rulebooks([str(path) for path in paths])

    return load


@pytest.mark.parametrize(
    ("game", "key", "house", "standard", "pokerstars", "tda"),
    [
        ("stud", "double_bet", True, True, True, False),
        ("stud-hilo", "double_bet", True, False, False, False),
        ("razz", "double_bet", False, False, False, False),
        ("razz", "tied_boards", "lowest-seat", "any", "any", "suit"),
        ("holdem", "raise_cap", 3, 4, 3, 4),
        ("holdem", "cap_heads_up", True, False, True, True),
        ("stud", "short_all_in", "half-bet", "either", "half-bet-or-multiple", "half-bet"),
        ("stud", "short_buys", "none", "one-per-full", "none", "not-applicable"),
        ("stud", "time_limit", 10_000_000, 0, 0, 0),
        ("stud-hilo", "time_limit", 0, 0, 0, 0),
        ("razz", "odd_chip", "any", "any", "any", "suit"),
        ("five-card-stud", "double_bet", True, True, True, False),
        ("five-card-draw", "max_discards", 3, 5, 5, 5),
        ("2-7-triple-draw", "max_discards", 5, 5, 5, 5),
        ("blind-draw", "max_discards", 3, 3, 3, 3),
        ("blind-draw", "button_moves", True, False, False, False),
        ("holdem", "button_moves", False, False, False, False),
        ("short-deck", "trips_beat_straight", None, None, None, None),
    ],
)
def test_built_in_settings(game, key, house, standard, pokerstars, tda):
    books = load_rulebooks([])
    found = [getattr(books.settings_for(hand(game, name)), key) for name in BUILT_IN]
    assert found == [house, standard, pokerstars, standard, tda]


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_rulebook_is_written_as_checking_would_leave_it(name):
    document = tomllib.loads((Path(files.__file__).parent / "builtin" / f"{name}.toml").read_text())
    assert checked(document) == document


def test_the_defaults_are_declared_as_checking_would_leave_them():
    standard = load_rulebooks().built_in["standard"]
    defaults = {key: standard[key] for key in [*KEYS, "ultimate"]}
    assert checked(defaults) == defaults


def test_built_in_rulebooks_load_without_pydantic():
    code = "import sys, audit.rulebooks as r; r.load_rulebooks(['tda']); print('pydantic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_stored_rulebook_that_predates_a_setting_has_its_default():
    stored = load_rulebooks().resolved()
    del (
        stored["built_in"]["house"]["raise_cap"],
        stored["built_in"]["house"]["ultimate"]["flop_bets"],
    )
    settings = Rulebooks.from_resolved(stored).settings_for(hand())
    assert (settings.raise_cap, settings.ultimate.flop_bets) == (4, (2,))


def test_a_rulebook_may_lift_the_cap_at_a_table_of_two(load):
    books = load('extends = "tda"\ncap_two_handed = false')
    assert not books.settings_for(hand("holdem", players=2)).cap_heads_up
    assert books.settings_for(hand("holdem", players=3)).cap_heads_up
    assert load_rulebooks([]).settings_for(hand("holdem", "tda", players=2)).cap_heads_up


def test_the_house_also_allows_one_ante_on_the_flop():
    books = load_rulebooks([])
    assert books.settings_for(hand("ultimate-holdem", "standard")).ultimate.flop_bets == (2,)
    assert books.settings_for(hand("ultimate-holdem")).ultimate.flop_bets == (1, 2)


def test_a_value_that_the_user_states_is_no_longer_assumed(load):
    books = load(
        'extends = "house"\nshort_all_in = "half-bet"\n[games.razz]\nraise_cap = 3\n'
        "[ultimate.trips_pays]\nflush = 6.5\nstraight = 'loses'"
    )
    assumed = {game: books.settings_for(hand(game)).assumed for game in GAMES}
    assert "raise_cap" in assumed["stud"] - assumed["razz"]
    assert "short_all_in" not in assumed["stud"]
    assert "button_moves" in assumed["blind-draw"] - assumed["ultimate-holdem"]
    assert "ultimate.blind_pays" in assumed["ultimate-holdem"]
    assert "ultimate.trips_pays" not in assumed["ultimate-holdem"]
    trips = books.settings_for(hand("ultimate-holdem")).ultimate.trips_pays
    assert (trips["flush"], trips["full_house"], trips.get("straight")) == ((13, 2), (8, 1), None)


def test_a_top_level_value_overrides_the_parents_single_games(load):
    books = load('extends = "house"\ntime_limit = 2.5\nraise_cap = "none"\ndouble_bet = true')
    assert books.settings_for(hand("stud")).time_limit == 2_500_000
    assert books.settings_for(hand("stud")).raise_cap == NO_CAP
    assert not books.settings_for(hand("razz")).double_bet


def test_a_file_that_extends_nothing_is_laid_over_each_default(load):
    books = load('[rules]\nshort-buy = "off"\n[games.razz.rules]\nshort-buy = "warning"')
    assert books.settings_for(hand(rulebook="house")).raise_cap == 3
    assert books.settings_for(hand(rulebook="standard")).raise_cap == 4
    assert books.settings_for(hand()).severities == {"short-buy": "off"}
    assert books.settings_for(hand("razz")).severities == {"short-buy": "warning"}


def test_a_rulebook_with_sites_governs_only_those(load):
    local = 'extends = "tda"\nsites = ["Club"]'
    assert load(local).settings_for(hand(site="cLUB")).rulebook == "book0"
    assert load(local).settings_for(hand(site="other")).rulebook == "house"
    both = load(local, 'extends = "standard"')
    assert [both.settings_for(hand(site=s)).rulebook for s in ("club", "x")] == ["book0", "book1"]


def test_two_rulebooks_may_not_claim_the_same_hands(load):
    with pytest.raises(RulebookError, match="both govern a;"):
        load('sites = ["a", "b"]', 'sites = "a"')
    with pytest.raises(RulebookError, match="both govern every site"):
        load_rulebooks(["house", "tda"])
    assert len(load_rulebooks(["tda", "tda"]).given) == 1


def test_a_file_extends_another_beside_it(tmp_path):
    (tmp_path / "group.toml").write_text('extends = "tda"\nraise_cap = 7')
    (tmp_path / "house.toml").write_text('extends = "group.toml"')
    settings = load_rulebooks([str(tmp_path / "house.toml")]).settings_for(hand())
    assert (settings.rulebook, settings.raise_cap) == ("house.toml", 7)
    assert settings.tied_boards == "suit"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("raise_caps = 3", "raise_caps: unknown key; did you mean raise_cap?"),
        ('extend = "house"', "did you mean extends?"),
        ('extends = "huose"', "did you mean house?"),
        ('extends = "gone.toml"', "gone.toml: no such file"),
        ('extends = "a\\u0000b"', "no such file"),
        ('extends = "book0.toml"', "cycle"),
        ('extends = "."', "cannot be read"),
        ('name = "house"', "choose another name"),
        ('tied_boards = "suits"', 'did you mean "suit"?'),
        ("raise_cap = true", "raise_cap: true is not a whole number"),
        ("raise_cap = -1", "raise_cap: -1 is not"),
        ('double_bet = "yes"', "true or false"),
        ("time_limit = nan", "time_limit"),
        ("time_limit = 1e999999", "time_limit"),
        ("time_limit = 1e99999999999999999999999", "out of range"),
        ("time_limit = 0.00001", "never rounded"),
        ("[games.stdu]", "games.stdu: unknown key; did you mean stud?"),
        ("[stud]", "write it as [games.stud]"),
        ("[games.razz]\ndouble_bet = true", "no setting of razz"),
        ("[games.stud]\nsites = 'a'", "top of the file"),
        ('[rules]\nshort-by = "off"', "did you mean short-buy?"),
        ('[rules]\nshort-buy = "warn"', 'did you mean "warning"?'),
        ('assumed = ["raisecap"]', 'did you mean "raise_cap"?'),
        ('[ultimate.trips_pays]\nflush = "3:0"', "ultimate.trips_pays.flush"),
        ("[rake]\npercent = 5", "[[rake]]"),
        ("[[rake]]\npercent = 500", "rake[1].percent"),
        ("[[rake]]\nstep = 1", "give a percent"),
        ("[[rake]]\ncap = 1\nfrom = 2024-02-01\nuntil = 2024-01-31", "not after from"),
        ("[[buy_ins]]\nminimum = 9\nmaximum = 8", "below the minimum"),
        ("[[buy_ins]]\nminimum = 9\nstakes = '1-2'", "buy_ins[1].stakes"),
        ("raise_cap = ", "not valid TOML"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("#" * 2**21, "too large", id="large"),
        (b"\x89PNG\r\n", "not UTF-8"),
    ],
)
def test_a_bad_rulebook_is_refused_by_file_and_key(load, text, message):
    with pytest.raises(RulebookError, match=r"book0\.toml: .*" + re.escape(message)):
        load(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_byte_order_marks_are_read(load, encoding):
    assert load("raise_cap = 9\r\n".encode(encoding)).settings_for(hand()).raise_cap == 9


def test_a_hand_that_names_no_built_in_rulebook_is_refused():
    with pytest.raises(RulebookError, match="not a built-in rulebook"):
        load_rulebooks([]).settings_for(hand(rulebook="../house"))


def test_any_value_under_any_key_is_used_or_refused(load):
    rng = random.Random(1)
    values = ["0", "-1", "2.5", "inf", "true", '""', '"none"', '"1/2"', "[]", "[[]]", "{}"]
    values += ["{ a = 1 }", "[1]", "07:00:00", "0001-01-01T00:00:00+09:00", "9999-12-31"]
    refused = 0
    for _ in range(150):
        lines = rng.choice(MANUAL_EXAMPLES).splitlines()
        index = rng.choice([at for at, line in enumerate(lines) if " = " in line])
        lines[index] = f"{lines[index].split(' = ')[0]} = {rng.choice(values)}"
        try:
            load("\n".join(lines)).settings_for(hand("holdem", site="riverside"))
        except RulebookError:
            refused += 1
    assert 0 < refused < 150


@pytest.mark.parametrize("text", MANUAL_EXAMPLES)
def test_the_manuals_examples_survive_json_and_pickle(load, text):
    books = load(text)
    stored = Rulebooks.from_resolved(json.loads(json.dumps(books.resolved())))
    assert stored.resolved() == pickle.loads(pickle.dumps(books)).resolved() == books.resolved()
    assert stored.settings_for(hand(site="riverside")).rulebook == "book0"


def test_the_manual_lists_every_setting():
    assert [key for key in KEYS if f"| `{key}` |" not in MANUAL] == []


def test_buy_in_limits_go_by_stake(load):
    books = load("[[buy_ins]]\nstakes = '.5/1.00'\nminimum = 40\n[[buy_ins]]\nmaximum = 900")
    small, big = hand("holdem"), hand("holdem", blinds="1/2")
    big.stakes.min_buy_in = parse_money("77")
    settings = books.settings_for(small)
    assert [settings.min_buy_in(small), settings.min_buy_in(big)] == [400_000, 770_000]
    assert settings.max_buy_in(small) == 9_000_000
    small.currency = "tournament"
    assert settings.min_buy_in(small) == 0


SCHEDULES = """
[[rake]]
from = 2024-01-01
stakes = "0.50/1"
percent = 5
step = 0.05
cap = { 3 = 1, 5 = 3 }
no_rake_before = ["flop", "fourth"]

[[rake]]
from = 2020-01-01
until = 2023-12-31
percent = 4.5
"""


@pytest.mark.parametrize(
    ("details", "pot", "street", "allowed"),
    [
        ({}, "10.99", "flop", "0.50"),
        ({}, "10.99", "preflop", "0"),
        ({"game": "stud"}, "10", "third", "0"),
        ({"players": 2}, "100", "river", "1"),
        ({"players": 4}, "100", "river", "1"),
        ({"players": 9}, "100", "river", "3"),
        ({"day": "2023-12-31T23:59:59+00:00"}, "1.01", "preflop", "0.05"),
        ({"day": "2024-01-01"}, "1.01", "preflop", "0"),
    ],
)
def test_rake_is_judged_to_the_cent(load, details, pot, street, allowed):
    raked = hand(**{"game": "holdem", **details})
    assert raking(load, raked, parse_money(allowed), parse_money(pot), street) == ([], [])
    found = raking(load, raked, parse_money(allowed) + 100, parse_money(pot), street)
    assert found == ([("rake-over-schedule", 100)], [])


def raking(load, raked, rake, pot, street):
    raked.records, raked.events = AWARDS, [Event(RAKE, NOBODY, rake, 1)]
    table = start_replay(raked, load(SCHEDULES).settings_for(raked)).table
    table.in_pot, table.due = pot, table.game.streets[table.game.street_names.index(street)]
    table.unchecked.clear()
    table.ask(moments.RAKE, Payout(rake, 0, 0))
    return [(f.rule, f.amount) for f in table.findings], [gap.rule for gap in table.unchecked]


@pytest.mark.parametrize("details", [{"blinds": "1/2"}, {"day": "2019-12-31"}, {"day": None}])
def test_rake_that_no_schedule_covers_is_unchecked(load, details):
    raked = hand("holdem", **details)
    assert raking(load, raked, 90_000, 100_000, "river") == ([], ["rake-over-schedule"])


@pytest.mark.parametrize(("first", "faults"), [("fourth", ["rake-over-schedule"]), ("flop", [])])
def test_the_replay_holds_its_rake_to_the_schedule(tmp_path, first, faults):
    (tmp_path / "own.toml").write_text(f"[[rake]]\ncap = 1\nno_rake_before = '{first}'")
    log = table_log(
        "antes; third; ana gets Ac Kd ^2c; bo gets 9s 9d ^9h;"
        "ana bring_in 3; bo fold; ana return 3; rake 1; ana award 1"
    )
    outcome = audit_log(log, [str(tmp_path / "own.toml")])
    assert [finding.rule for finding in outcome.findings] == faults
