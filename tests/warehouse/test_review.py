"""Searching, sorting and adding up hands, and the leaks in them."""

import json

import pytest

from audit.facts.starting import pack_starting
from ingest.cards import parse_cards
from tests.warehouse import evening
from tests.warehouse.support import command, lines
from warehouse import starting
from warehouse.database import Database
from warehouse.filters import HANDS, BadFilter, read_filters
from warehouse.pipeline import Options, audit_bytes
from warehouse.queries.errors import Forbidden
from warehouse.queries.hands import list_hands, neighbours
from warehouse.queries.leaks import find_leaks
from warehouse.queries.opponents import results_against
from warehouse.queries.scope import EVERYTHING, Scope
from warehouse.queries.sorting import COLUMNS, Sorted
from warehouse.queries.totals import totals
from warehouse.stats import survey


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """At the site `twin` all is the same but the cards that bo never shows."""
    database = Database(tmp_path_factory.mktemp("review") / "evening.duckdb")
    text = lines(*evening.logs(), *evening.logs("twin", "Th 6h"))
    summary = audit_bytes(database, [("evening.jsonl", text.encode())], Options(jobs=1))
    assert (summary.errors, summary.set_aside) == (0, 0)
    return database


@pytest.fixture
def connection(stored):
    with stored.read() as opened:
        yield opened


def anas(**given):
    return read_filters(HANDS, {"site": "testroom", "player": "ana"} | given)


def listed(connection, wanted, scope=EVERYTHING, **paging):
    return [hand.hand_id for hand in list_hands(connection, scope, wanted, Sorted(**paging)).items]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"position": "big_blind"}, "gives-up walk raises-river"),
        ({"position": "button", "preflop": "vs_three_bet"}, "folds-to-three-bet"),
        ({"preflop": "call_vs_none"}, "all-in"),
        ({"preflop": "check"}, "raises-river"),
        ({"flop": "any"}, "calls-river raises-river all-in"),
        ({"flop": "check_raise", "turn": "check_raise"}, "all-in"),
        ({"flop": "call", "turn": "bet", "river": "raise_vs_bet"}, "raises-river"),
        ({"flop": "check", "river": "vs_bet"}, "calls-river"),
        ({"fourth": "any"}, ""),  # the same bits as the flop
        ({"third": "raise_vs_none"}, "rolled-up razz"),
        ({"third": "fold_vs_bet"}, "split-fours"),
        ({"spot": "river.call_vs_bet"}, "calls-river"),
        ({"spot": "flop.check"}, ""),
        ({"entry": "preflop.raise_vs_none"}, "steals calls-river"),
        ({"min_pot": "74"}, "calls-river all-in"),
        ({"min_pot": "22bb", "max_pot": "37 BB"}, "calls-river raises-river"),
        ({"all_in": "yes"}, "all-in"),
        ({"showdown": "yes", "all_in": "no"}, "calls-river"),
        ({"players": "2", "counted": "true"}, "rolled-up split-fours razz"),
        ({"players": "3+", "result": "won"}, "steals walk raises-river"),
        ({"against": "bo"}, "folds-to-three-bet calls-river"),
        ({"door": "4", "counted": "true"}, "split-fours"),
        ({"starting": "AKs"}, "steals"),
        ({"starting": "three_to_6"}, "razz"),
        ({"cards": "QQ+", "result": "lost"}, "all-in"),
        ({"counted": "false"}, "void"),
    ],
)
def test_filters_combine(connection, given, expected):
    assert listed(connection, anas(**given), sort="time") == expected.split()


@pytest.mark.parametrize(
    "given",
    [{"min_pot": "lots"}, {"players": "few"}, {"door": "1"}, {"preflop": "check_raise"}],
    ids=str,
)
def test_a_value_that_means_nothing_says_what_to_write(given):
    with pytest.raises(BadFilter, match=r"write|did you mean"):
        anas(**given)


def test_a_list_has_its_count_net_and_win_rate(connection):
    whole = totals(connection, EVERYTHING, anas(position="button"))
    [result] = whole["results"]
    assert (whole["hands"], result["net"]) == (3, "-39")
    assert result["win_rate"]["big_blinds"]["per_100"] == -650  # 19.5 big blinds in 3 hands
    twice = totals(connection, EVERYTHING, anas(did="check_raise"))
    assert (twice["hands"], twice["times"]) == (1, 2)


def test_a_row_tells_how_he_played(connection):
    [row] = list_hands(connection, EVERYTHING, anas(all_in="yes"), Sorted()).items
    assert (row.position, row.moves) == ("small_blind", ["call", "check-raise", "check-raise"])


def test_the_worst_come_first(connection):
    assert listed(connection, anas(), sort="net", limit=3) == [
        "all-in", "calls-river", "folds-to-three-bet",
    ]  # fmt: skip
    assert listed(connection, anas(), sort="-pot", limit=2) == ["all-in", "calls-river"]
    assert listed(connection, anas(game="holdem"), sort="-cards", limit=2) == ["all-in", "steals"]


@pytest.mark.parametrize("sort", [None, *(f"-{column}" for column in COLUMNS), "net"])
def test_pages_and_neighbours_follow_the_order_of_the_list(connection, sort):
    wanted = anas(game="holdem")
    first = list_hands(connection, EVERYTHING, wanted, Sorted(sort=sort, limit=3))
    rest = listed(connection, wanted, sort=sort, cursor=first.next)
    assert len({*rest, *(hand.hand_id for hand in first.items)}) == 3 + len(rest) == 7
    around = neighbours(connection, EVERYTHING, wanted, Sorted(sort=sort), first.items[2].hand_key)
    assert [hand.hand_id for hand in around] == [first.items[1].hand_id, rest[0]]


