import shutil
from types import SimpleNamespace

import pytest

from tests.api.support import (
    ODD_NAMES,
    app_for,
    bearer,
    every,
    get,
    ids,
    refused,
    serving,
)
from tests.warehouse.support import command, hand, rows, run, write
from warehouse import notes
from warehouse.database import Database
from warehouse.filters.tags import LOCAL_AUTHOR, Author
from warehouse.queries.scope import EVERYTHING
from warehouse.reaudit import reaudit
from warehouse.tokens import add_token
from warehouse.withdraw import withdraw

TOKENS = {
    "floor": ("auditor",),
    "ana": ("auditor",),  # a namesake of the player
    "phone": ("player", "testroom", "ana"),
    "laptop": ("player", "testroom", "ana"),
    "bo": ("player", "testroom", "bo"),
}


@pytest.fixture(scope="module")
def served(sample, tmp_path_factory):
    database = Database(shutil.copy(sample.path, tmp_path_factory.mktemp("notes")))
    tokens = {name: bearer(add_token(database, name, *role)) for name, role in TOKENS.items()}
    with serving(app_for(database)) as client:
        yield SimpleNamespace(client=client, database=database, tokens=tokens)


@pytest.fixture
def room(served):
    def post(who, **change):
        body = {"site": "testroom"} | change
        return served.client.post("/api/v1/notes", json=body, headers=served.tokens[who])

    with served.database.write() as connection:
        connection.execute("DELETE FROM written_notes")
    return SimpleNamespace(post=post, **vars(served))


def test_a_change_sent_twice_is_made_once_and_leaves_the_rest(room):
    for _ in range(2):
        room.post("floor", hand_id="d1", add=[" #Bad  Call", "bad call", "river"])
        note = room.post("floor", hand_id="d1", text="too loose", seen="").json()
    assert (note["tags"], note["text"]) == (["bad call", "river"], "too loose")
    note = room.post("floor", hand_id="d1", remove=["RIVER", "never there"]).json()
    assert (note["tags"], note["text"]) == (["bad call"], "too loose")
    assert room.post("floor", hand_id="d1", remove=["bad call"], text=" ").json()["tags"] == []
    assert rows(room.database, "FROM notes") == []


def test_a_note_changed_in_another_tab_is_not_overwritten(room):
    room.post("floor", player="bo", text="first", seen="")
    assert "first" in refused(room.post("floor", player="bo", text="other", seen=""), 409)["detail"]
    assert room.post("floor", player="bo", text="other", seen="first").json()["text"] == "other"


def test_each_count_of_a_tag_is_what_its_filter_finds(room):
    floor = room.tokens["floor"]
    room.post("floor", hand_id="d1", add=["tilt"])
    room.post("floor", hand_id="d2", add=["tilt", "ask"])
    room.post("floor", hand_id="d3", text="no tag")
    room.post("floor", player="bo", add=["tilt"])
    assert every(room.client, "tags", floor) == [
        {"tag": "tilt", "hands": 2, "players": 1},
        {"tag": "ask", "hands": 1, "players": 0},
    ]
    assert ids(room.client, "hands", floor, tag="Tilt") == {"d1", "d2"}
    assert ids(room.client, "hands", floor, tag="any") == {"d1", "d2", "d3"}
    [bo] = every(room.client, "players", floor, tag="tilt")
    assert (bo["site"], bo["player"]) == ("testroom", "bo")
    listed = every(room.client, "notes", floor, tag="tilt", limit=1)
    assert [one["hand_id"] or one["player"] for one in listed] == ["bo", "d1", "d2"]


def test_only_its_author_reads_a_note_or_finds_by_it(room):
    room.post("phone", hand_id="d1", add=["secret"], text="bo bluffs")
    room.post("phone", player="bo", add=["secret"], text="bo bluffs")
    room.post("floor", hand_id="d2", add=["secret"])
    assert ids(room.client, "hands", room.tokens["laptop"], tag="secret") == {"d1"}
    assert ids(room.client, "hands", room.tokens["floor"], tag="secret") == {"d2"}
    for other in (room.tokens["ana"], room.tokens["bo"]):
        for route in ("notes", "tags", "hands", "players"):
            assert get(room.client, route, other, tag="secret")["items"] == []
        assert "id=d1" not in room.client.get("/hands?tag=secret", headers=other).text


def test_a_player_writes_only_on_what_he_knows_of(room):
    unseen = refused(room.post("phone", hand_id="without-ana", add=["x"]), 404)
    assert unseen == refused(room.post("phone", hand_id="none", add=["x"]), 404)
    stranger = refused(room.post("phone", player="cy", add=["x"]), 404)
    assert stranger == refused(room.post("phone", player="nobody", add=["x"]), 404)
    refused(room.post("phone", site="elsewhere", player="bo", add=["x"]), 404)
    foreign = room.tokens["phone"] | {"Origin": "http://other.invalid"}
    body = {"site": "testroom", "hand_id": "d1", "add": ["x"]}
    refused(room.client.post("/api/v1/notes", json=body, headers=foreign), 403, "Origin")
    assert rows(room.database, "FROM notes") == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"add": [" "]}, "1 to 40 characters"),
        ({"add": ["x" * 41]}, "1 to 40 characters"),
        ({"add": ["a,b"]}, "no comma"),
        ({"add": ["Any"]}, "every tag"),
        ({"add": [f"t{number}" for number in range(20)]}, "room for 20"),
        ({"text": "x" * 10_001}, "at most 10000"),
        ({"player": "bo"}, "either a hand_id or a player"),
    ],
)
def test_a_bad_change_says_why_and_changes_nothing(room, change, cause):
    room.post("floor", hand_id="d1", add=["kept"])
    assert cause in refused(room.post("floor", hand_id="d1", **change), 422)["detail"]
    assert rows(room.database, "SELECT tags, text FROM notes") == [(["kept"], "")]


def test_odd_names_and_words_stay_text(room):
    floor = room.tokens["floor"]
    for name in ODD_NAMES:
        for subject in ("hand_id", "player"):
            note = room.post("floor", site=name, text=name, add=["<b>?"], **{subject: name}).json()
            assert (note["site"], note[subject], note["text"]) == (name, name, name)
    assert ids(room.client, "hands", floor, tag="<b>?") == set(ODD_NAMES)


def test_notes_outlast_every_kind_of_run(tmp_path):
    database = Database(tmp_path / "room.duckdb")
    first, second = write(tmp_path / "a.jsonl", hand(1)), write(tmp_path / "b.jsonl", hand(2))
    run(database, first)
    change = notes.Change(site="testroom", hand_id="1", add=["kept"])
    note = notes.write(database, LOCAL_AUTHOR, EVERYTHING, change)
    withdraw(database, 1, "sent in error", "qa")
    run(database, second, first, first)  # so that it has another key
    reaudit(database)
    database.rebuild(jobs=1)
    tagged = "SELECT hand_id, tags, changed_at FROM hands JOIN notes USING (site, hand_id)"
    assert rows(database, tagged) == [("1", ["kept"], note.changed_at.replace(tzinfo=None))]
    assert command(database, "verify").exit_code == 0


def test_a_note_follows_its_site_to_its_one_name(database):
    with database.write() as connection:
        connection.execute(
            "INSERT INTO written_notes"
            " VALUES ('ana', 'PokerStars', 'PokerStars', '', 'bo', [], 'tight', now())"
        )
        notes.follow_site_names(connection)
        bo = ("pokerstars", "bo")
        assert notes.on_players(connection, Author("ana", "pokerstars"), [bo])[bo].text == "tight"
