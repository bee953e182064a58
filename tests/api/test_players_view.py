"""What a player's token can and cannot learn."""

import json
import re

import pytest

from ingest.read import hand_texts_in
from tests.api.support import every, get, hand_path, ids, refused
from tests.outside import EXAMPLES, needs_examples
from tests.warehouse.support import audit_paths
from warehouse.database import Database
from warehouse.pipeline import Options
from warehouse.queries.hand import open_hand
from warehouse.queries.scope import Scope

ANAS = {"d1", "d2", "d3", "d4", "d5", "wrong", "unshown", "unshown-too", "twice"}
CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")


def everything_about(guarded, headers, site, hand_id):
    client, path = guarded.client, hand_path(site, hand_id)
    findings = every(client, "violations", headers, hand_id=hand_id)
    export = client.get(f"/api/v1/violations/export?hand_id={hand_id}", headers=headers)
    return json.dumps(
        [
            get(client, path, headers),
            get(client, path + "/replay", headers),
            every(client, "hands", headers, hand_id=hand_id, player="bo"),
            [get(client, f"violations/{one['finding_id']}", headers) for one in findings],
            findings,
            export.text,
        ]
    )


def test_he_reads_only_the_hands_that_he_sat_in_at_his_site(guarded):
    client, ana = guarded.client, guarded.ana
    assert ids(client, "hands", ana) == ids(client, "hands", ana, player="bo") == ANAS
    assert ids(client, "violations", ana) == {"wrong", "unshown", "unshown-too", "twice"}
    assert ids(client, "hands", ana, site="elsewhere") == set()
    for site, hand_id in [("testroom", "without-ana"), ("elsewhere", "namesake")]:
        [finding] = every(client, "violations", guarded.auditor, hand_id=hand_id)
        refused(client.get(f"/api/v1/violations/{finding['finding_id']}", headers=ana), 404)
        refused(client.get(hand_path(site, hand_id), headers=ana), 404)
        refused(client.get(hand_path(site, hand_id) + "/replay", headers=ana), 404)


@pytest.mark.parametrize("path", ["stats", "sessions", "players"])
def test_he_reads_only_his_own_statistics(guarded, path):
    items = every(guarded.client, path, guarded.ana)
    assert {(item["site"], item["player"]) for item in items} == {("testroom", "ana")}
    refused(guarded.client.get(f"/api/v1/{path}?site=elsewhere", headers=guarded.ana), 403)
    if path != "players":
        refused(guarded.client.get(f"/api/v1/{path}?player=bo", headers=guarded.ana), 403)


def test_hands_that_differ_only_in_hidden_cards_look_the_same(guarded):
    def seen(headers, hand_id):
        text = everything_about(guarded, headers, "testroom", hand_id).replace(hand_id, "")
        return re.sub(r'"(line|hand_key)": \d+|[0-9a-f]{16}|error,\w*,ana,,\d+', "", text)

    assert seen(guarded.ana, "unshown") == seen(guarded.ana, "unshown-too")
    assert set(CARD.findall(seen(guarded.ana, "unshown"))) == {
        *("Kc", "Qd"),
        *("2c", "7d", "Kh", "9s", "3c"),
    }
    assert {"As", "Ah", "5h"} < set(CARD.findall(seen(guarded.auditor, "unshown")))


def test_so_do_their_pages(guarded):
    def page(headers, hand_id):
        text = guarded.client.get(f"/hand?site=testroom&id={hand_id}", headers=headers).text
        return re.sub(r"id=[\w-]+|unshown-too|unshown|[0-9a-f]{16}|[Ll]ine \d+", "", text)

    assert page(guarded.ana, "unshown") == page(guarded.ana, "unshown-too")
    assert page(guarded.auditor, "unshown") != page(guarded.auditor, "unshown-too")


def test_a_duplicate_of_his_own_card_does_not_say_what_another_held(guarded):
    [finding] = every(guarded.client, "violations", guarded.ana, rule="duplicate-card")
    assert "withheld" in finding["message"]
    assert not CARD.search(json.dumps(finding))


def test_a_finding_about_open_cards_keeps_its_words(guarded):
    [his] = every(guarded.client, "violations", guarded.ana, hand_id="wrong")
    [whole] = every(guarded.client, "violations", guarded.auditor, hand_id="wrong")
    assert "9h" in his["message"]
    assert his == whole | {"file": None, "decided_by": None}


def test_another_players_history_hides_its_hero_and_the_mucked_cards(guarded):
    text = everything_about(guarded, guarded.stars_ana, "pokerstars", "9001")
    assert set(CARD.findall(text)) == {"Ah", "Kh", "Kd", "7c", "2s", "9h", "3d"}
    for secret in ("bo.txt", '"hero": "bo"', '"is_hero": true', "ueens"):
        assert secret not in text


def test_he_cannot_search_for_the_cards_of_others(guarded):
    client, ana = guarded.client, guarded.ana
    assert ids(client, "hands", ana, cards="As Ah") == set()
    assert ids(client, "hands", ana, cards="Kc Qd") == {"unshown", "unshown-too", "twice"}
    refused(client.get("/api/v1/hands?cards=AA&player=bo", headers=ana), 403)


def test_an_auditors_note_is_not_for_him(guarded):
    client = guarded.client
    finding = every(client, "violations", guarded.auditor, hand_id="twice")[0]
    path = f"/api/v1/violations/{finding['finding_id']}"
    decision = {"status": "confirmed", "note": "bo held Kc 8h"}
    decided = client.post(f"{path}/triage", json=decision, headers=guarded.auditor).json()
    assert (decided["note"], decided["decided_by"]) == ("bo held Kc 8h", "floor")
    his = get(client, path, guarded.ana)
    assert (his["status"], his["note"], his["history"]) == ("confirmed", "", [])


def cards_seen_by(player, log):
    """Worked out from the log itself, with no help from the hand model."""
    showdown = any(event.get("name") == "showdown" for event in log["events"])
    seen = set()
    for event in log["events"]:
        seen.update(event.get("up", ()))
        own = event.get("player") == player or (event.get("house") and showdown)
        if own or event["type"] in ("board", "show"):
            seen.update(event.get("down", ()), event.get("cards", ()))
    return seen


@needs_examples
def test_no_faulty_example_names_a_card_that_the_player_did_not_see(tmp_path):
    database = Database(tmp_path / "examples.duckdb")
    paths = sorted(map(str, EXAMPLES.glob("*/*.jsonl")))
    audit_paths(database, paths, Options(jobs=1))
    logs = [json.loads(hand_text.text) for hand_text in hand_texts_in(paths)]
    logs = {(log["site"], log["hand_id"]): log for log in logs}
    with database.read() as connection:
        sql = "SELECT DISTINCT ON (game, rule) site, hand_id FROM findings ORDER BY hand_key"
        faulty = connection.execute(sql).fetchall()
        assert len(faulty) > 40
        for site, hand_id in faulty:
            log = logs[site, hand_id]
            player = log["seats"][-1]["player"]
            hand = open_hand(connection, Scope(site, player), site, hand_id)
            text = hand.detail.model_dump_json() + json.dumps(hand.steps())
            assert set(CARD.findall(text)) <= cards_seen_by(player, log), hand_id