def test_a_hand_that_has_left_the_list_still_has_neighbours(connection):
    [walk] = list_hands(connection, EVERYTHING, anas(hand_id="walk"), Sorted()).items
    lost = anas(result="lost")
    before, after = neighbours(connection, EVERYTHING, lost, Sorted(sort="time"), walk.hand_key)
    assert (before.hand_id, after.hand_id) == ("gives-up", "folds-to-three-bet")


def figures(groups):
    return [(group["label"], group["hands"], group["net"]) for group in groups]


def test_the_leaks_of_the_evening(connection):
    leaks = find_leaks(connection, EVERYTHING, anas())
    assert figures(leaks["spots"]) == [
        ("Turn: raised a bet", 1, "-200"),
        ("River: called a bet", 1, "-36"),
        ("Preflop: folded to a three-bet", 1, "-6"),
        ("Folded at once, or had no choice", 3, "-5"),
        ("Preflop: raised first", 1, "3"),
        ("Third: raised first", 2, "5"),
        ("River: raised a bet", 1, "22"),
    ]
    assert figures(leaks["entries"])[:2] == [
        ("Small blind: limped", 1, "-200"),
        ("Button: raised first", 2, "-33"),
    ]
    assert ("72o", 2, "-1") in figures(leaks["starting_hands"])
    assert ("Twos to sixes, split", 1, "-4") in figures(leaks["starting_hands"])
    assert figures(leaks["flags"]) == [("Called playing the board", 1, "-36")]
    assert [(*figures([one])[0], one["opportunities"]) for one in leaks["habits"]] == [
        ("Limp", 1, "-200", 5),
        ("Fold to three-bet", 1, "-6", 1),
    ]
    against = results_against(connection, EVERYTHING, anas())
    assert figures(against) == [("cy", 2, "-178"), ("bo", 2, "-42")]


@pytest.mark.parametrize(
    ("game", "cards", "name"),
    [
        ("holdem", "2c Ac", "A2s"),
        ("stud", "Ts Td 4c", "big_pair_buried"),
        ("stud", "9s 4d 9c", "medium_pair_split"),
        ("stud", "As 2s 3s", "three_straight_flush"),
        ("stud", "Ks As Qd", "three_straight"),
        ("stud", "Ks As 2d", "other"),
        ("stud-hilo", "As 7d 8c", "low_with_ace"),
        ("stud-hilo", "5s 5d Ac", "low_pair"),
        ("stud-hilo", "5s 5d Kc", "other_pair"),
        ("razz", "As 2d 3c", "three_to_5"),
        ("razz", "Ks 2d 3c", "high_card_hidden"),
        ("razz", "3s 2d Kc", "high_card_showing"),
        ("2-7-razz", "As 2d 3c", "high_card_hidden"),
    ],
)
def test_a_starting_hand_has_its_class(game, cards, name):
    held = list(parse_cards(cards))
    packed = pack_starting(held, held[2] >> 2 if held[2:] else -1)
    assert starting.classes_in(game)[packed] == name


def test_a_token_gets_the_same_answers_whatever_the_hidden_cards(connection):
    def answers(site):
        scope, found = Scope(site, "ana"), []
        for given in ({"whose": "anyone"}, {"player": "bo", "result": "won"}, {"cards": "JJ"}):
            wanted = read_filters(HANDS, given)
            found += [listed(connection, wanted, scope, sort="cards")]
            found += [totals(connection, scope, wanted), find_leaks(connection, scope, wanted)]
        return found

    here = answers("testroom")
    assert here == answers("twin")
    assert set(here[3]) == {"gives-up", "folds-to-three-bet", "calls-river", "split-fours"}
    bos = [
        find_leaks(connection, EVERYTHING, anas(site=s, player="bo")) for s in ("testroom", "twin")
    ]
    assert bos[0] != bos[1]


@pytest.mark.parametrize("given", [{"starting": "JJ"}, {"did": "folded_unbeatable"}], ids=str)
def test_a_token_cannot_ask_about_the_cards_of_another(connection, given):
    with pytest.raises(Forbidden):
        totals(connection, Scope("testroom", "ana"), anas(player="bo", **given))


def test_a_long_history_is_cut_to_its_latest_batches(monkeypatch):
    monkeypatch.setattr(survey, "LATEST", 100)
    shares = [survey.Share(day, day, day, 60, 1, True) for day in range(1, 5)]
    assert survey.Survey(anas(), None, shares).start_of_latest() == 3
    assert survey.Survey(anas(), None, shares[1:]).start_of_latest() is None


def test_the_commands_give_the_same(stored):
    ana = ("--site", "testroom", "--player", "ana")
    text = command(stored, "hands", *ana, "--position", "button", "--sort", "net").stdout
    assert text.index("calls-river") < text.index("steals") < text.index("3 hands, -39.00")
    rows = json.loads(command(stored, "hands", *ana, "--all-in", "yes", "--format", "json").stdout)
    assert [(row["hand_id"], row["net"]) for row in rows] == [("all-in", "-200")]
    assert "--spot turn.raise_vs_bet" in command(stored, "leaks", *ana).stdout
    assert "--player" in command(stored, "leaks").stderr
    assert "--sort" in command(stored, "hands", "--sort", "luck").stderr
    assert "ana" in command(stored, "players", "--search", "an").stdout
