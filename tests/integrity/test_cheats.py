"""Each cheat gets its own lead, and nobody else gets one."""

import polars as pl
import pytest

from ingest.events import DEAL, FOLD, SECOND
from integrity.hands import by_site_and_game
from tests.integrity import rooms
from tests.integrity.rooms import Room, leads_in

PAIR = ("p0", "p3")
HOUSE = {"game": "ultimate-holdem", "players": 3, "seats": 3}
FOUR = {"players": 4, "seats": 4}

CHEATS = [
    (("deal-bias",), 400, {"stack_deck": [rooms.high_cards_first(0.8)]}),
    (("deal-bias",), 400, {**HOUSE, "stack_deck": [rooms.high_cards_first(1.5)]}),
    (("deal-repeats",), 100, {"stack_deck": [rooms.repeated_decks(0.5)]}),
    (("favoured-player", "p1"), 400, {**FOUR, "stack_deck": [rooms.best_start_to("p1", 0.7)]}),
    (("house-edge",), 400, {**HOUSE, "stack_deck": [rooms.best_start_to(None, 0.5)]}),
    (("sees-hidden-cards", "p0"), 500, {**FOUR, "overrule": [rooms.sees_cards("p0", 1)]}),
    (("sees-hidden-cards", "p3"), 700, {**FOUR, "game": "stud", "overrule": [rooms.sees_cards("p3", 1, 1)]}),
    (("sees-hidden-cards", "p0"), 200, {**HOUSE, "overrule": [rooms.sees_cards("p0", 1)]}),
    (("card-sharing", *PAIR), 800, {**FOUR, "overrule": [rooms.share_cards(PAIR, 1)]}),
    (("soft-play", *PAIR), 700, {**FOUR, "overrule": [rooms.play_softly(PAIR, 1)]}),
    (("chip-dumping", *PAIR), 800, {"players": 12, "together": [PAIR], "overrule": [rooms.dump_chips(PAIR, 0.6)]}),
    (("automated-play", "p4"), 200, {"pace": {"p4": lambda dice: dice.gauss(2, 0.05)}}),
    (("automated-play", "p2"), 200, {"pace": {"p2": lambda dice: dice.uniform(0.2, 0.5)}}),
    (("automated-play", "p2"), 800, {**FOUR, "pace": {"p2": lambda dice: dice.choice([3, dice.lognormvariate(1.2, 0.6)])}}),
]  # fmt: skip


@pytest.mark.parametrize(("lead", "hands", "room"), CHEATS, ids=[cheat[0][0] for cheat in CHEATS])
def test_a_cheat_gets_one_lead(lead, hands, room):
    assert leads_in(*Room(**room).play(hands)) == {lead}


def test_those_who_lose_to_rigged_rivers_are_no_suspects():
    leads = leads_in(*Room(**FOUR, stack_deck=[rooms.best_river_to("p2", 1)]).play(700))
    assert leads == {("favoured-player", "p2")}


def test_boards_that_suit_everybody_favour_nobody():
    def pair_the_players(room, deck):
        ranks = {card >> 2 for card in deck[:8]}
        deck[8:] = sorted(deck[8:], key=lambda card: card >> 2 not in ranks)

    assert leads_in(*Room(**FOUR, stack_deck=[pair_the_players]).play(500)) == {("deal-bias",)}


def test_a_crowds_lots_hold_each_hand_once(monkeypatch):
    frames = Room(players=12).play(30)
    monkeypatch.setattr("integrity.hands._IN_A_LOT", len(frames[1]) // 3 + 1)
    assert len(list(by_site_and_game(*frames))) == 1
    monkeypatch.setattr("integrity.hands._CROWD", 11)
    lots = [hands.keys.tolist() for _, hands in by_site_and_game(*frames)]
    assert lots == [list(range(first, first + 10)) for first in (0, 10, 20)]


def test_rocks_maniacs_readers_and_quick_players_get_none():
    quick = {"p2": lambda dice: 0.5 + dice.lognormvariate(-0.7, 0.5)}
    assert leads_in(*Room(pace=quick).play(700)) == set()


def test_a_clock_that_is_steady_for_everybody_makes_nobody_a_program():
    assert leads_in(*Room(pace={f"p{n}": lambda _: 2 for n in range(6)}).play(200)) == set()


def test_a_table_whose_clock_counts_whole_seconds_makes_nobody_a_program():
    quick = {f"p{n}": lambda dice: dice.lognormvariate(0.7, 0.3) for n in range(4)}
    coarse, events = Room(**FOUR, pace=quick).play(200)
    coarse = coarse.with_columns(player="old " + pl.col("player"), table_name=pl.lit("old"))
    rounded = events.with_columns((pl.col("thought") + SECOND // 2) // SECOND * SECOND)
    fine = [f.with_columns(pl.col("hand_key") + 200) for f in Room(seed=2).play(100)]
    assert leads_in(pl.concat([coarse, fine[0]]), pl.concat([rounded, fine[1]])) == set()


def test_only_one_who_alone_goes_without_rest_gets_a_lead():
    seats, events = Room(players=12).play(200)
    seats = seats.with_columns(
        started_at=pl.datetime(2026, 3, 1) + pl.duration(minutes=20 * pl.col("hand_key"))
    )
    assert leads_in(seats, events) == set()
    today = pl.col("player") + pl.col("started_at").dt.day().cast(pl.String)
    alone = pl.when(player="p5").then("player").otherwise(today)
    assert leads_in(seats.with_columns(player=alone), events) == {("automated-play", "p5")}


def test_cards_known_only_because_they_were_shown_are_no_sample():
    seats, events = Room(players=2, seats=2).play(600)
    folded = (pl.col("kind") == FOLD).any().over("hand_key") & (pl.col("kind") == DEAL)
    events = events.with_columns(cards=pl.when(folded).then(pl.lit("?? ??")).otherwise("cards"))
    assert leads_in(seats, events) == set()


def test_names_that_are_not_people_get_no_lead():
    seats, events = Room(pace={"p4": lambda _: 2}).play(200)
    assert leads_in(seats.with_columns(is_person=False), events) == set()


def test_a_players_own_history_shows_that_his_cards_are_too_good():
    seats, events = Room(stack_deck=[rooms.best_start_to("p1", 0.7)]).play(300)
    seats = seats.with_columns(is_hero=pl.col("player") == "p1")
    heroes = seats.select("hand_key", "is_hero", actor=pl.col("seat_index").cast(pl.Int8))
    events = events.join(heroes, on=["hand_key", "actor"], how="left", maintain_order="left")
    others = (pl.col("kind") == DEAL) & ~pl.col("is_hero")
    events = events.with_columns(cards=pl.when(others).then(pl.lit("?? ??")).otherwise("cards"))
    assert leads_in(seats, events.drop("is_hero")) == {("favoured-player", "p1")}
