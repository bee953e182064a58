import pytest

from audit.facts import record as r
from audit.facts.statistics.draw import DRAWS
from audit.facts.statistics.first_round import (
    BLIND_JOIN,
    BLIND_OPEN,
    LIMP,
    PFR,
    STEAL,
    STEAL_DEFENCE,
    THREE_BET,
    VPIP,
)
from audit.facts.statistics.later_rounds import (
    BETS,
    CALLS,
    CHECK_RAISE_CHANCES,
    CHECK_RAISES,
    CONTINUATIONS,
    FOLDS,
)
from audit.facts.statistics.showdown import SHOWDOWN, WON_AT_SHOWDOWN
from ingest.money import UNIT
from tests.audit.facts.reading import BLINDS, SIX, facts, flop_game, money, tallies, who
from tests.hands import FIXED_LIMIT

WALK = "utg fold; mid fold; cut fold; btn fold; sb fold; bb award 3"
THREE = dict.fromkeys(["sb", "bb", "btn"], 200)
CARDS = {"sb": "Ac Ad", "bb": "Kc Kd", "btn": "Qc Qd"}
FLOP, TURN, RIVER = "flop; board 2h 7s 9c;", "turn; board Js;", "river; board 3d;"


def test_a_walk_is_no_chance_but_a_folded_blind_is():
    seats = flop_game(WALK)
    assert who(seats, VPIP) == who(seats, PFR) == {n: False for n in SIX if n != "bb"}
    assert all(seat.packed[r.TAKEN] & r.DEALT_IN for seat in seats.values())
    assert who(seats, SHOWDOWN) == {}


def test_checking_the_big_blind_is_not_voluntary():
    seats = flop_game(
        f"btn fold; sb call 1; bb check; {FLOP} sb bet 2; bb fold; sb award 6", stacks=THREE
    )
    assert who(seats, VPIP) == {"btn": False, "sb": True, "bb": False}
    assert who(seats, SHOWDOWN) == {"sb": False, "bb": False}


def test_a_blind_that_is_all_in_has_no_choice():
    play = f"btn call 2; sb fold; {FLOP} {TURN} {RIVER} showdown; bb award 5"
    assert who(flop_game(play, CARDS, THREE | {"bb": 2}), VPIP) == {"btn": True, "sb": False}


def test_who_cannot_raise_has_no_chance_to():
    seats = flop_game("btn raise 20; sb fold; bb fold; btn award 23", stacks=THREE | {"sb": 15})
    assert who(seats, PFR) == {"btn": True, "bb": False}
    assert who(seats, THREE_BET) == {"bb": False}
    assert who(seats, VPIP)["sb"] is False


def test_three_bet_is_only_over_the_second_bet():
    seats = flop_game(
        "utg call 2; mid raise 6; cut call 6; btn raise 20; sb fold; bb raise 58;"
        "utg fold; mid fold; cut fold; btn fold; bb award 95"
    )
    assert who(seats, THREE_BET) == {"cut": False, "btn": True}
    assert who(seats, STEAL) == who(seats, STEAL_DEFENCE) == {}


@pytest.mark.parametrize(
    ("play", "steals", "defences"),
    [
        (
            "mid fold; cut fold; btn raise 6; sb fold; bb raise 18; btn fold; bb award 27",
            {"cut": False, "btn": True},
            {"sb": False, "bb": True},
        ),
        (
            "mid fold; cut raise 6; btn fold; sb raise 19; bb fold; cut fold; sb award 28",
            {"cut": True},
            {"sb": True},
        ),
        (
            "mid fold; cut raise 6; btn raise 20; sb fold; bb fold; cut fold; btn award 29",
            {"cut": True},
            {},
        ),
        (
            "mid fold; cut call 2; btn raise 8; sb fold; bb fold; cut fold; btn award 13",
            {"cut": False},
            {},
        ),
        (
            "mid fold; cut fold; btn fold; sb raise 5; bb fold; sb award 8",
            {"cut": False, "btn": False, "sb": True},
            {"bb": False},
        ),
        ("mid raise 6; cut fold; btn fold; sb fold; bb fold; mid award 9", {}, {}),
    ],
)
def test_steals_and_defences(play, steals, defences):
    seats = flop_game("utg fold;" + play)
    assert (who(seats, STEAL), who(seats, STEAL_DEFENCE)) == (steals, defences)


