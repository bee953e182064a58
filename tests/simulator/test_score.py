from simulator.key import Planted
from simulator.score import Answer, score

KEY = [Planted("a.jsonl", "simulated", "2", "stud", "ante-wrong", "bo", "an ante is doubled")]
RIGHT = ("ante-wrong", "bo")


def answers(first=(), second=(RIGHT,), verdict="clean"):
    return [
        Answer("simulated", "1", verdict, list(first)),
        Answer("simulated", "2", "violations", list(second)),
    ]


def test_the_planted_rule_and_player_alone_are_perfect():
    result = score(KEY, answers())
    assert result.is_perfect()
    assert (result.hands, result.legal, result.found["ante-wrong"]) == (2, 1, 1)


def test_a_finding_on_a_legal_hand_is_an_accusation():
    result = score(KEY, answers(first=[RIGHT]))
    assert (result.accused, result.is_perfect()) == (1, False)


def test_a_second_finding_is_an_echo_even_under_the_same_rule():
    result = score(KEY, answers(second=[RIGHT, RIGHT]))
    assert (result.found.total(), result.echoes.total(), result.is_perfect()) == (1, 1, False)


def test_each_of_a_hands_faults_must_be_found():
    key = [*KEY, KEY[0]._replace(rule="wrong-winner", player="")]
    assert score(key, answers(second=[RIGHT, ("wrong-winner", "cy")])).is_perfect()
    result = score(key, answers())
    assert (result.planted.total(), result.found.total(), result.is_perfect()) == (2, 1, False)


def test_naming_the_wrong_player_is_a_miss():
    result = score(KEY, answers(second=[("ante-wrong", "ana")]))
    assert (result.found.total(), result.is_perfect()) == (0, False)


def test_hands_that_are_absent_or_not_audited_never_pass():
    assert not score(KEY, answers()[:1]).is_perfect()
    assert not score(KEY, answers(verdict="unreadable")).is_perfect()
    assert not score([], []).is_perfect()


def test_a_conflicting_record_counts_only_against_a_database():
    key = [KEY[0]._replace(rule="conflicting-record", player="")]
    assert score(key, answers(second=[])).is_perfect()
    assert not score(key, answers(second=[]), stored=True).is_perfect()
