import random
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
import pytest

from audit.facts import record as r
from audit.facts.all_in import apportion
from audit.facts.equity import equities
from audit.facts.strengths import OmahaBoards, SevenCards
from ingest.cards import parse_cards
from poker.games import GAMES
from poker.ranking.kinds import OMAHA
from tests.audit.facts.reading import facts, flop_game, money

CARDS = {"sb": "Ac Ad", "bb": "Kc Kd", "btn": "Qc Qd"}
TO_TURN = """btn call 2; sb call 1; bb check; flop; board 2h 7s 9c; sb check; bb check; btn check
    turn; board Js;"""
RIVER = "river; board Kh;"


def adjusted(seats):
    return {
        n: net
        for n, net in money(seats, "all_in_net").items()
        if seats[n].packed[r.TAKEN] & r.ALL_IN
    }


def test_two_outs_in_44_and_a_folded_hand_is_not_dead():
    play = f"{TO_TURN} sb bet 44; bb call 44; btn fold; {RIVER} showdown; rake 6; bb award 88"
    seats = flop_game(play, CARDS | {"btn": "Ks 3d"}, {"sb": 46, "bb": 99, "btn": 99})
    assert adjusted(seats) == {"sb": "38", "bb": "-42"}
    assert money(seats, "all_in_net")["btn"] == "-2"


def test_each_side_pot_is_shared_among_its_own_contenders():
    play = f"{TO_TURN} sb bet 12; bb raise 33; btn call 33; {RIVER} showdown; bb award 84"
    seats = flop_game(play, CARDS, {"sb": 14, "bb": 35, "btn": 99})
    # Both pots are 42, as are the unseen cards: two kings, two queens, and 38 that change nothing.
    assert adjusted(seats) == {"sb": "24", "bb": "7", "btn": "-31"}


def test_a_choice_on_a_later_street_leaves_the_net_alone():
    play = f"{TO_TURN} sb bet 12; bb call 12; btn call 12; {RIVER} bb check; btn check;"
    seats = flop_game(play + "showdown; bb award 42", CARDS, {"sb": 14, "bb": 99, "btn": 99})
    assert adjusted(seats) == {}
    assert money(seats, "all_in_net") == {"sb": "-14", "bb": "28", "btn": "-14"}


def test_so_does_an_all_in_on_the_river_or_an_unknown_hand():
    stacks = {"sb": 14, "bb": 99, "btn": 99}
    shove = "sb bet 12; bb call 12; btn fold;"
    late = f"{TO_TURN} sb check; bb check; btn check; {RIVER} {shove} showdown; bb award 30"
    unseen = f"{TO_TURN} {shove} {RIVER} showdown; sb muck; bb award 30"
    assert adjusted(flop_game(late, CARDS, stacks)) == {}
    assert adjusted(flop_game(unseen, {"bb": "Kc Kd"}, stacks)) == {}


def test_a_folded_up_card_is_dead_and_the_last_card_dealt_is_not_known_yet():
    seats = facts(
        """antes; third; ana gets ?? ?? ^2c; bo gets 9s 9d ^9h; cy gets ?? ?? ^Ah
        ana bring_in 3; bo call 3; cy fold
        fourth; ana gets ^3d; bo gets ^9c; bo check; ana check
        fifth; ana gets ^8h; bo gets ^Kd; bo check; ana check
        sixth; ana gets ^As; bo gets ^Qd; bo bet 20; ana call 11; bo return 9
        seventh; ana gets ??; bo gets 4c; showdown; ana show Ac Ad 2c 3d 8h As 5s; bo award 31""",
        stacks={"ana": 15, "bo": 99, "cy": 99},
    )
    assert adjusted(seats) == {"ana": "-15", "bo": "16"}  # her one out was cy's door card


def shares(game, hands, board="", dead=""):
    hands = [parse_cards(hand) for hand in hands]
    pot = list(range(len(hands)))
    (weights,) = equities(GAMES[game], hands, parse_cards(board), parse_cards(dead), [pot])
    return [Fraction(weight, sum(weights)) for weight in weights]


