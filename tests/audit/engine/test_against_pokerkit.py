"""Random legal play from PokerKit, an independent engine, is clean here with equal payoffs."""

import os
import random
from collections import deque

import pokerkit as pk
import pytest

from ingest.money import UNIT
from tests.hands import audit_log, table_log

HANDS = int(os.environ.get("HANDAUDIT_ORACLE_HANDS", "25"))
CHIP = 720  # every amount is a multiple, so that no split leaves an odd chip
AUTOMATIONS = tuple(pk.Automation)
STUD_STREETS = ("third", "fourth", "fifth", "sixth", "seventh")
FLOP_STREETS = ("preflop", "flop", "turn", "river")
HIGH, LOW = pk.OmahaHoldemHand, pk.OmahaEightOrBetterLowHand


def variant(base, **changes):
    return type("Variant", (base,), changes)


# game, limit, PokerKit's variant
GAMES = [
    ("stud", "fixed", pk.FixedLimitSevenCardStud),
    ("stud-hilo", "fixed", pk.FixedLimitSevenCardStudHighLowSplitEightOrBetter),
    ("razz", "fixed", pk.FixedLimitRazz),
    ("holdem", "fixed", pk.FixedLimitTexasHoldem),
    ("holdem", "none", pk.NoLimitTexasHoldem),
    ("short-deck", "none", pk.NoLimitShortDeckHoldem),
    ("omaha", "pot", pk.PotLimitOmahaHoldem),
    (
        "omaha-hilo",
        "fixed",
        variant(pk.FixedLimitTexasHoldem, hole_dealing_count=4, hand_types=(HIGH, LOW)),
    ),
    ("5-card-omaha", "pot", variant(pk.PotLimitOmahaHoldem, hole_dealing_count=5)),
    ("6-card-omaha", "pot", variant(pk.PotLimitOmahaHoldem, hole_dealing_count=6)),
    (
        "5-card-omaha-hilo",
        "pot",
        variant(pk.PotLimitOmahaHoldem, hole_dealing_count=5, hand_types=(HIGH, LOW)),
    ),
    (
        "five-card-draw",
        "none",
        variant(pk.NoLimitDeuceToSevenLowballSingleDraw, hand_types=(pk.StandardHighHand,)),
    ),
    ("2-7-single-draw", "none", pk.NoLimitDeuceToSevenLowballSingleDraw),
    ("2-7-triple-draw", "fixed", pk.FixedLimitDeuceToSevenLowballTripleDraw),
    ("badugi", "fixed", pk.FixedLimitBadugi),
]


def sit_down(game, limit, kind, rng):
    stud = game in ("stud", "stud-hilo", "razz")
    seats = rng.randint(2, 6)
    stacks = [rng.choice((rng.randint(5, 30), rng.randint(30, 200))) * CHIP for _ in range(seats)]
    if "hilo" in game:  # PokerKit misdivides a side pot when only an outsider has a low
        stacks = [stacks[0]] * seats
    ante = CHIP if stud else rng.choice((0, CHIP))
    stakes = {"limit": limit, "ante": ante, "chip": 1}
    if stud:
        stakes |= {"bring_in": 2 * CHIP}
    else:
        stakes |= {"small_blind": 2 * CHIP, "big_blind": 4 * CHIP}
    sizes = (4 * CHIP, 8 * CHIP) if limit == "fixed" else (4 * CHIP,)
    if limit == "fixed":
        stakes |= {"small_bet": sizes[0], "big_bet": sizes[1]}
    forced = 2 * CHIP if stud else (2 * CHIP, 4 * CHIP)
    return kind(AUTOMATIONS, True, ante, forced, *sizes)(stacks, seats), stakes


