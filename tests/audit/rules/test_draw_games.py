"""Blind draw, and the draw itself. The button is on cy, so ana is first."""

import pytest

from ingest.cards import card_text
from tests.hands import FIXED_LIMIT, rules

DEAL = "antes; predraw; ana gets As Ah 2c 7d 9h; bo gets Ks Kh 3c 8d Th; cy gets Qs Qh 4c 6d Jh;"
DRAW = "draw; ana discard 2c; ana gets 2d; bo discard; cy discard 4c 6d; cy gets 4d 6h; postdraw;"
CHECKS = "ana check; bo check; cy check;"


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        ("ana bet 10; bo raise 11; cy raise 21; ana fold; bo fold; cy award 45", []),
        ("ana bet 11; bo fold; cy fold; ana award 14", ["bet-wrong-size"]),
        ("ana bet 1; bo raise 12; cy fold; ana fold; bo award 16", ["bet-wrong-size"]),
        ("bo bet 5; cy fold; ana fold; bo award 8", ["blind-bet-wrong-player"]),
        ("ana look; bo bet 5; cy fold; ana fold; bo award 8", ["blind-bet-wrong-player"]),
        ("ana look; ana bet 5; bo fold; cy fold; ana award 8", ["blind-bet-after-look"]),
        ("ana bet 5; bo look; bo fold; cy fold; ana award 8", []),
        ("ana bet 5; bo look; bo raise 6; cy fold; ana raise 2; bo raise 2; ana fold; bo award 18", ["blind-bet-after-look"]),
        ("ana bet 5; bo check; cy fold;" + DRAW.replace("cy discard 4c 6d; cy gets 4d 6h;", "") + "ana fold; bo award 8", ["check-facing-bet"]),
        ("ana look;" + DRAW + "ana bet 2; bo call 2; cy fold; showdown; ana award 7", []),
        (DRAW + "ana bet 2; bo call 2; cy fold; carry 7", ["pot-carry-wrong"]),
        (DRAW + "ana bet 2; bo fold; cy fold; carry 5", ["pot-carry-wrong"]),
        (DRAW + CHECKS + "carry 3", []),
        (DRAW + CHECKS + "carry 2", ["pot-mismatch"]),
        (DRAW + CHECKS + "showdown; ana award 3", ["pot-carry-wrong"]),
        (DRAW + CHECKS + "showdown; bo award 3", ["pot-carry-wrong"]),
        (DRAW + "ana check; bo fold; cy check; carry 3", []),
        (DRAW + "ana check; bo fold; cy check; showdown; ana award 3", []),
        (DRAW + "ana check; bo check; carry 3", ["round-unfinished"]),
        (DRAW + "bo check; cy check; ana check; carry 3", ["wrong-opener"]),
    ],
)  # fmt: skip
def test_blind_draw_betting(play, expected):
    assert rules(DEAL + play, game="blind-draw", button=3) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("2c; ana gets 2d", "2c 7d 9h; ana gets 2d 7h 9s", []),
        ("2c; ana gets 2d", "Ah 2c 7d 9h; ana gets 2d 7h 9s 5s", ["discard-over-limit"]),
        ("discard 2c", "discard 5c", ["discard-not-held"]),
        ("discard 2c", "discard Ks", ["discard-not-held"]),
        ("ana gets 2d", "ana gets 2d 5s", ["draw-count-mismatch"]),
        ("ana gets 2d;", "", ["draw-count-mismatch"]),
        ("bo discard;", "bo discard; bo gets 5s;", ["draw-count-mismatch"]),
        ("ana gets 2d", "ana gets ^2d", ["card-wrong-face"]),
        ("cy gets 4d", "cy gets 2c", ["duplicate-card"]),
        ("bo discard;", "", ["out-of-turn"]),
        ("cy discard 4c 6d; cy gets 4d 6h;", "", ["round-unfinished"]),
        ("ana discard 2c; ana gets 2d; bo discard;", "bo discard; ana discard 2c; ana gets 2d;", ["out-of-turn"]),
        ("ana gets 2d; bo discard; cy discard 4c 6d;", "bo discard; cy discard 4c 6d; ana gets 2d;", []),
    ],
)  # fmt: skip
def test_the_draw(old, new, expected):
    assert old in DRAW
    play = DEAL + DRAW.replace(old, new) + CHECKS + "carry 3"
    assert rules(play, game="blind-draw", button=3) == expected


def test_a_carried_pot_joins_the_main_pot():
    play = DEAL + DRAW + "bo bet 5; cy call 5; showdown; ana award {}; bo award {}"
    keys = {"game": "blind-draw", "button": 3, "carried_in": 20}
    stacks = {"ana": 1, "bo": 50, "cy": 50}
    assert rules(play.format(23, 10), stacks=stacks, **keys) == []
    assert rules(play.format(3, 30), stacks=stacks, **keys) == ["payout-wrong-amount"]


@pytest.mark.parametrize(("players", "expected"), [(6, []), (3, ["duplicate-card"])])
def test_a_discard_returns_only_after_the_deck_runs_out(players, expected):
    deck = ["??"] + [card_text(card) for card in range(52)]
    names = [f"p{seat}" for seat in range(players)]
    hands = {name: [deck.pop() for _ in range(5)] for name in names}
    first_thrown = hands["p0"][0]
    play = "p0 small_blind 1; p1 big_blind 2; predraw;"
    play += "".join(f"{name} gets {' '.join(cards)};" for name, cards in hands.items())
    play += "".join(f"{name} call 2;" for name in names[2:]) + "p0 call 1; p1 check; draw;"
    for name in names:
        drawn = [deck.pop() for _ in range(3)]
        drawn.append(first_thrown if name == names[-1] else deck.pop())
        play += f"{name} discard {' '.join(hands[name][:4])}; {name} gets {' '.join(drawn)};"
    play += "postdraw; p0 bet 2;" + "".join(f"{name} fold;" for name in names[1:])
    play += f"p0 award {2 * players + 2}"
    assert rules(play, game="2-7-triple-draw", stakes=FIXED_LIMIT, button=players) == expected
