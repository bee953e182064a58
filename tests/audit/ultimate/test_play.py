import pytest

from audit.engine.replay import CutOff
from audit.engine.state import Option
from ingest.events import NOBODY
from ingest.money import UNIT
from tests.audit.ultimate.script import LEGAL, edit, faults, nets, run, start

LOU_FOLDS = ("lou play 5 -> lou fold", "play=-5 ->")
KIT_LOSES = "ante=10 blind=0 play=40 -> ante=-10 blind=-10 play=-40"
LOU_GETS = "lou gets ante=-5 blind=-5 play=-5"

NEAR_MISSES = {
    "an ordinary hand": (),
    "an Ante in two pieces": ("kit ante 10 -> kit ante 4; kit ante 6",),
    "a stake before the first card": ("lou blind 5; preflop -> preflop; lou blind 5",),
    "an Ante alone gets no cards": ("preflop -> max ante 5; preflop",),
    "Trips alone goes back": (
        "preflop -> max trips 5; preflop",
        "lou gets -> max gets trips=0; lou gets",
    ),
    "backed with consent": (
        "preflop -> kit trips/max 5 yes; preflop",
        "blind=0 -> blind=0 trips/max=-5",
    ),
    "three antes before the flop": ("play 40 -> play 30", "play=40 -> play=30"),
    "checks are not logged": ("lou check; ->", "lou check; ->"),
    "decisions in another order": ("kit play 40; lou check -> lou check; kit play 40",),
    "one ante on the flop": ("lou play 5; ->", "7c; lou check -> 7c; lou play 5"),
    "a check by one who has bet": ("lou play 5 -> kit check; lou play 5",),
    "a river fold": LOU_FOLDS,
    "an early fold": ("lou play 5; ->", "play=-5 ->", "7c; lou check -> 7c; lou fold"),
    "a fold after the Play bet": ("lou play 5 -> lou play 5; kit fold", KIT_LOSES),
    "a time-out that folds": ("lou play 5 -> lou timeout fold", "play=-5 ->"),
    "a winner who mucks": ("showdown -> showdown; kit muck", KIT_LOSES),
    "cards shown as dealt": ("showdown -> showdown; kit show Qc Kc; house show 4h 9s",),
    "the flop card by card": ("board Kh 4s 7c -> board Kh; board 4s; board 7c",),
    "a top-up": ("kit ante -> kit buy_in 5; kit ante",),
}

