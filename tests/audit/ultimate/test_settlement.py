from fractions import Fraction

import pytest

from audit.ultimate.paytable import ALL_HANDS, trips_edge
from audit.ultimate_settings import UltimateSettings
from ingest.money import UNIT
from tests.audit.ultimate.script import LEGAL, edit, faults, heads_up, run

WRONG = ["settlement-wrong kit"]
FLUSH = ("Ah 9h", "Kc 3d", "Kh 7h 2h 5s Jc")
QUADS = ("9c 9d", "Kc 3d", "9h 9s Kh 5s 2c")

# Hole cards, the house's, the board, then what Ante 10, Blind 10, Play 40 and Trips 5 make.
SHOWDOWNS = [
    ("Ah Qh", "Kc 3d", "Kh Jh Th 5s 2c", 10, 5000, 40, 250),
    ("9h Qh", "Kc 3d", "Kh Jh Th 5s 2c", 10, 500, 40, 200),
    (*QUADS, 10, 100, 40, 150),
    ("9c 9d", "Ac 3d", "9h Ks Kh 5s 2c", 10, 30, 40, 40),
    (*FLUSH, 10, 15, 40, 35),
    ("Ac 2d", "Kc 9d", "3h 4s 5h Ks Jc", 10, 10, 40, 20),
    ("9c 9d", "Kc 3d", "9h 7s Kh 5s 2c", 10, 0, 40, 15),
    ("Ac Kd", "Kc 3d", "9h 7s Kh 5s 2c", 10, 0, 40, -5),
    ("Ah 9h", "Qc 3d", "Kh 7h 2h 5s Jc", 0, 15, 40, 35),
    ("Qc 3d", "Ac 3h", "9h 7s Kh 5s 2c", 0, -10, -40, -5),
    ("5c 5d", "Kc Kd", "9h 7s Kh 5s 2c", -10, -10, -40, 15),
    ("Qc 3d", "Ac 3h", "9h 9s Kh 5s 2c", -10, -10, -40, -5),
    ("2c 3d", "2d 3c", "9h Ts Jh Qs Kc", 0, 0, 0, 20),
]


def gets(amounts):
    return "ante={} blind={} play={} trips={}".format(*amounts)


def only_finding(script, **table):
    (finding,) = run(script, **table).table.findings
    return finding


@pytest.mark.parametrize("showdown", SHOWDOWNS)
def test_every_bet_is_settled_to_the_chip(showdown):
    cards, fair = showdown[:3], showdown[3:]
    assert faults(heads_up(*cards, gets(fair))) == []
    for spot, title in enumerate(["Ante", "Blind", "Play", "Trips"]):
        for slip in (-1, 1):
            paid = [amount + slip * (index == spot) for index, amount in enumerate(fair)]
            finding = only_finding(heads_up(*cards, gets(paid)))
            assert finding.rule == "settlement-wrong"
            assert finding.expected.startswith(title)
            assert (finding.amount, finding.owed) == (UNIT, (("kit", -slip * UNIT),))


def test_a_finding_says_which_bet_why_and_on_what_assumption():
    finding = only_finding(heads_up(*FLUSH, gets([10, 10, 40, 35])))
    assert finding.message.startswith(
        "kit's Blind of 10 was paid 10, but should have been paid 15: "
        "kit, with a flush, ace high, beat the house's pair of kings."
    )
    assert (finding.expected, finding.actual) == ("Blind +15", "Blind +10")
    assert finding.setting == "ultimate.blind_pays"
    assert only_finding(heads_up(*FLUSH, gets([0, 15, 40, 35]))).setting == "ultimate.qualifier"
    assert only_finding(heads_up(*FLUSH, gets([10, 15, 40, 30]))).setting == "ultimate.trips_pays"
    assert only_finding(heads_up(*FLUSH, gets([10, 15, 0, 35]))).setting == ""


def test_a_winner_settled_as_a_loser_is_one_fault():
    finding = only_finding(heads_up(*FLUSH, gets([-10, -10, -40, 35])))
    assert finding.owed == (("kit", 125 * UNIT),)
    assert faults(heads_up(*FLUSH, gets([10, 14, 41, 35]))) == WRONG * 2


