"""The evidence bundle, as its reader gets it: unpacked, with no server."""

import hashlib
import io
import json
import posixpath
import re
import shutil
import subprocess
from html import unescape
from zipfile import ZipFile

import pytest

from ingest.money import UNIT
from tests.api.support import MUCKED, ODD_NAMES, app_for, every, holdem, refused, serving
from tests.ingest.stars_hands import HOLDEM
from tests.warehouse.support import WRONG_BRING_IN, command, hand, rows, run, write
from warehouse.database import Database
from warehouse.ledger.decisions import decide
from warehouse.ledger.payments import Shown, record

ROOM = """
[[queries]]
id = "watch-list"
summary = "A suspect was dealt in."
sql = "SELECT site, hand_id, player, 'under investigation' AS message FROM seats WHERE player = 'bo'"
"""


def opened(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def download(client, headers=None, **query):
    response = client.get("/api/v1/bundle", params=query, headers=headers)
    assert response.status_code == 200, response.text
    return opened(response.content)


def listed(files):
    return json.loads(files["manifest.json"])["hands"]


def ids(files):
    return [one["hand_id"] for one in listed(files)]


def bundled(database, *words):
    result = command(database, "bundle", *words, "--out", "-")
    assert result.exit_code == 0, result.stderr
    return opened(result.stdout_bytes)


def test_any_hand_has_safe_names_whole_links_and_true_checksums(client, tmp_path):
    response = client.get("/api/v1/bundle", params={"rule": "bring-in-wrong-player"})
    files = opened(response.content)
    assert set(ODD_NAMES) < set(ids(files))
    assert all(re.fullmatch(r"(\w[\w-]*/)*\w[\w.-]*", name, re.ASCII) for name in files)
    for name in filter(lambda name: name.endswith(".html"), files):
        page = files[name].decode()
        assert "<script>" not in page
        for link in re.findall(r'(?:href|src)="([^"#?]+)', page):
            assert posixpath.normpath(posixpath.join(posixpath.dirname(name), link)) in files
    assert len(files["SHA256SUMS"].splitlines()) == len(files) - 1
    if not shutil.which("sha256sum"):
        pytest.skip("no sha256sum on PATH")
    ZipFile(io.BytesIO(response.content)).extractall(tmp_path)
    check = ["sha256sum", "--strict", "--quiet", "-c", "SHA256SUMS"]
    assert subprocess.run(check, cwd=tmp_path).returncode == 0


def test_every_copy_comes_with_its_files_hash_and_the_digest_verifies(tmp_path):
    database = Database(tmp_path / "audit.duckdb")
    other_seat = HOLDEM.replace("Dealt to ana [Ah Kh]", "Dealt to bo [8s 4h]")
    texts = {
        "judged": HOLDEM,
        "agreeing": other_seat,
        "conflicting": HOLDEM.replace("Qc Qd", "Jc Jd"),
    }
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode())
        run(database, tmp_path / name)
    files = bundled(database, "--site", "pokerstars")
    [entry] = listed(files)
    assert [copy["standing"] for copy in entry["originals"]] == list(texts)
    for copy, text in zip(entry["originals"], texts.values(), strict=True):
        assert files[copy["name"]].decode().strip() == text.strip()
        assert copy["file_sha256"] == hashlib.sha256(text.encode()).hexdigest()
    assert json.loads(files[entry["rulebook"]])["name"] == "pokerstars"
    digest = json.loads(files["manifest.json"])["digest"]
    assert command(database, "verify", "--expect", digest).exit_code == 0


def test_a_players_copy_holds_no_secret_in_any_byte(tmp_path):
    database = Database(tmp_path / "audit.duckdb")
    (tmp_path / "room.toml").write_text(ROOM)
    drop = write(
        tmp_path / "back-office" / "log.jsonl", holdem("unshown", site="pokerstars")
    ).parent
    (drop / "bo.txt").write_text(MUCKED)
    command(database, "audit", drop, "--jobs", "1", "--rulebook", tmp_path / "room.toml")
    with serving(app_for(database)) as client:
        [finding] = every(client, "violations", rule="wrong-winner")
    decision = ("--set", "confirmed", "--note", "he held rockets", "--who", "shift-lead")
    command(database, "triage", finding["finding_id"], *decision)

    def every_byte(*words):
        files = bundled(database, "--site", "pokerstars", *words)
        kept = (
            name + data.decode() for name, data in files.items() if not name.startswith("assets/")
        )
        return unescape("\n".join(kept)), {
            k: v for k, v in files.items() if k.startswith("assets/")
        }

    (full, assets), (his, same_assets) = every_byte(), every_byte("--for-player", "ana")
    secrets = [
        r"\bAs Ah\b", "ace of spades", r"\b5h\b", r"\bQc\b", "queen of clubs", r"\b8s\b", "8 of spades",
        "(?i)pair of aces", "rockets", "shift-lead", "back-office", "Dealt to", "original-1",
        "watch-list", "suspect", "investigation", hashlib.sha256(MUCKED.encode()).hexdigest(),
    ]  # fmt: skip
    assert [secret for secret in secrets if not re.search(secret, full)] == []
    assert [secret for secret in secrets if re.search(secret, his)] == []
    assert assets == same_assets
    assert all(known in his for known in ("Kc Qd", "wrong-winner", "Confirmed by the room"))