def play(state, limit, rng):
    while state.status:
        if state.can_stand_pat_or_discard():
            cards = state.hole_cards[state.stand_patter_or_discarder_index]
            state.stand_pat_or_discard(rng.sample(cards, rng.randint(0, 4)))
        elif rng.random() < 0.3 and can_make_a_whole_raise(state):
            least = state.min_completion_betting_or_raising_to_amount
            most = state.max_completion_betting_or_raising_to_amount
            sized = least + rng.randint(0, (most - least) // CHIP) * CHIP
            state.complete_bet_or_raise_to(rng.choice((least, least, sized, most)))
        elif state.can_post_bring_in():
            state.post_bring_in()
        elif state.checking_or_calling_amount and rng.random() < 0.2:
            state.fold()
        else:
            state.check_or_call()


def can_make_a_whole_raise(state):
    """Short all-in bets are left out: PokerKit's rules for what follows are not a card room's."""
    if not state.can_complete_bet_or_raise_to():
        return False
    step = state.street.min_completion_betting_or_raising_amount
    whole = max(state.bets) + max(step, state.completion_betting_or_raising_amount)
    return state.min_completion_betting_or_raising_to_amount >= whole or (
        state.completion_status and state.min_completion_betting_or_raising_to_amount == step
    )


def notation(state, game):
    """PokerKit's operations in the tests' notation."""
    streets = deque(STUD_STREETS if state.bring_in else FLOP_STREETS)
    if game.endswith(("draw", "badugi")):
        streets = deque(["predraw"] + ["draw", "postdraw"] * (len(state.streets) - 1))
    steps, bets, drawing = [], [0] * state.player_count, False

    def begin_street():
        steps.append(streets.popleft())

    for op in state.operations:
        seat = getattr(op, "player_index", None)
        cards = " ".join(map(repr, getattr(op, "cards", ())))
        if isinstance(op, pk.AntePosting):
            steps.append(f"p{seat} ante {op.amount}")
        elif isinstance(op, pk.BlindOrStraddlePosting):
            bets[seat] = op.amount
            steps.append(f"p{seat} {'small' if op.amount == 2 * CHIP else 'big'}_blind {op.amount}")
        elif isinstance(op, pk.BetCollection):
            bets = [0] * state.player_count
        elif isinstance(op, pk.StandingPatOrDiscarding):
            if not drawing:
                begin_street()
            drawing = True
            steps.append(f"p{seat} discard {cards}")
        elif isinstance(op, pk.CardBurning):
            if streets[0] == "postdraw":
                drawing = False
            else:
                begin_street()
        elif isinstance(op, pk.HoleDealing):
            if streets and streets[0] in ("third", "preflop", "predraw"):
                begin_street()
            faces = zip(op.cards, op.statuses, strict=True)
            steps.append(f"p{seat} gets " + " ".join("^" * up + repr(card) for card, up in faces))
        elif isinstance(op, pk.BoardDealing):
            steps.append(f"board {cards}")
        elif isinstance(op, pk.Folding):
            steps.append(f"p{seat} fold")
        elif isinstance(op, pk.CheckingOrCalling | pk.BringInPosting):
            bets[seat] += op.amount
            verb = "bring_in" if isinstance(op, pk.BringInPosting) else "call"
            steps.append(f"p{seat} {verb} {op.amount}" if op.amount else f"p{seat} check")
        elif isinstance(op, pk.CompletionBettingOrRaisingTo):
            steps.append(f"p{seat} raise {op.amount - bets[seat]}")
            bets[seat] = op.amount
        if streets and streets[0] == "postdraw" and not drawing:
            streets.popleft()  # left unmarked, as the first bet after a draw implies it
    put_in = [0] * state.player_count
    for step in steps:
        words = step.split()
        if words[-1].isdigit():
            put_in[int(words[0][1:])] += int(words[-1])
    paid = [payoff + put for payoff, put in zip(state.payoffs, put_in, strict=True)]
    return ";".join(steps + [f"p{seat} award {won}" for seat, won in enumerate(paid) if won])


@pytest.mark.filterwarnings("ignore:There is no reason", "ignore:A card being dealt")
@pytest.mark.parametrize(("game", "limit", "kind"), GAMES, ids=[f"{g}-{x}" for g, x, _ in GAMES])
def test_legal_play_is_clean_with_equal_payoffs(game, limit, kind):
    for seed in range(HANDS):
        rng = random.Random(f"{game} {limit} {seed}")
        random.seed(rng.random())  # PokerKit shuffles with the global generator
        state, stakes = sit_down(game, limit, kind, rng)
        stacks = {f"p{seat}": stack for seat, stack in enumerate(state.starting_stacks)}
        play(state, limit, rng)
        text = notation(state, game)
        log = table_log(text, game, stacks, stakes, rulebook="standard", button=len(stacks))
        outcome = audit_log(log)
        assert (outcome.verdict, outcome.reason, outcome.findings) == ("clean", "", []), text
        assert list(outcome.net.values()) == [payoff * UNIT for payoff in state.payoffs]
