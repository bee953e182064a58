"""Open Hand History, on hands written for these tests."""

import json

import pytest

from ingest.money import UNIT
from tests.ingest.support import (
    assert_same_however_saved,
    audit,
    changed,
    errors,
    fuzz,
    inferred,
    read,
)

NAMES = ("ana", "bo", "cy")


def action(step):
    """`bo Raise 6` or `bo Shows_Cards Ah Kd`."""
    name, verb, *rest = step.split()
    fields = {"player_id": NAMES.index(name) + 10, "action": verb.replace("_", " ")}
    if rest and rest[0].isdigit():
        return fields | {"amount": int(rest[0])}
    return fields | ({"cards": rest} if rest else {})


def ohh(rounds, wins, rake=0, **changes):
    hand = {
        "spec_version": "1.4.6", "site_name": "Example Room", "game_number": "77",
        "start_date_utc": "2024-07-01T10:00:00Z", "game_type": "Holdem", "currency": "EUR",
        "bet_limit": {"bet_type": "NL"}, "dealer_seat": 6, "hero_player_id": 11,
        "small_blind_amount": 1, "big_blind_amount": 2, "ante_amount": 0,
        "players": [
            {"id": at + 10, "seat": 2 * at + 2, "name": name, "starting_stack": 100}
            for at, name in enumerate(NAMES)
        ],
        "rounds": [
            {"street": street, "cards": cards.split(),
             "actions": [action(step) for step in steps.split(";") if step]}
            for street, cards, steps in rounds
        ],
        "pots": [{
            "amount": sum(wins.values()) + rake, "rake": rake,
            "player_wins": [
                {"player_id": NAMES.index(name) + 10, "win_amount": won}
                for name, won in wins.items()
            ],
        }],
    }  # fmt: skip
    return json.dumps({"ohh": hand | changes}, indent=1) + "\n"


BLINDS = "ana Post_SB 1; bo Post_BB 2;"
HOLDEM = ohh(
    [
        ("Preflop", "", "bo Dealt_Cards Kc Kd;" + BLINDS + "cy Raise 6; ana Fold; bo Call 4"),
        ("Flop", "2c 7d 9s", "bo Bet 8; ana Stands_Up; cy Raise 30; bo Fold"),
    ],
    {"cy": 28},
    rake=1,
)


def test_a_hand_and_its_silent_return():
    outcome = audit(HOLDEM)
    assert (outcome.verdict, outcome.site, outcome.hand_id) == ("clean", "Example Room", "77")
    assert outcome.net == {"ana": -UNIT, "bo": -14 * UNIT, "cy": 14 * UNIT}
    hand = outcome.hand
    assert (hand.started_at, hand.currency, hand.hero) == (1719828000, "EUR", 1)


def test_a_finding_cites_the_line_where_its_action_opens():
    text, line = changed(HOLDEM, '"amount": 4', '"amount": 3')
    assert errors(audit(text))[0] == ("call-wrong-amount", "bo", line - 3)


def test_a_board_run_twice_and_five_card_omaha():
    shows = "bo Shows_Cards Kc Kd 2h 3h 4h; cy Shows_Cards Ac Ad 2s 3s 4s"
    rounds = [
        ("Preflop", "", BLINDS + "cy Raise 100; ana Fold; bo Call 98"),
        ("Flop", "7c 9d Qs", ""), ("Turn", "7h", ""), ("River", "Jd", ""), ("River", "Ks", ""),
        ("Showdown", "", shows),
    ]  # fmt: skip
    outcome = audit(ohh(rounds, {"bo": 100, "cy": 100}, 1, game_type="Omaha"))
    assert (outcome.verdict, outcome.game) == ("clean", "5-card-omaha")
    assert errors(audit(ohh(rounds, {"cy": 200}, 1, game_type="Omaha")))[0][0] == "wrong-winner"


@pytest.mark.parametrize("game", ["Stud", "StudHiLo"])
@pytest.mark.parametrize(("door", "expected"), [("9c", []), ("2c", ["bring-in-wrong-player"])])
def test_stud(game, door, expected):
    antes = "ana Post_Ante 1; bo Post_Ante 1; cy Post_Ante 1;"
    deal = f"ana Dealt_Cards {door}; bo Dealt_Cards As Ad 3h; cy Dealt_Cards Kd;"
    rounds = [
        ("Third", "", antes + deal + "bo Post_BB 2; cy Raise 4; ana Fold; bo Call 2"),
        ("Fourth", "", "bo Dealt_Cards 4c; cy Dealt_Cards 5c; cy Bet 4; bo Fold"),
    ]
    outcome = audit(ohh(rounds, {"cy": 11}, game_type=game, bet_limit={"bet_type": "FL"}))
    assert not outcome.reason and [rule for rule, _, _ in errors(outcome)] == expected


