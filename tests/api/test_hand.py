from tests.api.support import MUCKED, get, hand_path
from tests.warehouse.support import rows


def test_a_hand_has_its_seats_actions_and_text(client, sample):
    hand = get(client, hand_path("pokerstars", "9001"))
    assert hand["net"] == {"ana": "16", "bo": "-0.50", "cy": "-17"}
    assert (hand["rake"], hand["hero"], hand["started_at"]) == (
        "1.50",
        "bo",
        "2021-07-04T16:00:05Z",
    )
    assert [seat["cards"] for seat in hand["seats"]] == ["Ah Kh", "8s 4h", "Qc Qd"]
    assert hand["text"].strip() == MUCKED.strip()
    assert "burn-missing" in [gap["rule"] for gap in hand["unchecked"]]
    stored = "SELECT event, action, cards, line FROM actions WHERE hand_id = '9001' ORDER BY event"
    given = [(one["event"], one["action"], one["cards"], one["line"]) for one in hand["actions"]]
    assert given == rows(sample, stored)


def test_a_replay_gives_the_legal_actions_with_amounts(client):
    steps = get(client, hand_path("pokerstars", "9001") + "/replay")["steps"]
    first_turn = next(step for step in steps if step["to_act"])
    assert (first_turn["to_act"], first_turn["pot"]) == ("ana", "1.50")
    assert {one["action"]: (one["min"], one["max"]) for one in first_turn["legal_actions"]} == {
        "fold": ("0", "0"),
        "call": ("1", "1"),
        "raise": ("2", "100"),
    }
    assert [seat["stack"] for seat in steps[-1]["seats"]] == ["116", "80", "1183"]
    assert steps[-1]["boards"] == [["Kd", "7c", "2s", "9h", "3d"]]


def test_a_replay_puts_each_stored_finding_at_its_step(client):
    path = hand_path("testroom", "wrong")
    [step] = [step for step in get(client, path + "/replay")["steps"] if step["findings"]]
    assert step["findings"] == get(client, path)["findings"]
    assert (step["taken"]["player"], step["taken"]["due"]) == ("bo", "ana")
    assert not step["taken"]["legal"]