def test_missing_repeated_and_groundless_settlements():
    assert only_finding(edit(LEGAL, "blind=0 ->")).actual == "Blind unsettled"
    assert faults(edit(LEGAL, "play=40 -> play=40 play=40")) == WRONG
    assert "no such stake" in only_finding(edit(LEGAL, "play=40 -> play=40 trips=15")).message
    unsettled = LEGAL[: LEGAL.index("kit gets")]
    assert faults(unsettled) == [*WRONG, "settlement-wrong lou"]


def test_a_backers_winnings_paid_to_the_player_are_one_fault():
    script = edit(heads_up(*FLUSH, gets([10, 15, 40, 35])), "trips 5 -> trips/lou 5 yes")
    finding = only_finding(script)
    assert finding.owed == (("lou", 35 * UNIT), ("kit", -35 * UNIT))
    assert finding.amount == 35 * UNIT


@pytest.mark.parametrize(("chip", "paid"), [("0.5", "7.5"), ("1", "7"), ("5", "5")])
def test_winnings_round_down_to_the_chip(chip, paid):
    script = heads_up(*FLUSH, gets([5, paid, 20, 35]), bet="kit play 20").replace(" 10;", " 5;")
    assert faults(script, stakes={"chip": chip}) == []
    assert faults(edit(script, f"blind={paid} -> blind=8"), stakes={"chip": chip}) == WRONG


def test_trips_outlives_a_fold_unless_the_rulebook_forfeits_it():
    paid = heads_up(*FLUSH, "ante=-10 blind=-10 trips=35", bet="kit fold")
    taken = edit(paid, "trips=35 -> trips=-5")
    forfeit = {"fold_forfeits_trips": True}
    assert faults(paid) == faults(taken, terms=forfeit) == []
    assert faults(taken) == faults(paid, terms=forfeit) == WRONG


def test_the_qualifier_and_pay_tables_are_settings():
    terms = {"qualifier": "two_pair", "trips_pays": {"flush": (6, 1)}, "blind_pays": {}}
    assert faults(heads_up(*FLUSH, gets([0, 0, 40, 30])), terms=terms) == []


@pytest.mark.parametrize(
    ("cap", "paid", "owed"),
    [
        (300, [10, 100, 40, 150], 0),
        (200, [10, 100, 40, 50], 0),
        (200, [10, 0, 40, 150], 0),
        (200, [10, 100, 40, 150], -100),
        (200, [10, 100, 40, 49], 1),
    ],
)
def test_a_cap_limits_the_total_however_it_is_shared(cap, paid, owed):
    replay = run(heads_up(*QUADS, gets(paid)), terms={"payout_cap": cap * UNIT})
    expected = [(("kit", owed * UNIT),)] if owed else []
    assert [finding.owed for finding in replay.table.findings] == expected


def test_hidden_cards_leave_unchecked_only_what_depends_on_them():
    hidden = heads_up("Ah 9h", "?? ??", FLUSH[2], gets([-10, -10, -40, 35]))
    table = run(hidden, hand_number=1).table
    assert table.findings == []
    untimed = {"clock-runs-backwards"}
    assert {gap.rule for gap in table.unchecked} == {"settlement-wrong", "duplicate-card"} | untimed
    assert faults(edit(hidden, "trips=35 -> trips=20")) == WRONG
    assert faults(edit(hidden, "play=-40 -> play=80")) == WRONG
    assert faults(edit(hidden, "showdown -> showdown; house show Kc 3d")) == WRONG
    assert {gap.rule for gap in run(LEGAL, hand_number=1).table.unchecked} == untimed


@pytest.mark.parametrize(
    ("pays", "percent"),
    [
        ((30, 8, 7, 4), "3.4979"),
        ((30, 9, 7, 4), "0.9018"),
        ((30, 8, 6, 5), "1.9040"),
        ((20, 7, 6, 5), "6.1808"),
    ],
)
def test_the_trips_edge_of_the_common_tables(pays, percent):
    terms = UltimateSettings()
    for line, odds in zip(["four_of_a_kind", "full_house", "flush", "straight"], pays, strict=True):
        terms.trips_pays[line] = (odds, 1)
    assert ALL_HANDS == 133_784_560
    assert round(trips_edge(terms) * 100, 4) == Fraction(percent)
