"""PHH: hands written for these tests, and hands that PokerKit plays and writes."""

import os
import random
from decimal import Decimal

import pokerkit as pk
import pytest
import tomli

from ingest.money import UNIT
from ingest.readers.phh.document import plain_fields
from ingest.readers.phh.table import VARIANTS
from tests.audit.engine.test_against_pokerkit import CHIP, GAMES, play
from tests.ingest.support import (
    assert_same_however_saved,
    audit,
    audit_all,
    changed,
    damaged,
    errors,
    fuzz,
    inferred,
    read,
)

HANDS = int(os.environ.get("HANDAUDIT_ORACLE_HANDS", "12"))
KINDS = {(game, limit): kind for game, limit, kind in GAMES}

HOLDEM = """\
# p3 has the button
variant = "NT"
antes = [0, 2, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, 50, 80.50]
actions = [
  "d dh p1 ????",
  "d dh p2 KcKd",  # "p2 f" would be a pity
  "d dh p3 AhQh",
  "p3 cbr 6",
  "p1 f",
  "p2 cbr 48 # all of it",
  "p3 cc",
  "p2 sm -",
  "p3 sm AhQh",
  "d db 2c7d9s",
  "d db 3s",
  "d db Jd",
]
players = ["ana", "bo", "cy"]
finishing_stacks = [99, 99, 32.50]
"""
STUD = """\
variant = 'F7S'
antes = [1, 1, 1]
bring_in = 2
small_bet = 4
big_bet = 8
starting_stacks = [50, 50, 50]
actions = ['d dh p1 ????9c', 'd dh p2 AsAd3h', 'd dh p3 ????Kd', 'p2 pb', 'p3 cbr 4', 'p1 f', \
'p2 cc', 'd dh p2 4c', 'd dh p3 5c', 'p3 cc', 'p2 cbr 4', 'p3 f']
"""


def nets(outcome):
    return {name: Decimal(net) / UNIT for name, net in outcome.net.items()}


def test_a_hand_with_a_big_blind_ante_and_early_shows():
    outcome = audit(HOLDEM)
    assert (outcome.verdict, outcome.site, outcome.game) == ("clean", "phh", "holdem")
    assert nets(outcome) == {"ana": -1, "bo": 49, "cy": -48}


def test_without_finishing_stacks_the_rules_pay_and_the_payout_is_unchecked():
    outcome = audit(STUD)
    assert nets(outcome) == {"p1": -1, "p2": 6, "p3": -5}
    assert "wrong-winner" in [gap.rule for gap in outcome.unchecked]


@pytest.mark.parametrize(
    ("text", "old", "new", "rule", "player"),
    [
        (HOLDEM, "p3 cbr 6", "p3 cbr 3", "bet-wrong-size", "cy"),
        (HOLDEM, "d db 3s", "d db Kc", "duplicate-card", ""),
        (HOLDEM, "p3 sm AhQh", "p3 sm AhJh", "shown-cards-differ", "cy"),
        (HOLDEM, "[99, 99, 32.50]", "[99, 0, 131.50]", "wrong-winner", "cy"),
        (HOLDEM, "[99, 99, 32.50]", "[99, 100, 32.50]", "pot-mismatch", ""),
        (HOLDEM, "[99, 99, 32.50]", "[99, 98, 32.50]", "pot-mismatch", ""),
        (STUD, "????9c", "????2c", "bring-in-wrong-player", "p2"),
        (STUD, "p2 cbr 4", "p2 cbr 8", "double-bet-not-allowed", "p2"),
        (STUD, "[1, 1, 1]", "[1, 2, 1]", "ante-wrong", "p2"),
        (STUD, "d dh p2 4c", "d dh p2 4c6c", "deal-wrong-count", "p2"),
    ],
)
def test_a_fault_is_found_on_its_line(text, old, new, rule, player):
    text, line = changed(text, old, new)
    assert errors(audit(text))[0] == (rule, player, line)


