"""Price and outs counted by eye, and equity against an enumeration that shares no code with it."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations

import pytest
from phevaluator import evaluate_cards

from ingest.cards import cards_text
from ingest.money import UNIT
from replayer import equity, steps_of
from replayer.odds import _counted, odds_of
from tests.hands import audit

RANKS = "A23456789TJQK"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]


def decisions(play, **keys):
    outcome = audit(play, **keys)
    assert outcome.verdict == "clean", (outcome.reason, outcome.findings)
    return odds_of(outcome.hand, outcome.settings, steps_of(outcome.hand, outcome.settings))


def ace_to_five(five):
    """The least is best, as with `evaluate_cards`."""
    counts = Counter(RANKS.index(card[0]) for card in five)
    groups = sorted(((count, rank) for rank, count in counts.items()), reverse=True)
    return [count for count, _ in groups], [rank for _, rank in groups]


@cache
def halves(game, own, board):
    if game == "omaha-hilo":
        fives = [two + three for two in combinations(own, 2) for three in combinations(board, 3)]
    else:
        fives = list(combinations(own + board, 5))
    if game == "razz":
        return min(map(ace_to_five, fives)), None
    small = [five for five in fives if len({card[0] for card in five} & set(RANKS[:8])) == 5]
    low = min(map(ace_to_five, small), default=None) if game.endswith("hilo") else None
    return min(evaluate_cards(*five) for five in fives), low


def enumerated(game, hands, board="", dead=""):
    """Each hand's high, low and scoop, and the number of run-outs. Stud is on sixth street."""
    hands, board = [tuple(hand.split()) for hand in hands], tuple(board.split())
    deck = sorted(set(DECK).difference(board, dead.split(), *hands))
    if board:
        ends = [
            [(own, board + more) for own in hands] for more in combinations(deck, 5 - len(board))
        ]
    else:
        ends = [
            [((*own, card), ()) for own, card in zip(hands, more, strict=True)]
            for more in permutations(deck, len(hands))
        ]
    sums = [[0, 0, 0] for _ in hands]
    for end in ends:
        highs, lows = zip(*[halves(game, *cards) for cards in end], strict=True)
        sides = [highs, lows] if any(lows) else [highs]
        winners = set()
        for half, side in enumerate(sides):
            best = min(filter(None, side))
            for at in [at for at, score in enumerate(side) if score == best]:
                sums[at][half] += 1 / len(sides) / side.count(best)
                winners.add(at)
        if len(winners) == 1:
            sums[winners.pop()][2] += 1
    return [pytest.approx([part / len(ends) for part in one]) for one in sums], len(ends)


def counted(found, pot=0):
    return [list(chance) for chance in found.pots[pot].shares.values()], found.run_outs


def outs(groups):
    return {one.makes: (len(one.live), cards_text(sorted(one.dead))) for one in groups}


def flop_game(ana, bo, cy, rest):
    return f"""ana small_blind 1; bo big_blind 2; preflop; ana gets {ana}; bo gets {bo}
        cy gets {cy}; {rest}"""


def holdem(bo="Ks Kd"):
    """cy's hearts are folded unseen, so they are not dead."""
    rest = """cy fold; ana call 1; bo check; flop; board Kh 7h 2c; ana check; bo bet 2; ana fold
        bo return 2; bo wins"""
    return decisions(flop_game("Ah 9h", bo, "Qh Jh", rest), game="holdem", button=3)


def stud(game, ana, bo, cy, bring_in, opener):
    """cy folds on third street, and whoever does not open sixth street folds to a bet there."""
    ana, bo, cy = (
        ["^" * (at > 1) + card for at, card in enumerate(cards.split())] for cards in (ana, bo, cy)
    )
    other = "bo" if opener == "ana" else "ana"
    third = {"ana": "bo call 3; cy fold", "bo": "cy fold; ana call 3"}[bring_in]
    play = f"""antes; third; ana gets {" ".join(ana[:3])}; bo gets {" ".join(bo[:3])}
        cy gets {" ".join(cy)}; {bring_in} bring_in 3; {third}"""
    for at, street in enumerate(("fourth", "fifth", "sixth"), 3):
        play += f"; {street}; ana gets {ana[at]}; bo gets {bo[at]}"
        play += f"; {opener} check; {other} check" * (street != "sixth")
    play += f"; {opener} bet 20; {other} fold; {opener} return 20; {opener} wins"
    return decisions(play, game=game)[-1]


@pytest.fixture(autouse=True)
def small_counts(monkeypatch):
    """Early streets are not looked at here, so they need not be counted in full."""
    monkeypatch.setattr(equity, "MOST_EXACT", 2000)
    monkeypatch.setattr(equity, "SAMPLE", 4000)
    yield
    _counted.cache_clear()


def test_a_flush_draw_against_a_set():
    fold = holdem()[-1]
    assert (fold.player, fold.price.call, fold.price.pot) == ("ana", 2 * UNIT, 6 * UNIT)
    assert fold.price.break_even == 0.25
    assert counted(fold.equity) == enumerated("holdem", ["Ah 9h", "Ks Kd"], "Kh 7h 2c")
    assert (fold.equity.margin, fold.dead) == (0, ())
    assert outs(fold.outs) == {"a flush": (9, "")}
    assert outs(fold.leads) == {"the best hand": (8, "")}  # the two of hearts fills him up


