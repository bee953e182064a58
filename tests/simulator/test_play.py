"""Legal play is varied enough to be worth auditing, and to draw graphs of."""

from collections import Counter
from functools import cache
from itertools import pairwise

from converter.pokerstars.words import hand_words
from ingest import events as ev
from ingest.cards import parse_cards
from ingest.events import NOBODY
from poker.games import GAMES
from simulator.lineup import DAY
from simulator.plan import FIRST_DAY, Simulation, table_plans
from simulator.strength import discards, strength
from simulator.table import play_table


@cache
def hands(game):
    (plan,) = table_plans(Simulation((game,), 500, days=5))
    return [played.records[0] for played in play_table(plan)]


def events(game, kind):
    return [event for hand in hands(game) for event in hand.events if event.kind == kind]


def cards(text):
    return list(parse_cards(text))


def test_the_corners_of_the_house_games_occur():
    assert {event.name for event in events("stud", ev.TIMEOUT)} > {"all_in"}
    assert any(event.name == "side pot" for event in events("stud", ev.AWARD))
    assert any(event.all_in for event in events("stud", ev.CALL))
    assert any(not seat.dealt_in for hand in hands("stud") for seat in hand.seats)
    assert any(hand.carried_in for hand in hands("blind-draw"))
    assert events("blind-draw", ev.LOOK) and events("blind-draw", ev.RAKE)
    assert any(event.backer != NOBODY for event in events("ultimate-holdem", ev.STAKE))


def test_players_come_and_go_and_rebuy_over_the_days():
    played = hands("stud")
    assert len({seat.name for hand in played for seat in hand.seats}) > 8
    assert {(hand.started_at - FIRST_DAY) // DAY for hand in played} == set(range(5))
    assert all(before.started_at < after.started_at for before, after in pairwise(played))
    assert any(
        not seat.stack and seat.name in [other.name for other in before.seats]
        for before, after in pairwise(played)
        for seat in after.seats
    )


def test_a_wild_player_bets_more_often_than_a_rock():
    dealt, wagers = Counter(), Counter()
    for hand in hands("stud"):
        dealt.update(seat.name for seat in hand.seats)
        bets = [event for event in hand.events if event.kind in (ev.BET, ev.RAISE)]
        wagers.update(hand.seats[event.player].name for event in bets)

    def rate(*names):
        return sum(wagers[name] for name in names) / sum(dealt[name] for name in names)

    assert rate("ed", "kit", "quin") > 3 * rate("di", "jo", "pia")


def test_strength_follows_the_game():
    assert strength(GAMES["holdem"], cards("As Ah"), []) > 0.95
    assert strength(GAMES["holdem"], cards("7s 2h"), []) < 0.2
    wheel_cards, kings = cards("As 2h 3d"), cards("Ks Kh Kd")
    assert strength(GAMES["razz"], wheel_cards, []) > strength(GAMES["razz"], kings, [])
    assert strength(GAMES["stud"], wheel_cards, []) < strength(GAMES["stud"], kings, [])


def test_discards_keep_what_the_game_rewards():
    held = cards("Ks Kh 7d 4c 2s")
    assert set(discards(GAMES["five-card-draw"], held, 5)) == set(cards("7d 4c 2s"))
    assert set(discards(GAMES["2-7-single-draw"], held, 5)) == set(cards("Ks Kh"))
    assert set(discards(GAMES["badugi"], cards("As 2s 3h 3d"), 4)) == set(cards("2s 3h"))
    assert len(discards(GAMES["blind-draw"], cards("Ks Jh 7d 4c 2s"), 3)) == 3


def test_hands_are_named_in_pokerstars_words():
    def words(game, text):
        return hand_words(GAMES[game], cards(text), [])

    assert words("stud", "6s 6h 2d 2c Ks") == "two pair, Sixes and Deuces"
    assert words("stud-hilo", "As 2h 3d 4c 5s") == "HI: a straight, Ace to Five; LO: 5,4,3,2,A"
    assert words("short-deck", "As 6h 7d 8c 9s") == "a straight, Ace to Nine"
    assert words("razz", "As Ah 3d 4c 5s") == "Lo: a pair of Aces"
    assert words("badugi", "As 2s 3h 9d") == "3-card: 9,3,A"