@pytest.mark.parametrize(
    ("old", "new", "verdict", "reason"),
    [
        ('"NT"', '"XT"', "unsupported", "variant code"),
        ("p1 f", "p1 dances", "unreadable", "p1 dances"),
        ("p1 f", "p9 f", "unreadable", "p9 is not one of the 3 players"),
        ("min_bet = 2", "", "unreadable", "min_bet is missing"),
        ("min_bet = 2", "min_bet = 2 2", "unreadable", "TOML is not valid"),
        ("min_bet = 2", "min_bet = 1e-9", "unreadable", "never rounded"),
        ("min_bet = 2", "min_bet = nan", "unreadable", "must be an amount"),
        ("min_bet = 2", "min_bet = " + "[" * 5000, "unreadable", "TOML is not valid"),
        ('"cy"]', '"cy", "dee"]', "unreadable", "4 entries for 3 players"),
    ],
)
def test_what_cannot_be_read_is_named(old, new, verdict, reason):
    outcome = audit(changed(HOLDEM, old, new)[0])
    assert outcome.verdict == verdict and reason in outcome.reason


def test_a_fault_that_leaves_the_winner_unknown_is_still_reported():
    outcome = audit(HOLDEM.partition("finishing_stacks")[0].replace("d db 3s", "d db Kc"))
    assert [rule for rule, _, _ in errors(outcome)] == ["duplicate-card"]
    assert sum(outcome.net.values()) == 0


def test_a_hand_that_stops_short_is_truncated():
    assert audit(HOLDEM[: HOLDEM.index('"p3 cc"')]).verdict == "truncated"
    assert audit(STUD.replace(", 'p3 f'", "")).verdict == "truncated"


def test_the_stated_place_and_time():
    extra = "venue = 'Club'\nyear = 2024\nmonth = 7\nday = 1\ntime = 12:00:00\nseats = [5, 9, 2]\n"
    text = HOLDEM + extra + "time_zone = 'Europe/Paris'\ncurrency = 'EUR'\n"
    hand = read(text)
    assert (hand.site, hand.currency, hand.started_at) == ("Club", "EUR", 1719828000)
    assert (hand.button, [seat.name for seat in hand.seats]) == (2, ["cy", "ana", "bo"])
    assert nets(audit(text)) == nets(audit(HOLDEM))


def test_unknown_stacks_and_a_newcomers_post():
    text = STUD.replace("F7S", "FT").partition("starting_stacks")[0] + (
        "blinds_or_straddles = [2, 4, 0, -4]\nstarting_stacks = [inf, inf, inf, inf]\n"
        "actions = ['d dh p1 ????', 'd dh p2 ????', 'd dh p3 ????', 'd dh p4 ????', "
        "'p3 f', 'p4 cbr 8', 'p1 f', 'p2 f']\n"
    )
    outcome = audit(text.replace("[1, 1, 1]", "[0, 0, 0, 0]"))
    assert (outcome.verdict, nets(outcome)["p4"]) == ("clean", 6)


@pytest.mark.parametrize("cash", ["winnings = [0, 98, 0]", "venue = 'Club'\ncurrency = 'USD'"])
def test_in_a_raked_game_what_the_stacks_lack_is_rake(cash):
    outcome = audit(HOLDEM.replace("[99, 99, 32.50]", "[99, 98, 32.50]") + cash + "\n")
    assert (outcome.verdict, outcome.rake) == ("clean", UNIT)


SHORT_BLIND = """\
variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [2, 4, 0]
min_bet = 4
starting_stacks = [50, 3, 50]
actions = ['d dh p1 KcKd', 'd dh p2 2h3h', 'd dh p3 8c8d', 'p3 cc', 'p1 cc', 'd db 2c7d9s', \
'p1 cbr 4', 'p3 f', 'p1 sm KcKd', 'p2 sm 2h3h', 'd db 4s', 'd db Jd']
"""
SHORT_BRING_IN = """\
variant = 'F7S'
antes = [1, 1, 1]
bring_in = 2
small_bet = 4
big_bet = 8
starting_stacks = [50, 2, 50]
actions = ['d dh p1 AsAd9c', 'd dh p2 2s4d3h', 'd dh p3 ????8d', 'p2 pb', 'p3 cc', 'p1 cc', \
'd dh p1 Kc', 'd dh p2 7c', 'd dh p3 5c', 'p1 cbr 4', 'p3 f', 'd dh p1 Kd', 'd dh p2 9d', \
'd dh p1 Qd', 'd dh p2 Jh', 'd dh p1 6c', 'd dh p2 Qs']
"""