@pytest.mark.parametrize(
    ("hands", "known"),
    [(["Ac Ad", "Kh Ks"], 0.8126), (["Ah Kh", "Qc Qd"], 0.4621), (["Ac Kd", "Ah Ks"], 0.5)],
)
def test_a_sample_is_close_to_the_known_equity_and_repeats(hands, known):
    assert shares("holdem", hands)[0] == pytest.approx(known, abs=0.015)
    assert shares("holdem", hands) == shares("holdem", hands)


def deck_of(game):
    return list(range(16 if game.name == "short-deck" else 0, 52))


def counted_out(game, deals):
    """Equity the slow way, from each deal's hands and board."""
    won = {}
    for hands, board in deals:
        sides = [[game.high(hand, board) for hand in hands], [game.low(h, board) for h in hands]]
        sides = [scores for scores in sides if any(scores)]
        for scores in sides:
            for at, score in enumerate(scores):
                part = Fraction(score == max(scores), len(sides) * scores.count(max(scores)))
                won[at] = won.get(at, 0) + part
    return [share / sum(won.values()) for share in won.values()]


@pytest.mark.parametrize("name", ["holdem", "short-deck", "omaha-hilo", "stud-hilo", "razz"])
def test_few_run_outs_are_counted_exactly(name):
    game = GAMES[name]
    deck = deck_of(game)
    random.Random(name).shuffle(deck)
    if game.family == "stud":
        hands, board, rest = [deck[:6], deck[6:12]], [], deck[20:]
        deals = [([[*hands[0], a], [*hands[1], b]], []) for a, b in permutations(rest, 2)]
    else:
        hands = [deck[at : at + game.streets[0].down] for at in (0, 4, 8)]
        board, rest = deck[12:15], deck[20:]
        deals = [(hands, [*board, *two]) for two in combinations(rest, 2)]
    dead = tuple(set(deck) - {*rest, *board, *(card for hand in hands for card in hand)})
    pot = list(range(len(hands)))
    (weights,) = equities(game, list(map(tuple, hands)), tuple(board), dead, [pot])
    assert [Fraction(weight, sum(weights)) for weight in weights] == counted_out(game, deals)


@pytest.mark.parametrize(
    "name",
    [
        "holdem",
        "short-deck",
        "stud-hilo",
        "razz",
        "2-7-razz",
        "five-card-stud",
        "5-card-omaha-hilo",
    ],
)
def test_the_tables_order_hands_as_the_ranking_does(name):
    game, dice = GAMES[name], random.Random(name)
    for suits in (2, 3, 4):  # fewer suits make more flushes
        deck = [card for card in deck_of(game) if card & 3 < suits]
        dice.shuffle(deck)
        own = deck[: game.streets[0].down]
        boards = [dice.sample(deck[len(own) :], min(5, game.cards - len(own))) for _ in range(400)]
        coming = np.array(boards).T
        table = OmahaBoards(coming) if game.ranking is OMAHA else SevenCards(game, coming, False)
        for low in (False, True) if game.split else (False,):
            scores = [(game.low if low else game.high)(own, board) for board in boards]
            pairs = set(zip(scores, table.strengths(tuple(own), low).tolist(), strict=True))
            strengths = [strength for _, strength in sorted(pairs)]
            assert strengths == sorted(set(strengths))
            assert len(pairs) == len(set(scores))


def test_eight_all_in_at_stud_share_a_common_card():
    hands = [tuple(range(at, 24, 8)) for at in range(8)]
    (weights,) = equities(GAMES["stud"], hands, (), (), [list(range(8))])
    assert min(weights) > 0


def test_an_empty_deck_has_no_equity():
    assert equities(GAMES["holdem"], [(0, 1), (2, 3)], (), tuple(range(4, 50)), [[0, 1]]) is None


def test_shares_add_up_exactly():
    dice = random.Random(1)
    for _ in range(200):
        amount, weights = dice.randrange(10**6), [dice.randrange(4) for _ in range(6)] + [1]
        parts = apportion(amount, weights)
        assert sum(parts) == amount
        assert all(
            abs(part - Fraction(amount * weight, sum(weights))) < 1
            for part, weight in zip(parts, weights, strict=True)
        )