FAULTS = [
    ("ante-blind-unequal lou", "lou blind 5 -> lou blind 6", "blind=-5 -> blind=-6"),
    ("ante-blind-unequal lou", "lou ante 5 -> lou ante 6", "ante=-5 -> ante=-6"),
    ("dealt-without-stakes lou", "lou blind 5; ->", "blind=-5 ->"),
    ("dealt-without-stakes lou", "lou ante 5; ->", "ante=-5 ->"),
    ("dealt-without-stakes lou", "lou ante 5; lou blind 5; ->", "lou play 5; ->", LOU_GETS + " ->"),
    ("stake-after-deal lou", "lou check -> lou trips 5", "play=-5 -> play=-5 trips=-5"),
    ("stake-after-deal lou", "lou blind 5; ->", "lou check -> lou blind 5"),
    ("stake-after-deal lou", "lou check -> lou ante 5", "ante=-5 -> ante=-5 ante=-5"),
    ("stake-after-deal lou", "lou ante 5; lou blind 5; ->", "lou check -> lou ante 5; lou blind 5"),
    ("trips-without-consent kit", "preflop -> kit trips/max 5; preflop",
     "blind=0 -> blind=0 trips/max=-5"),
    ("bet-over-stack max", "preflop -> kit trips/max 501 yes; preflop",
     "blind=0 -> blind=0 trips/max=-501"),
    ("bet-over-stack kit", "play 40 -> play 481", "play=40 -> play=481"),
    ("play-bet-wrong-size kit", "play 40 -> play 35", "play=40 -> play=35"),
    ("play-bet-wrong-size kit", "kit play 40; ->", "7c; -> 7c; kit play 40;"),
    ("play-bet-wrong-size lou", "lou play 5 -> lou play 10", "play=-5 -> play=-10"),
    ("play-bet-repeated kit", "7c; -> 7c; kit play 7;", "play=40 -> play=47"),
    ("river-decision-missing lou", "lou play 5; ->", "play=-5 ->"),
    ("river-decision-missing lou", "lou play 5; showdown; ->", "play=-5 ->"),
    ("river-decision-missing lou", "lou play 5 -> lou check", "play=-5 ->"),
    ("river-decision-missing lou", "lou play 5 -> lou check; lou play 5"),
    ("river-decision-missing lou", "lou play 5; showdown -> showdown; lou play 5"),
    ("river-decision-missing kit", "kit play 40; ->", "play=40 ->"),
    ("out-of-turn lou", "7c; lou check -> 7c; lou fold"),
    ("out-of-turn lou", *LOU_FOLDS, "lou fold -> lou fold; lou fold"),
    ("out-of-turn max", "lou check -> max check"),
    ("deal-out-of-order lou", "kit down Kc; lou down Jd -> lou down Jd; kit down Kc"),
    ("deal-out-of-order", "lou down 3d; house down 9s -> house down 9s; lou down 3d"),
    ("card-wrong-face lou", "lou down Jd -> lou up Jd", "lou down 3d -> lou up 3d"),
    ("card-wrong-face", "house down 9s -> house up 9s"),
    ("burn-missing", "burn 2c; ->"),
    ("burn-missing", "burn 2d; board 8d 2h -> board 8d 2h; burn 2d"),
    ("deal-wrong-count lou", "lou down 3d -> lou down 3d Js Jc"),
    ("deal-wrong-count lou", "7c; -> 7c; lou down Js;"),
    ("deal-wrong-count kit", "kit down Kc; ->"),
    ("deal-wrong-count lou", "kit down Qc -> lou down Qc"),
    ("deal-wrong-count max", "preflop -> max ante 5; max blind 5; preflop",
     "lou gets -> max gets ante=0 blind=0; lou gets"),
    ("deal-wrong-count", "house down 4h; ->"),
    ("deal-wrong-count", "Kh 4s 7c -> Kh 4s"),
    ("deal-wrong-count", "Kh 4s 7c -> Kh 4s 7c 8d", "board 8d 2h -> board 2h"),
    ("deal-wrong-count", "river; burn 2d; board 8d 2h; ->"),
    ("duplicate-card lou", "lou down Jd -> lou down Kc"),
    ("duplicate-card", "house down 4h -> house down Kh"),
    ("duplicate-card", "burn 2d -> burn 2c"),
    ("shown-cards-differ lou", "showdown -> showdown; lou show Ac Ad"),
    ("shown-cards-differ", "showdown -> showdown; house show Ac Ad"),
]  # fmt: skip


@pytest.mark.parametrize("name", NEAR_MISSES)
def test_a_legal_hand_is_not_accused(name):
    assert faults(edit(LEGAL, *NEAR_MISSES[name])) == []


@pytest.mark.parametrize("case", FAULTS, ids=lambda case: case[0])
def test_one_fault_gives_one_finding(case):
    assert faults(edit(LEGAL, *case[1:])) == [case[0]]


def test_later_faults_are_found_too():
    script = edit(LEGAL, "play 40 -> play 35", "burn 2d; ->", "lou down 3d -> lou down 3d 3c")
    assert faults(script) == [
        "deal-wrong-count lou",
        "play-bet-wrong-size kit",
        "burn-missing",
        "settlement-wrong kit",
    ]


def test_a_finding_made_at_the_end_points_at_its_cause():
    replay = run(edit(LEGAL, "lou blind 5 -> lou blind 6", "blind=-5 -> blind=-6"))
    (finding,) = replay.table.findings
    assert (finding.event, finding.line, finding.street) == (
        3,
        replay.table.hand.events[3].line,
        "",
    )
    assert (finding.expected, finding.actual, finding.amount) == ("5", "6", UNIT)