@pytest.mark.parametrize(
    ("text", "stacks", "lost"),
    [
        (SHORT_BLIND, "", 3),
        (SHORT_BLIND, "[56, 0, 47]", 3),
        (SHORT_BLIND, "[57, 0, 46]", 4),
        (SHORT_BRING_IN, "", 2),
        (SHORT_BRING_IN, "[54, 0, 48]", 2),
        (SHORT_BRING_IN, "[55, 0, 47]", 3),
    ],
)
def test_a_short_post_is_called_at_either_size(text, stacks, lost):
    outcome = audit(text + (f"finishing_stacks = {stacks}\n" if stacks else ""))
    assert (outcome.verdict, outcome.findings, nets(outcome)["p3"]) == ("clean", [], -lost)


def test_a_short_post_excuses_no_other_loss():
    assert inferred(audit(SHORT_BLIND + "finishing_stacks = [57, 0, 46]\n")) == ["full-call"]
    assert audit(SHORT_BLIND + "finishing_stacks = [58, 0, 45]\n").verdict == "violations"


def test_a_split_pot_in_half_chips():
    text = SHORT_BLIND.replace("2h3h", "KhKs") + "finishing_stacks = [51.5, 4.5, 47]\n"
    assert (audit(text).verdict, audit(text).findings) == ("clean", [])


def test_winnings_name_the_winner_of_a_showdown_with_unknown_cards():
    text = SHORT_BLIND.replace("KcKd", "????").replace("2h3h", "????")
    assert audit(text).verdict == "truncated"
    outcome = audit(text + "winnings = [0, 8.55, 0]\n")
    assert nets(outcome) == {"p1": -3, "p2": Decimal("5.55"), "p3": -3}
    assert inferred(outcome) == ["unseen-winner"]


def test_winnings_are_audited_and_do_not_change_the_hands_id():
    right, wrong, none = (
        audit(f"{SHORT_BLIND}winnings = {won}\n") for won in ([9, 0, 0], [0, 9, 0], [0, 0, 0])
    )
    assert (right.verdict, errors(wrong)[0][0]) == ("clean", "wrong-winner")
    assert nets(right) == nets(none) and "wrong-winner" in [gap.rule for gap in none.unchecked]
    assert right.hand_id == none.hand_id == audit(SHORT_BLIND).hand_id
    assert "finishing stack shows none" in audit(HOLDEM + "winnings = [0, 0, 98]\n").reason


def test_a_player_whose_stack_is_unknown_may_be_all_in():
    text = HOLDEM.replace("[100, 50, 80.50]", "[inf, inf, inf]")
    outcome = audit(text)
    assert (outcome.verdict, inferred(outcome)) == ("clean", ["all-in-from-play"])
    assert audit(text.replace("cbr 48", "cbr 7")).verdict == "clean"
    assert audit(text.replace('"p1 f",', "")).verdict != "clean"
    assert errors(audit(HOLDEM.replace("100, 50,", "100, 60,")))[0][0] == "round-unfinished"


def test_the_noise_of_binary_fractions():
    assert nets(audit(STUD.replace("p2 cbr 4", "p2 cbr 4.000000000000001"))) == nets(audit(STUD))
    assert "never rounded" in audit(STUD.replace("p2 cbr 4", "p2 cbr 4.123456789012345")).reason
    third = "30.333333333333332"
    outcome = audit(
        "variant = 'NT'\nantes = [0, 0, 0, 0]\nblinds_or_straddles = [1, 2, 0, 0]\nmin_bet = 2\n"
        "starting_stacks = [30, 30, 30, 30]\nactions = ['d dh p1 ????', 'd dh p2 2c3c', "
        "'d dh p3 2d3d', 'd dh p4 2h3h', 'p3 cbr 30', 'p4 cc', 'p1 f', 'p2 cc', 'd db 9sTsJs', "
        f"'d db Qs', 'd db Ks']\nfinishing_stacks = [29, {third}, {third}, {third}]\n"
    )
    assert (outcome.verdict, outcome.findings, sum(outcome.net.values())) == ("clean", [], 0)
    assert inferred(outcome) == ["rounded-figures"]


