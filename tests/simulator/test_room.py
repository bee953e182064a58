"""A room's play is legal, its people keep their parts, and each cheat does what the key says."""

import json
from collections import Counter
from functools import cache
from statistics import mean, pstdev

import pytest

from audit.check import check_paths
from audit.rulebooks import load_rulebooks
from ingest import events as ev
from ingest.cards import ACE
from ingest.events import HOUSE, SECOND
from poker.games import GAMES
from simulator.cheats.catalogue import read_cheats
from simulator.key import read_key
from simulator.output import cheats_path, key_path, rulebook_path, write_folder
from simulator.plan import FIRST_DAY, ROOM_GAMES, Simulation, table_plans
from simulator.room.cast import cast_of
from simulator.room.timetable import PERIOD, PERIODS_IN_DAY, seated
from simulator.score import score
from simulator.strength import strength
from simulator.table import play_table
from tests.simulator.support import answer_of

UTH = "ultimate-holdem"
WAGERS = (ev.BET, ev.RAISE)


def room(*cheats, games=ROOM_GAMES, hands=60, players=30, **options):
    return Simulation(games, hands, players=players, cheats=read_cheats(list(cheats)), **options)


@cache
def play(cheat, game="holdem", hands=300):
    """The hands of a small room that its one cheat's people are dealt into, and their names."""
    simulation = room(cheat, games=(game,), hands=hands, players=9, limit="fixed" * (game != UTH))
    (plan,) = table_plans(simulation)
    (planted,) = cast_of(simulation).cheats
    for person in planted.people:
        person.attendance, person.hours = 1, 48
    names = planted.names
    played = [played.records[0] for played in play_table(plan)]
    return [hand for hand in played if set(names) <= {seat.name for seat in hand.seats}], names


def name_of(hand, event):
    return "house" if event.player == HOUSE else hand.seats[event.player].name


def starts(hand):
    """How good each one's first cards are."""
    held = {}
    for event in hand.events:
        if event.kind == ev.DEAL:
            held.setdefault(name_of(hand, event), []).extend(event.cards)
    return {name: strength(GAMES["holdem"], cards, []) for name, cards in held.items()}


def turns(hand):
    """Each turn, with its player's name and the names of those still in."""
    live = {seat.name for seat in hand.seats}
    for event in hand.events:
        if event.kind <= ev.TIMEOUT:
            yield event, name_of(hand, event), set(live)
            if event.kind == ev.FOLD or event.name == "fold":
                live.remove(name_of(hand, event))


def audited(folder, simulation):
    write_folder(simulation, folder)
    verdicts = check_paths([str(folder)], load_rulebooks([str(rulebook_path(folder))]))
    key = list(read_key(key_path(folder).read_text().splitlines(), "key"))
    return score(key, map(answer_of, verdicts))


@pytest.mark.parametrize("limit", ["", "fixed"])
def test_every_hand_of_a_room_full_of_cheats_is_legal(tmp_path, limit):
    games = (*ROOM_GAMES, "blind-draw", "stud-hilo", "badugi")
    simulation = room("all", games=games, players=16, limit=limit)
    result = audited(tmp_path / "room", simulation)
    assert (result.problems, result.legal) == ([], 360)


def test_faults_can_be_planted_in_a_room(tmp_path):
    result = audited(tmp_path / "room", room("all", faults=0.3))
    assert result.is_perfect() and result.found.total() > 20


def test_the_key_gives_each_part_to_different_people(tmp_path):
    write_folder(room("all:subtle", "soft-play:0.5", hands=1), tmp_path / "room")
    lines = [json.loads(line) for line in cheats_path(tmp_path / "room").read_text().splitlines()]
    assert [line["strength"] for line in lines if "cheat" in line] == [0.25] * 9 + [0.5]
    names = [name for line in lines for name in line["players"]]
    assert len(names) == len(set(names)) == 18


def test_people_move_among_tables_but_friends_stay_together():
    simulation = room(tables=2)
    cast = cast_of(simulation)
    friends = {person.name for person in cast.odd["friends"]}
    periods, tables = Counter(), set()
    for period in range(5 * PERIODS_IN_DAY):
        seating = [seated(simulation, serial, FIRST_DAY + period * PERIOD) for serial in range(6)]
        present = [name for table in seating for name in table]
        assert len(present) == len(set(present))
        assert all(len(friends & set(table)) != 1 for table in seating)
        periods.update(present)
        tables |= {serial for serial, table in enumerate(seating) if friends & set(table)}
    assert len(tables) > 2
    assert periods.most_common(1)[0][0] == cast.odd["grinder"][0].name


def test_a_biased_deal_is_short_of_aces():
    hands, _ = play("deal-bias")
    cards = [card for hand in hands for e in hand.events if e.kind == ev.DEAL for card in e.cards]
    assert 0.02 < mean(card >> 2 == ACE for card in cards) < 0.06


def test_stored_shuffles_come_back():
    hands, _ = play("deal-repeats")
    dealt = [[e.cards for e in hand.events if e.kind == ev.DEAL] for hand in hands]
    assert 3 < len(hands) - len({tuple(deals[:2]) for deals in dealt}) < 30


def test_the_favoured_player_and_the_house_get_good_cards():
    hands, (name,) = play("favoured-player")
    assert mean(starts(hand)[name] for hand in hands) > 0.58
    hands, _ = play("house-edge", UTH, 150)
    assert mean(starts(hand)["house"] for hand in hands) > 0.58


def test_a_player_who_sees_all_never_folds_the_best_start():
    hands, (name,) = play("sees-hidden-cards")
    firsts = []
    for hand in hands:
        held = starts(hand)
        if held.pop(name) > max(held.values()):
            firsts += [event.kind for event, who, _ in turns(hand) if who == name][:1]
    assert len(firsts) > 10 and ev.FOLD not in firsts


def test_of_two_who_share_cards_the_worse_hand_gives_way():
    hands, names = play("card-sharing")
    firsts = []
    for hand in hands:
        worse, better = sorted(names, key=starts(hand).get)
        firsts += [e.kind for e, who, live in turns(hand) if who == worse and better in live][:1]
    assert len(firsts) > 50 and firsts.count(ev.CALL) < 3


def test_soft_players_alone_in_a_pot_never_bet():
    hands, names = play("soft-play")
    alone = [event.kind for hand in hands for event, _, live in turns(hand) if live == set(names)]
    assert len(alone) > 10 and not set(alone) & set(WAGERS)


def test_chips_flow_from_the_dumper_to_his_partner():
    hands, (giver, taker) = play("chip-dumping")
    won = Counter(name_of(hand, e) for hand in hands for e in hand.events if e.kind == ev.AWARD)
    assert won.most_common(1)[0][0] == taker and won[taker] > 2 * won[giver]


def test_a_bot_keeps_steadier_time_than_people_who_never_pass_the_limit():
    hands, (bot,) = play("automated-play", "stud")
    seconds = {True: [], False: []}
    for hand in hands:
        for before, event in zip(hand.events, hand.events[1:], strict=False):
            if event.kind <= ev.BRING_IN:
                seconds[name_of(hand, event) == bot].append((event.at - before.at) / SECOND)
    assert pstdev(seconds[True]) < 0.2 < 1 < pstdev(seconds[False])
    assert 8 < max(seconds[False]) <= 10