@pytest.mark.parametrize(
    "others",
    [
        "button",
        "cutoff button",
        "middle cutoff button",
        "early middle cutoff button",
        "early early middle middle middle cutoff button",
    ],
)
def test_positions(others):
    names = [f"p{at}" for at in range(len(others.split()))]
    play = "".join(f"{name} fold;" for name in names) + "sb fold; bb award 3"
    seats = flop_game(play, stacks=dict.fromkeys(["sb", "bb", *names], 200))
    placed = [r.POSITIONS[seat.position] for seat in seats.values()]
    assert placed == ["small_blind", "big_blind", *others.split()]


def test_heads_up_the_button_is_the_small_blind_and_can_steal():
    seats = flop_game("sb raise 5; bb fold; sb award 8", stacks={"bb": 200, "sb": 200})
    assert [r.POSITIONS[seat.position] for seat in seats.values()] == ["big_blind", "small_blind"]
    assert (who(seats, STEAL), who(seats, STEAL_DEFENCE)) == ({"sb": True}, {"bb": False})


def test_later_rounds():
    seats = flop_game(
        f"""btn raise 6; sb call 5; bb call 4
        {FLOP} sb check; bb check; btn bet 10; sb raise 30; bb fold; btn call 20
        {TURN} sb check; btn bet 20; sb call 20
        {RIVER} sb bet 20; btn call 20; showdown; rake 4; sb award 154""",
        CARDS,
        THREE,
    )
    assert tallies(seats, BETS) == {"sb": 2, "btn": 2}
    assert tallies(seats, CALLS) == {"sb": 1, "btn": 2}
    assert tallies(seats, FOLDS) == {"bb": 1}
    assert tallies(seats, CHECK_RAISE_CHANCES) == {"sb": 2, "bb": 1}
    assert tallies(seats, CHECK_RAISES) == {"sb": 1}
    assert who(seats, CONTINUATIONS[0]) == {"btn": True}
    assert who(seats, CONTINUATIONS[1]) == {"sb": False}
    assert who(seats, CONTINUATIONS[2]) == {}  # somebody else opened first
    assert who(seats, SHOWDOWN) == {"sb": True, "bb": False, "btn": True}
    assert who(seats, WON_AT_SHOWDOWN) == {"sb": True, "btn": False}
    assert money(seats, "rake_share") == {"sb": "1.9241", "bb": "0.1518", "btn": "1.9241"}


def test_a_checked_round_ends_the_chance_to_continue():
    seats = flop_game(
        f"btn raise 6; sb fold; bb call 4; {FLOP} bb check; btn check;"
        f"{TURN} bb check; btn bet 4; bb fold; btn award 17",
        stacks=THREE,
    )
    assert (who(seats, CONTINUATIONS[0]), who(seats, CONTINUATIONS[1])) == ({"btn": False}, {})


@pytest.mark.parametrize("end", ["btn return 50; rake 1; btn award 9", "rake 1; btn award 59"])
def test_rake_share_leaves_out_an_uncalled_bet(end):
    play = f"btn raise 4; sb fold; bb call 2; {FLOP} bb check; btn bet 50; bb fold; {end}"
    seats = flop_game(play, stacks=THREE, posts="sb small_blind 2; bb big_blind 2;", stakes={
        "limit": "none", "small_blind": 2, "big_blind": 2,
    })  # fmt: skip
    assert money(seats, "rake_share") == {"sb": "0.20", "bb": "0.40", "btn": "0.40"}


def test_an_uncalled_bet_inside_an_award_is_no_win_at_showdown():
    play = f"btn raise 200; sb call 49; bb fold; {FLOP} {TURN} {RIVER} showdown;"
    seats = flop_game(play + "sb award 102; btn award 150", CARDS, THREE | {"sb": 50})
    assert who(seats, WON_AT_SHOWDOWN) == {"sb": True, "btn": False}


