"""The rarer games, from their definitions to a verdict."""

import random
from itertools import combinations

import pytest

from audit.check import check_paths
from audit.rulebooks import load_rulebooks
from ingest.cards import parse_cards
from ingest.readers.shared.game_titles import game_titled
from poker.games import GAMES
from poker.ranking.low import deuce_to_seven
from tests.hands import FIXED_LIMIT, rules
from tests.outside import CORPUS, needs_corpus


def cards(text):
    return list(parse_cards(text))


def test_every_title_leads_to_its_own_game():
    for game in GAMES.values():
        assert {game_titled(title.upper()) for title in game.site_titles} <= {game.name}


@pytest.mark.parametrize(
    ("game", "hand", "words"),
    [
        ("a-5-single-draw", "Ac 2c 3c 4c 5c", "5-4-3-2-A low"),
        ("badacey", "Ac 2d 3h 4s 5c", "5-4-3-2-A low; 4-3-2-A badugi"),
        ("badeucey", "Ac 2d 3h 4s 5c", "A-5-4-3-2 low; 5-4-3-2 badugi"),
        ("badeucey", "2c 3c 4c 5c 7c", "a flush, seven high; 2 one-card hand"),
        ("2-7-razz", "2c 3d 4h 5s 6c 8d Ac", "8-5-4-3-2 low"),
        ("2-7-razz", "2c 3c 4c 5c 7c 9d Kd", "9-5-4-3-2 low"),
        ("five-card-stud", "Ac 2d 3h 4s 5c", "a straight, five high"),
    ],
)
def test_hands_in_words(game, hand, words):
    assert GAMES[game].describe(cards(hand), []) == words


def test_the_best_deuce_to_seven_of_seven_is_the_best_of_its_fives():
    dice = random.Random(27)
    low_and_suited = [card for card in range(36) if card & 3 < 2]
    for deck in (range(52), low_and_suited):
        for _ in range(400):
            seven = dice.sample(deck, 7)
            assert deuce_to_seven(seven) == max(
                deuce_to_seven(list(five)) for five in combinations(seven, 5)
            )


def drawn(game, ana, bo, awards):
    """Both stand pat and check down a pot of four."""
    draws = GAMES[game].street_names.count("draw")
    play = f"""ana small_blind 1; bo big_blind 2; predraw; bo gets {bo}; ana gets {ana}; ana call 1; bo check
        {"draw; bo discard; ana discard; postdraw; bo check; ana check;" * draws}
        showdown; bo show {bo}; ana show {ana}; {awards}"""
    return rules(play, game=game, stakes=FIXED_LIMIT, button=1)


@pytest.mark.parametrize(
    ("game", "ana", "bo", "due"),
    [
        ("a-5-single-draw", "Ac 2c 3c 4c 5c", "2d 3d 4d 5d 7h", "ana award 4"),
        ("a-5-triple-draw", "Ac Ad 2c 3c 4c", "Kd Qd Jd Td 9d", "bo award 4"),
        ("badacey", "Ac 2c 3c 4c 5c", "Kc Qd Jh Ts 9d", "ana award 2; bo award 2"),
        ("badacey", "Ac 2d 3h 4s 8c", "2c 3d 4h 5s 9c", "ana award 4"),
        (
            "badeucey",
            "Ac 2d 3h 4s 8d",
            "2c 3d 4h 5s 9c",
            "bo award 4",
        ),  # the ace is high for both halves
    ],
)
def test_only_the_right_payout_of_a_draw_game_passes(game, ana, bo, due):
    for awards in ("ana award 4", "bo award 4", "ana award 2; bo award 2"):
        assert drawn(game, ana, bo, awards) == ([] if awards == due else ["wrong-winner"])


@pytest.mark.parametrize(
    ("game", "due", "other"), [("2-7-razz", "ana", "bo"), ("razz", "bo", "ana")]
)
def test_an_ace_brings_in_only_where_it_is_high(game, due, other):
    deal = "antes; third; ana gets 2c 3c ^Ad; bo gets 2d 3d ^Ks"
    play = deal + "; {0} bring_in 3; {1} fold; {0} return 3; {0} award 2"
    assert rules(play.format(due, other), game=game) == []
    assert rules(play.format(other, due), game=game) == ["bring-in-wrong-player"]