@pytest.mark.parametrize(("winner", "verdict"), [("bo", "clean"), ("cy", "violations")])
def test_a_draw_goes_unseen_but_the_showdown_is_judged(winner, verdict):
    rounds = [
        ("Preflop", "", BLINDS + "bo Dealt_Cards Kc Kd 2h 3s 8d; cy Call 2; ana Fold; bo Check"),
        ("Flop", "", "bo Bet 2; cy Call 2"),
        ("Showdown", "", "bo Shows_Cards Kc Kd Ks 4d 9d; cy Shows_Cards Ac Ad 5s 6s Js"),
    ]
    outcome = audit(ohh(rounds, {winner: 9}, game_type="Draw"))
    assert outcome.verdict == verdict
    assert "draw-count-mismatch" in [gap.rule for gap in outcome.unchecked]


def test_straddles_dead_posts_and_house_money():
    posts = "cy Straddle 4; cy Post_Dead 1; cy Added_To_Pot 5; ana Added_Chips 50;"
    outcome = audit(ohh([("Preflop", "", BLINDS + posts + "ana Fold; bo Fold")], {"cy": 11}))
    assert (outcome.verdict, outcome.net["cy"]) == ("clean", 8 * UNIT)


def test_tournament_chips_are_not_money():
    hand = read(HOLDEM.replace('"currency"', '"tournament": true, "currency"'))
    assert hand.currency == "tournament"


def test_the_noise_of_binary_fractions_is_no_finer_amount():
    assert audit(HOLDEM.replace('"amount": 4', '"amount": 4.000000000000001')).verdict == "clean"


@pytest.mark.parametrize(
    ("old", "new", "verdict", "reason"),
    [
        ('"Holdem"', '"Pineapple"', "unsupported", "Pineapple"),
        ('"Stands Up"', '"Steals"', "unreadable", "Steals"),
        ('"amount": 4', '"amount": 4.00001', "unreadable", "never rounded"),
        ('"amount": 4', '"amount": -4', "unreadable", "must be an amount"),
        ('"amount": 4', '"amount": 9, "amount": 4', "unreadable", "same key twice"),
        ('"amount": 4', '"amount": 4 4', "unreadable", "JSON is not valid"),
        ('"id": 12', '"id": 13', "unreadable", "no player has the id"),
    ],
)
def test_what_cannot_be_read_is_named(old, new, verdict, reason):
    outcome = audit(changed(HOLDEM, old, new)[0])
    assert outcome.verdict == verdict and reason in outcome.reason


def test_a_hand_cut_anywhere_is_truncated():
    for length in range(40, len(HOLDEM) - 3, 23):
        assert audit(HOLDEM[:length]).verdict == "truncated", HOLDEM[:length]


def test_saved_another_way():
    assert_same_however_saved(HOLDEM + "\n" + HOLDEM)


def test_fuzz():
    fuzz([HOLDEM], 500)


def test_house_money_and_bookkeeping():
    play = BLINDS + "cy Add_to_Pot 5; cy Fold; ana Fold; bo Player_Adjustment 1; bo Payout 7"
    outcome = audit(ohh([("Preflop", "", play)], {"bo": 7}))
    assert (outcome.verdict, outcome.net["bo"]) == ("clean", 6 * UNIT)
    assert [line.text for line in outcome.hand.passed_over] == ["Player Adjustment", "Payout"]


def test_a_wager_with_no_amount_is_not_one_of_nothing():
    outcome = audit(ohh([("Preflop", "", BLINDS + "cy Call; ana Fold")], {"bo": 5}))
    assert (outcome.verdict, outcome.reason) == ("unreadable", 'amount is missing: "Call"')


def test_a_listed_player_who_takes_no_part_is_marked():
    outcome = audit(ohh([("Preflop", "", BLINDS + "ana Fold")], {"bo": 2}))
    assert (outcome.verdict, inferred(outcome)) == ("clean", ["sitting-out"])


@pytest.mark.parametrize("seat", ["6", 6.0])
def test_a_seat_number_as_other_writers_give_it(seat):
    assert (
        read(ohh([("Preflop", "", BLINDS + "ana Fold")], {"bo": 2}, dealer_seat=seat)).button == 6
    )