def test_the_tables_limits_bound_the_ante():
    assert faults(LEGAL, stakes={"min_bet": 5, "max_bet": 10}) == []
    assert faults(LEGAL, stakes={"min_bet": 6}) == ["ante-wrong lou"]
    assert faults(LEGAL, stakes={"max_bet": 9}) == ["ante-wrong kit"]


def test_a_stack_may_be_bet_to_the_last_chip():
    assert faults(LEGAL, stacks={"kit": 60, "lou": 15}) == []
    assert faults(LEGAL, stacks={"kit": 59, "lou": 9}) == [
        "bet-over-stack lou",
        "bet-over-stack kit",
    ]


def test_one_ante_on_the_flop_is_the_houses_own_rule():
    script = edit(LEGAL, *NEAR_MISSES["one ante on the flop"])
    assert faults(script, rulebook="standard") == ["play-bet-wrong-size lou"]


def test_the_deal_starts_after_the_button_only_where_the_rulebook_says_so():
    assert faults(LEGAL, button=5) == []
    assert faults(LEGAL, button=2) == ["deal-out-of-order kit"]
    assert faults(LEGAL, button=2, rulebook="standard") == []
    assert faults(LEGAL, button=None) == []
    swapped = edit(LEGAL, "kit down Qc; lou down 3d -> lou down 3d; kit down Qc")
    assert faults(swapped, rulebook="standard") == ["deal-out-of-order lou"]


def test_burns_are_owed_only_where_promised():
    assert faults(edit(LEGAL, "burn 2c; ->"), records=[]) == []


def test_the_board_may_stay_undealt_only_when_no_bet_needs_it():
    script = (
        "kit ante 5; kit blind 5; preflop; kit down 2c 7d; house down Ac Ad; kit fold; "
        "kit gets ante=-5 blind=-5"
    )
    assert faults(script) == []
    with_trips = f"kit trips 5; {script} trips=-5"
    assert faults(with_trips) == ["deal-wrong-count"]
    assert faults(with_trips, terms={"fold_forfeits_trips": True}) == []


def test_a_backers_stake_is_in_his_own_net():
    script = edit(
        LEGAL,
        "preflop -> kit trips/max 5 yes; kit trips/rail 7 yes; preflop",
        "blind=0 -> blind=0 trips/max=-5 trips/rail=-7",
    )
    replay = run(script)
    assert nets(replay) == {"kit": "50", "lou": "-15", "max": "-5"}
    assert [player.stack // UNIT for player in replay.table.players] == [550, 485, 495]
    assert replay.pot == 87 * UNIT


@pytest.mark.parametrize("before", ["kit ante", "preflop", "kit play", "river", "lou play"])
def test_a_hand_that_stops_with_nothing_settled_is_cut_off(before):
    with pytest.raises(CutOff):
        run(LEGAL[: LEGAL.index(before)])


def test_turns_and_options():
    def at(before, **table):
        return start(LEGAL[: LEGAL.index(before)], **table)

    def plays(*bets):
        return [Option("play", bet * UNIT, bet * UNIT) for bet in bets]

    fold, check = Option("fold", 0, 0), Option("check", 0, 0)
    assert at("house down 9s").to_act() == at("board Kh").to_act() == NOBODY
    assert at("kit play").to_act() == 0
    assert at("kit play").options(0) == [fold, check, *plays(30, 40)]
    assert at("kit play", stacks={"kit": 59, "lou": 50}).options(0) == [fold, check, *plays(30)]
    assert at("kit play").options(2) == at("lou check").options(0) == []
    assert at("lou check; river").options(1) == [fold, check, *plays(5, 10)]
    assert (at("lou play").to_act(), at("lou play").options(1)) == (1, [fold, *plays(5)])
    assert at("showdown").to_act() == NOBODY