def test_an_ace_is_the_worse_board_in_deuce_to_seven_razz():
    play = """antes; third; ana gets 2c 3c ^Ad; bo gets 2d 3d ^Ks; ana bring_in 3; bo call 3
        fourth; ana gets ^4c; bo gets ^Qs; {0} bet 10; {1} fold; {0} return 10; {0} award 8"""
    assert rules(play.format("bo", "ana"), game="2-7-razz") == []
    assert rules(play.format("ana", "bo"), game="2-7-razz") == ["wrong-opener"]


@pytest.mark.parametrize(
    ("card", "bet", "found"),
    [("Kd", 10, []), ("Kd", 20, []), ("Qd", 20, ["double-bet-not-allowed"])],
)
def test_five_card_studs_open_pair_comes_on_third_street(card, bet, found):
    play = f"""antes; second; ana gets 2c ^3c; bo gets 2d ^Ks; ana bring_in 3; bo call 3
        third; ana gets ^4c; bo gets ^{card}; bo bet {bet}; ana fold; bo return {bet}; bo award 8"""
    assert rules(play, game="five-card-stud", rulebook="standard") == found


FULL_TILT = """\
Full Tilt Poker Game #31000000001: Table Larch - $1/$2 Ante $0.10 - Limit 5 Card Stud - 20:00:00 ET - 2012/12/01
Seat 1: ana ($40)
Seat 2: bo ($40)
ana antes $0.10
bo antes $0.10
*** 2ND STREET ***
Dealt to ana [9c] [3c]
Dealt to bo [Ks]
ana is low with [3c]
ana brings in for $0.25
bo calls $0.25
*** 3RD STREET ***
Dealt to ana [9c 3c] [9d]
Dealt to bo [Ks] [4h]
bo bets $1
ana calls $1
*** 4TH STREET ***
Dealt to ana [9c 3c 9d] [5d]
Dealt to bo [Ks 4h] [7h]
bo bets $2
ana calls $2
*** 5TH STREET ***
Dealt to ana [9c 3c 9d 5d] [Js]
Dealt to bo [Ks 4h 7h] [2d]
bo checks
ana checks
*** SHOW DOWN ***
bo shows [Qd Ks 4h 7h 2d] King Queen high
ana shows [9c 3c 9d 5d Js] a pair of Nines
ana wins the pot ($6.70) with a pair of Nines
*** SUMMARY ***
Total pot $6.70 | Rake $0
"""


def verdict_on(folder, text):
    (folder / "hand.txt").write_text(text)
    (verdict,) = check_paths([str(folder)], load_rulebooks())
    return verdict.game, verdict.verdict, [finding.rule for finding in verdict.findings]


def test_five_card_stud_in_site_text(tmp_path):
    assert verdict_on(tmp_path, FULL_TILT) == ("five-card-stud", "clean", [])
    assert verdict_on(tmp_path, FULL_TILT.replace("[Qd", "[Kd"))[2] == ["wrong-winner"]


@needs_corpus
@pytest.mark.parametrize(
    ("file", "game", "old", "new", "rule"),
    [
        (
            "ipoker/stud/5-studl-201111-sample-with-showdown.xml",
            "five-card-stud",
            "SQ",
            "SK",
            "wrong-winner",
        ),
        (
            "kingsclub/draw/a5-3-draw-limit-202010.txt",
            "a-5-triple-draw",
            "Player3 checks\nHero bets 88",
            "Hero bets 88",
            "wrong-opener",
        ),
        ("kingsclub/draw/badacey-limit-202101.txt", "badacey", "5s]", "5d]", "wrong-winner"),
        ("kingsclub/draw/badeucey-limit-202101.txt", "badeucey", "3c 9h", "3d 9h", "wrong-winner"),
        ("kingsclub/stud/2-7-razz-202101.txt", "2-7-razz", "Ah]", "Jh]", "bring-in-wrong-player"),
    ],
)
def test_real_hands_are_clean_until_a_card_is_changed(tmp_path, file, game, old, new, rule):
    text = (CORPUS / file).read_text()
    assert verdict_on(tmp_path, text) == (game, "clean", [])
    assert verdict_on(tmp_path, text.replace(old, new)) == (game, "violations", [rule])
