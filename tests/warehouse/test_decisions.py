"""The `decisions` view, on hands few enough to count by eye."""

import duckdb
import pytest

from tests.warehouse.support import DEAL, hand, run, write
from warehouse.database import Database

HOLDEM = """sb small_blind 1; bb big_blind 2; preflop; sb gets ?? ??; bb gets ?? ??
    btn gets ?? ?? @1; btn raise 6 @3.5; sb fold @4; bb call 4 @10
    flop; board 2h 7s 9c @11; bb check @12; btn bet 94 @20; bb timeout fold @50
    btn return 94; btn wins"""
STUD = DEAL + "ana bring_in 3; bo raise 10; ana fold; bo return 7; bo wins"
FORCED = (
    DEAL
    + """bo call 3; fourth; ana gets ^3c; bo gets ^Kh; fifth; ana gets ^7d; bo gets ^Kc
    sixth; ana gets ^8d; bo gets ^Qc; seventh; ana gets Js; bo gets 4c; showdown; bo wins"""
).replace("bo call", "ana bring_in 3; bo call")
DRAW = """antes; predraw; ana gets ?? ?? ?? ?? ??; bo gets ?? ?? ?? ?? ??; cy gets ?? ?? ?? ?? ??
    ana look; bo look; cy look; draw; ana discard ?? ??; ana gets ?? ??; bo discard; cy fold
    postdraw; ana bet 2; bo fold; ana return 2; ana wins"""
ULTIMATE = """ana stakes ante=10 blind=10 trips=5; bo stakes ante=5 blind=5
    preflop; ana gets Ac Ad; bo gets 2c 3d; house gets 4c 4d; ana stakes play=40; bo check
    flop; board 8h 7s Qc; bo check; river; board Js Kh; bo fold; showdown
    ana nets ante=10 blind=0 play=40 trips=-5; bo nets ante=-5 blind=-5"""

FACED = "player, street, action, amount, pot, to_call, can_raise, players_left"


@pytest.fixture(scope="module")
def decisions(tmp_path_factory):
    """Asked of a plain DuckDB client, which has none of our settings."""
    folder = tmp_path_factory.mktemp("decisions")
    three = dict.fromkeys(["sb", "bb", "btn"], 100)
    logs = [
        hand("holdem", HOLDEM, game="holdem", stacks=three | {"bb": 50}, button=3),
        hand("stud", STUD),
        hand("forced", FORCED, stacks={"ana": 4, "bo": 500}),
        hand("draw", DRAW, game="blind-draw"),
        hand("ultimate", ULTIMATE, game="ultimate-holdem", stakes={"chip": 1}),
        hand("void", DEAL + "ana bring_in 3; cancel"),
    ]
    summary = run(Database(folder / "a.duckdb"), write(folder / "a.jsonl", *logs))
    assert summary.imported == len(logs)
    with duckdb.connect(folder / "a.duckdb", read_only=True) as client:
        sql = "SELECT {} FROM decisions WHERE hand_id = ? ORDER BY event"
        yield lambda hand_id, columns: client.execute(sql.format(columns), [hand_id]).fetchall()


def test_what_each_player_faced(decisions):
    assert decisions("holdem", FACED) == [
        ("btn", "preflop", "raise", 6, 3, 2, True, 3),
        ("sb", "preflop", "fold", 0, 9, 5, True, 3),
        ("bb", "preflop", "call", 4, 9, 4, True, 2),
        ("bb", "flop", "check", 0, 13, 0, True, 2),
        ("btn", "flop", "bet", 94, 13, 0, True, 2),
        ("bb", "flop", "fold", 0, 107, 44, False, 2),  # he has only 44 to call with
    ]


def test_position_time_and_place_in_the_hand(decisions):
    assert decisions("holdem", "position, seconds, timed_out, round, bets, event") == [
        ("button", 2.5, False, 1, 1, 6),
        ("small_blind", 0.5, False, 1, 2, 7),
        ("big_blind", 6, False, 1, 2, 8),
        ("big_blind", 1, False, 2, 0, 11),
        ("button", 8, False, 2, 0, 12),
        ("big_blind", 30, True, 2, 1, 13),
    ]


def test_a_bring_in_is_a_choice_only_if_it_could_be_more(decisions):
    assert decisions("stud", FACED) == [
        ("ana", "third", "bring_in", 3, 2, 0, True, 2),
        ("bo", "third", "bet", 10, 5, 3, True, 2),
        ("ana", "third", "fold", 0, 15, 7, True, 2),
    ]
    assert decisions("forced", "player, action") == [("bo", "call")]


def test_what_a_record_does_not_give_is_left_empty(decisions):
    assert set(decisions("stud", "position, seconds, cards_drawn")) == {("", None, None)}


def test_draws_and_the_first_players_look(decisions):
    assert decisions("draw", FACED + ", cards_drawn") == [
        ("ana", "predraw", "look", 0, 3, 0, True, 3, None),
        ("ana", "draw", "discard", 0, 3, 0, False, 3, 2),
        ("bo", "draw", "discard", 0, 3, 0, False, 3, 0),
        ("cy", "draw", "fold", 0, 3, 0, False, 3, None),
        ("ana", "postdraw", "bet", 2, 3, 0, True, 2, None),
        ("bo", "postdraw", "fold", 0, 5, 2, True, 2, None),
    ]


def test_ultimate_holdem(decisions):
    assert decisions("ultimate", FACED) == [
        ("ana", "preflop", "play", 40, 25, 0, True, 2),
        ("bo", "preflop", "check", 0, 10, 0, True, 2),
        ("bo", "flop", "check", 0, 10, 0, True, 2),
        ("bo", "river", "fold", 0, 10, 0, True, 2),
    ]


def test_a_void_hand_has_none(decisions):
    assert decisions("void", "action") == []