def test_units():
    big_bet = flop_game(WALK)["bb"]
    fixed = flop_game(WALK, stakes=FIXED_LIMIT)["bb"]
    antes = flop_game(
        "sb bet 5; bb fold; btn fold; sb award 20",
        stacks=THREE,
        posts="antes;",
        stakes={"limit": "none", "ante": 5},
    )["bb"]
    assert [(r.UNITS[s.unit_kind], s.unit // UNIT) for s in (big_bet, fixed, antes)] == [
        ("big_blinds", 2),
        ("big_bets", 4),
        ("antes", 5),
    ]


def test_triple_draw_counts_each_draw():
    def draw(sb, bb):
        hidden = {"bb": "?? " * bb, "sb": "?? " * sb}
        steps = [f"{name} discard {cards};" for name, cards in hidden.items()]
        steps += [f"{name} gets {cards};" for name, cards in hidden.items() if cards]
        return "draw;" + "".join(steps) + "postdraw;"

    seats = facts(
        f"""{BLINDS} predraw; bb gets ?? ?? ?? ?? ??; sb gets ?? ?? ?? ?? ??; sb raise 3; bb call 2
        {draw(2, 3)} bb check; sb bet 2; bb call 2
        {draw(0, 1)} bb check; sb bet 4; bb fold; sb award 16""",
        game="2-7-triple-draw",
        stacks={"bb": 99, "sb": 99},
        stakes=FIXED_LIMIT,
        button=2,
    )
    taken = [{n: count - 1 for n, count in tallies(seats, field).items()} for field in DRAWS]
    assert taken == [{"sb": 2, "bb": 3}, {"sb": 0, "bb": 1}, {}]
    assert who(seats, CONTINUATIONS[0]) == who(seats, CONTINUATIONS[1]) == {"sb": True}


def blind_draw(play):
    deal = "".join(f"{name} gets ?? ?? ?? ?? ??;" for name in ("ana", "bo", "cy"))
    return facts(f"antes; predraw; {deal} {play}", game="blind-draw", button=3)


def test_the_blind_round():
    seats = blind_draw("ana bet 2; bo raise 4; cy fold; ana fold; bo award 9")
    assert who(seats, BLIND_OPEN) == {"ana": True}
    assert who(seats, BLIND_JOIN) == {"bo": True, "cy": False}
    assert who(seats, STEAL) == {}
    assert (r.UNITS[seats["cy"].unit_kind], seats["cy"].unit) == ("antes", UNIT)


def test_a_look_passes_up_the_blind_round_and_a_carry_is_no_showdown():
    seats = blind_draw(
        "ana look; draw; ana discard; bo discard; cy discard;"
        "postdraw; ana check; bo check; cy check; carry 3"
    )
    assert who(seats, BLIND_OPEN) == who(seats, VPIP) == {"ana": False}
    assert who(seats, BLIND_JOIN) == {}
    assert who(seats, SHOWDOWN) == {"ana": False, "bo": False, "cy": False}


def test_a_limp_is_a_call_before_any_raise():
    seats = flop_game(
        "utg call 2; mid fold; cut call 2; btn raise 8; sb call 7; bb fold; utg fold; cut fold;"
        "flop; board 2h 7s 9c; sb check; btn bet 9; sb fold; btn return 9; btn wins"
    )
    assert who(seats, LIMP) == {"utg": True, "mid": False, "cut": True, "btn": False}


def test_the_small_blind_can_limp_and_the_big_blind_cannot():
    play = "btn fold; sb call 1; bb raise 6; sb fold; bb return 6; bb wins"
    assert who(flop_game(play, stacks=THREE), LIMP) == {"btn": False, "sb": True}


def test_a_tally_stops_at_its_top():
    seat = r.SeatFacts()
    BETS.add(seat, 5000)
    assert (BETS.of(seat), CALLS.of(seat)) == (1023, 0)