def test_the_front_page_follows_a_debt_from_its_settlement_to_its_payment(database):
    def front(*words):
        page = bundled(database, "unshown", "--site", "testroom", *words)["index.html"].decode()
        return " ".join(unescape(re.sub("<.*?>", "", page)).split())

    assert "bo was due 4 chips more, and has not been paid yet" in front()
    for (finding,) in rows(database, "SELECT finding_id FROM findings WHERE hand_id = 'unshown'"):
        command(database, "triage", finding, "--set", "confirmed")
    [(reference,)] = rows(database, "SELECT reference FROM ledger WHERE to_pay > 0")
    record(database, [Shown(reference, 4 * UNIT)], "cashier", "by transfer")
    full, his, hers = front(), front("--for-player", "bo"), front("--for-player", "ana")
    for words in (
        "bo was due 4 chips more, and has since been paid",
        "4 chips paid to bo",
        reference,
    ):
        assert (words in full, words in his, words in hers) == (True, True, False)
    for words in ("cashier", "by transfer", "ana was overpaid by 4 chips"):
        assert (words in full, words in his) == (True, False)


def test_the_front_page_gives_the_amounts_that_a_person_decided(database):
    for rule, status in (("wrong-winner", "dismissed"), ("deal-out-of-order", "confirmed")):
        sql = "SELECT finding_id FROM findings WHERE hand_id = 'unshown' AND rule = ?"
        command(database, "triage", rows(database, sql, rule)[0][0], "--set", status)
    assert b"has yet to be decided" in bundled(database, "unshown")["index.html"]
    decide(database, "testroom", "unshown", {"bo": UNIT}, "manager", "as a courtesy")
    assert b"as a courtesy" in bundled(database, "unshown")["index.html"]
    his = b"".join(
        bundled(database, "unshown", "--site", "testroom", "--for-player", "bo").values()
    )
    assert (b"A person set the amounts" in his, b"courtesy" in his) == (True, False)


def test_a_players_token_gets_only_his_own_copy(guarded):
    client, ana = guarded.client, guarded.ana
    his = download(client, ana, hand="unshown")
    made_for_him = download(
        client, guarded.auditor, hand="unshown", for_player="ana", site="testroom"
    )
    [name] = (name for name in his if name.endswith("hand.json"))
    assert (his.keys(), his[name]) == (made_for_him.keys(), made_for_him[name])
    assert listed(his)[0]["originals"] == []
    refused(client.get("/api/v1/bundle?hand=unshown&for_player=bo", headers=ana), 403)
    [other] = every(client, "violations", guarded.auditor, hand_id="without-ana")
    for query in ({"hand": "without-ana"}, {"hand": "namesake"}, {"finding": other["finding_id"]}):
        refused(client.get("/api/v1/bundle", params=query, headers=ana), 404)


def test_hands_are_chosen_by_id_finding_or_filter(client, sample):
    [finding] = every(client, "violations", hand_id="wrong")
    assert set(ids(bundled(sample, "d2", "#d1", "d2", "--finding", finding["finding_id"]))) == {
        "d1",
        "d2",
        "wrong",
    }
    assert ids(download(client, **{"from": "2025-02-04", "to": "2025-02-05"})) == ["d4", "d5"]
    assert ids(download(client, rule="bring-in-wrong-player", player="cy")) == ["without-ana"]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("", "choose the hands"),
        ("d1 d9", "no audited hand with the id d9"),
        ("--finding 00", "with the finding 00"),
        ("--game stud --limit 3", "more than 3 hands"),
        ("d1 d2 --limit 1", "more than 1 hands"),
        ("d1 --for-player ana", "--site: ana is a name at"),
        ("d1 --for-player zed", "nobody called zed"),
        ("without-ana --for-player ana --site testroom", "in which ana sat"),
    ],
)
def test_no_bundle_is_made_of_less_than_was_asked_for(sample, tmp_path, words, complaint):
    result = command(sample, "bundle", *words.split(), "--out", tmp_path / "a.zip")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert complaint in result.stderr


def test_an_id_at_two_sites_needs_its_site(tmp_path):
    database = Database(tmp_path / "audit.duckdb")
    run(database, write(tmp_path / "a.jsonl", hand(1), hand(1, WRONG_BRING_IN, site="other")))
    assert "other and testroom" in command(database, "bundle", "1", "--out", "-").stderr
    front = bundled(database, "1", "--site", "testroom")["index.html"].decode()
    assert "found no error in what it could check of this hand" in front


def test_the_button_gives_a_replay_that_runs_with_the_server_stopped(sample, page, tmp_path):
    with serving(app_for(sample)) as client:
        page.goto(f"{client.base_url}/hand?site=testroom&id=wrong")
        with page.expect_download() as started:
            page.get_by_role("link", name="Evidence bundle").click()
        assert started.value.suggested_filename == "evidence-wrong.zip"
        ZipFile(started.value.path()).extractall(tmp_path)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "index.html").as_uri())
    assert "found 1 error in this hand" in page.inner_text(".lead")
    page.get_by_role("link", name="See this moment").click()
    page.wait_for_selector(".alerts .notice:visible")
    step = int(page.input_value("[type=range]"))
    page.keyboard.press("ArrowRight")
    page.wait_for_url(f"**/replay.html?step={step + 1}")
    assert page.locator(".alerts .notice:visible").count() == 0
    assert all(url.startswith(tmp_path.as_uri()) for url in asked)