@pytest.mark.parametrize(
    ("place", "time"),
    [("", 1719835200), ("time_zone = 'Singapore'", 1719806400), ("city = 'Lima'", None)],
)
def test_a_local_time_is_not_passed_off_as_utc(place, time):
    text = f"{HOLDEM}year = 2024\nmonth = 7\nday = 1\ntime = 12:00:00\n{place}\n"
    assert read(text).started_at == time


def test_draws_of_unknown_cards():
    deals = "".join(f"'d dh p{n} ????????', " for n in (1, 2, 3))
    draw = "'p1 sd ????', 'p2 sd', 'd dh p1 ????', 'p1 cc', 'p2 cc', "
    text = STUD.replace("F7S", "FB").partition("actions")[0] + (
        f"blinds_or_straddles = [2, 4, 0]\nactions = [{deals}'p3 f', 'p1 cc', 'p2 cc', "
        f"{draw * 3}'p1 sm 2s4c6d9h', 'p2 sm 3s5d7c8h']\n"
    )
    assert nets(audit(text)) == {"p1": -5, "p2": 6, "p3": -1}


def test_many_hands_in_a_file_keep_their_order_and_have_their_own_ids():
    outcomes = audit_all(f"[1]\n{STUD}hand = 1\n\n['b']\n{HOLDEM}\n[3]\n{STUD}hand = 2\n")
    assert [(o.game, o.verdict) for o in outcomes] == [
        ("stud", "clean"), ("holdem", "clean"), ("stud", "clean"),
    ]  # fmt: skip
    assert len({outcome.hand_id for outcome in outcomes}) == 3


def test_the_quick_parser_never_disagrees_with_toml():
    rng, agreed = random.Random(1), 0
    for _ in range(3000):
        text = damaged(STUD + "min_bet = 0.50\nante_trimming_status = true\n", rng)
        fields = plain_fields(text)
        if fields is not None and not text.lstrip().startswith("["):
            assert fields == tomli.loads(text, parse_float=Decimal), text
            agreed += 1
    assert agreed > 300


def played_by_pokerkit(code, rng):
    random.seed(rng.random())  # PokerKit shuffles with the global generator
    game, limit = VARIANTS[code]
    stud, seats = code in ("F7S", "F7S/8", "FR"), rng.randint(2, 6)
    stacks = [rng.choice((rng.randint(6, 30), rng.randint(30, 200))) * CHIP for _ in range(seats)]
    if "hilo" in game:  # PokerKit misdivides a side pot when only an outsider has a low
        stacks = [stacks[0]] * seats
    antes = CHIP if stud else rng.choice((0, CHIP, {1: CHIP}))
    forced = 2 * CHIP if stud else (2 * CHIP, 4 * CHIP)
    sizes = (4 * CHIP, 8 * CHIP) if limit == "fixed" else (4 * CHIP,)
    if "hilo" in game and isinstance(antes, dict):
        antes = 0
    terms = (tuple(pk.Automation), rng.random() < 0.5, antes, forced, *sizes)
    rules = pk.HandHistory.game_types[code](*terms)
    # PokerKit's own class for FO/8 bets as in pot limit.
    state = KINDS[game, limit](*terms)(stacks, seats)
    play(state, limit, rng)
    return rules, state


@pytest.mark.filterwarnings("ignore:There is no reason", "ignore:A card being dealt")
@pytest.mark.parametrize("code", VARIANTS)
def test_what_pokerkit_plays_and_writes_is_clean_with_equal_payoffs(code):
    for seed in range(HANDS):
        rules, state = played_by_pokerkit(code, random.Random(f"{code} {seed}"))
        for payout in ({}, {"finishing_stacks": state.stacks}):
            fields = payout | {"ante_trimming_status": state.ante_trimming_status}
            text = pk.HandHistory.from_game_state(rules, state, **fields).dumps()
            outcome = audit(text)
            assert (outcome.verdict, outcome.reason, outcome.findings) == ("clean", "", []), text
            assert list(outcome.net.values()) == [won * UNIT for won in state.payoffs], text


def test_saved_another_way():
    assert_same_however_saved(f"[1]\n{STUD}\n[2]\n{HOLDEM}")


def test_fuzz():
    fuzz([HOLDEM, STUD], 600)