def test_a_short_stack_plays_only_for_the_main_pot():
    hands = ["Ac 2d Jh Tc", "Qc Qd 2h 4c", "Kc Kh Js Td"]
    rest = """cy call 2; ana call 1; bo check; flop; board Kd 7c 3s; ana check; bo check; cy check
        turn; board 9h; ana bet 20; bo call 20; cy call 8; river; board Qs; ana check; bo check
        showdown; ana show Ac 2d Jh Tc; bo show Qc Qd 2h 4c; cy show Kc Kh Js Td
        ana award 24; ana award 15; cy award 15"""
    stacks = {"ana": 99, "bo": 99, "cy": 10}
    *_, bo, cy, _, _ = decisions(
        flop_game(*hands, rest), game="omaha-hilo", stacks=stacks, button=3
    )
    assert (cy.price.call, cy.price.pot) == (8 * UNIT, 22 * UNIT)
    assert [pot.amount for pot in cy.equity.pots] == [30 * UNIT]
    assert counted(cy.equity) == enumerated("omaha-hilo", hands, "Kd 7c 3s 9h")
    assert (bo.price.call, bo.price.pot) == (20 * UNIT, 26 * UNIT)


def test_a_side_pot_has_its_own_contenders_and_the_short_stacks_cards_are_out():
    hands = ["Ac 2d Jh Tc", "Qc Qd 2h 4c", "Kc Kh Js Td"]
    rest = """cy raise 10; ana call 9; bo call 8; flop; board Kd 7c 3s; ana check; bo check
        turn; board 9h; ana bet 20; bo fold; ana return 20; river; board Qs
        showdown; ana show Ac 2d Jh Tc; cy show Kc Kh Js Td; ana award 15; cy award 15"""
    stacks = {"ana": 99, "bo": 99, "cy": 10}
    found = decisions(flop_game(*hands, rest), game="omaha-hilo", stacks=stacks, button=3)[
        -1
    ].equity
    assert [pot.amount for pot in found.pots] == [30 * UNIT, 40 * UNIT]
    assert counted(found, 1) == enumerated("omaha-hilo", hands[:2], "Kd 7c 3s 9h", hands[2])
    main, side = (pot.shares["bo"].equity for pot in found.pots)
    assert found.share.equity == pytest.approx((30 * main + 40 * side) / 70)


def test_stud_counts_the_up_cards_of_folded_hands_as_dead():
    ana, bo = "Ah 9h 2h 5h Jc 7d", "Ks 4d Kd 8h Qs 3c"
    fold = stud("stud", ana, bo, "Qh Jh Th", "ana", "bo")
    assert cards_text(fold.dead) == "Th"
    assert counted(fold.equity) == enumerated("stud", [ana, bo], dead="Th")
    assert outs(fold.outs) == {"a flush": (7, "8h Th"), "a pair": (16, "")}
    assert outs(fold.leads) == {"the best hand": (10, "8h Th")}  # those hearts, and three aces


def test_razz():
    ana, bo = "As 2d Kc 4h 6s Qd", "3c 5d 2h 8s 7c 9d"
    fold = stud("razz", ana, bo, "3d 3h 5s", "ana", "bo")
    assert counted(fold.equity) == enumerated("razz", [ana, bo], dead="5s")
    assert outs(fold.outs) == {
        "a six low": (7, "5s"),
        "a seven low": (3, "7c"),
        "an eight low": (3, "8s"),
        "a nine low": (3, "9d"),
    }
    assert outs(fold.leads) == {"the best hand": (11, "3c 5d 5s 7c 8s")}


def test_stud_hi_lo_splits_into_high_low_and_scoop():
    ana, bo = "Ah 3h 2h 5h Jc 9d", "6s 4d Kd 8h 7s Kc"
    fold = stud("stud-hilo", ana, bo, "Qh Jh 4h", "ana", "bo")
    assert counted(fold.equity) == enumerated("stud-hilo", [ana, bo], dead="4h")
    assert 0 < fold.equity.share.scoop < fold.equity.share.equity
    assert outs(fold.outs)["a five low"] == (3, "4h")


def test_a_sample_says_so_and_is_within_its_margin(monkeypatch):
    exact = holdem()[-1].equity
    monkeypatch.setattr(equity, "MOST_EXACT", 1)
    _counted.cache_clear()
    sampled = holdem()[-1].equity
    assert 0 < abs(sampled.share.equity - exact.share.equity) < sampled.margin < 0.02


def test_unknown_cards_give_no_equity_but_leave_the_price_and_his_outs():
    fold = holdem(bo="?? ??")[-1]
    assert (fold.equity, fold.among_known, fold.leads) == (None, None, ())
    assert fold.unknown == "The cards of bo are not known."
    assert (fold.price.break_even, outs(fold.outs)) == (0.25, {"a flush": (9, "")})
