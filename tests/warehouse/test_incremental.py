import gzip
import hashlib
import json
import os
import random
from dataclasses import replace

from audit.rulebooks import load_rulebooks
from ingest.chunks import chunks
from ingest.limits import MAX_HAND
from ingest.sources import Source
from tests.hands import STUD, table_log
from tests.ingest.stars_hands import HOLDEM
from tests.ingest.stars_hands import STUD as STARS_STUD
from tests.warehouse.support import (
    ANA_WINS,
    DEAL,
    WRONG_BRING_IN,
    command,
    contents,
    counts,
    hand,
    lines,
    numbered,
    row,
    rows,
    run,
    write,
)
from warehouse.database import Database
from warehouse.evidence.verify import verify
from warehouse.load import plan
from warehouse.pipeline import Options, audit_bytes, audit_sources


def test_a_bad_file_fails_one_night_and_not_the_next(database, tmp_path):
    drop = tmp_path / "drop"
    hands = write(drop / "a.jsonl", hand(1), hand(2, WRONG_BRING_IN), hand(1))
    (drop / "empty.txt").touch()
    (drop / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(100))
    first = command(database, "audit", drop, "--format", "json")
    summary = json.loads(first.stdout)
    keys = ("hands_seen", "imported", "duplicates", "set_aside", "errors", "warnings")
    assert (first.exit_code, [summary[key] for key in keys]) == (1, [5, 2, 1, 2, 1, 0])

    second = command(database, "audit", drop)
    assert second.exit_code == 0
    assert "(1 unchanged): 0 imported, 3 duplicates, 2 set aside (2 as before)." in second.stdout
    assert rows(
        database,
        "SELECT sha256, hands, unchanged FROM files WHERE file = ? ORDER BY ALL",
        str(hands),
    ) == [(hashlib.sha256(hands.read_bytes()).hexdigest(), 3, again) for again in (False, True)]

    (drop / "another-empty.txt").touch()
    third = command(database, "audit", drop)
    assert (third.exit_code, "another-empty.txt:1: set aside" in third.stdout) == (3, True)


def test_runs_that_cannot_start_make_no_database(database, tmp_path):
    hands = write(tmp_path / "a.jsonl", hand(1))
    assert command(database, "audit", hands, tmp_path / "missing").exit_code == 2
    assert command(database, "audit", hands, "--rulebook", "hose").exit_code == 2
    assert command(database, "audit", hands, "--block-suite", hands).exit_code == 2
    assert command(Database(tmp_path / "no" / "x.duckdb"), "audit", hands).exit_code == 2
    assert list(tmp_path.iterdir()) == [hands]


def test_no_hands_is_status_3_and_the_database_is_not_its_own_input(database, tmp_path):
    result = command(database, "audit", tmp_path, "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["files"]) == (3, 0)


def test_a_link_to_the_database_or_its_folder_is_no_input_either(database, tmp_path):
    drop = write(tmp_path / "drop" / "a.jsonl", hand(1)).parent
    (drop / "file").symlink_to(database.path)
    (drop / "folder").symlink_to(database.path.parent)
    assert counts(run(database, drop)) == (1, 0, 0)


def test_standard_input_is_known_by_its_hash_too(database):
    for imported in (1, 0):
        result = command(database, "audit", "-", "--format", "json", input=HOLDEM)
        summary = json.loads(result.stdout)
        assert (summary["imported"], summary["unchanged_files"]) == (imported, 1 - imported)


def test_the_same_hand_saved_another_way_or_from_another_seat_is_a_duplicate(database):
    audit_bytes(database, [("a.txt", HOLDEM.encode())])
    others = [
        ("windows.txt", HOLDEM.replace("\n", "\r\n").encode("utf-16")),
        ("packed.gz", gzip.compress(HOLDEM.encode())),
        ("cy.txt", HOLDEM.replace("Dealt to ana [Ah Kh]", "Dealt to cy [Qc Qd]").encode()),
    ]
    assert counts(audit_bytes(database, others)) == (0, 3, 0)


def test_a_conflicting_record_is_reported_once_and_both_texts_are_kept(database, tmp_path):
    other, third = (hand(1, DEAL + f"ana bring_in 3; bo fold; ana award {n}") for n in (6, 7))
    a = write(tmp_path / "a.jsonl", hand(1, WRONG_BRING_IN))
    b = write(tmp_path / "b.jsonl", other, third, other)
    run(database, a)
    summary = run(database, b)
    assert (counts(summary), summary.errors) == ((0, 1, 2), 2)
    assert rows(database, "SELECT rule, file, line, run_id FROM findings ORDER BY ordinal") == [
        ("bring-in-wrong-player", str(a), 1, 1),
        ("conflicting-record", str(b), 1, 2),
        ("conflicting-record", str(b), 2, 2),
    ]
    assert rows(database, "SELECT count(DISTINCT finding_id) FROM findings") == [(3,)]
    assert rows(database, "SELECT count(DISTINCT text) FROM texts") == [(3,)]
    assert rows(database, "SELECT verdict, errors FROM hands") == [("violations", 3)]
    again = run(database, write(tmp_path / "c.jsonl", third))
    assert (counts(again), again.errors) == ((0, 0, 1), 0)

    at_once = Database(tmp_path / "at-once.duckdb")
    run(at_once, a, b)
    assert contents(at_once) == contents(database)


def test_a_copy_with_other_hidden_cards_or_players_conflicts(database, tmp_path):
    first = lines(hand(1, stacks={"ana": 50, "bo": 50}))
    masked = first.replace('"Ac"', '"??"')
    reordered = first.replace('"Ac", "Kd"', '"Kd", "Ac"')
    redealt, renamed = first.replace('"Ac"', '"Ah"'), first.replace('"ana"', '"cy"')
    texts = [first, masked, reordered, redealt, renamed, "\n" + redealt]
    assert len(set(texts)) == len(texts)
    files = [(f"{number}.jsonl", text.encode()) for number, text in enumerate(texts)]
    assert counts(audit_bytes(database, files[:3])) == (1, 2, 0)
    assert counts(audit_bytes(database, files[3:5])) == (0, 0, 2)
    assert counts(audit_bytes(database, files[5:])) == (0, 0, 1)
    assert rows(database, "SELECT rule, file FROM findings ORDER BY file") == [
        ("conflicting-record", "3.jsonl"),
        ("conflicting-record", "4.jsonl"),
    ]

    at_once = Database(tmp_path / "at-once.duckdb")
    assert counts(audit_bytes(at_once, files)) == (1, 3, 2)
    assert contents(at_once) == contents(database)
    assert command(database, "reaudit").exit_code == 0
    assert contents(at_once) == contents(database)


def test_a_name_that_an_export_changes_is_no_conflict(database):
    accented = HOLDEM.replace("cy", "c\xff")
    copies = [accented, accented.replace("ana", "Hero"), accented.replace("\xff", "?")]
    assert counts(audit_bytes(database, [("a.txt", text.encode()) for text in copies])) == (1, 2, 0)


def test_a_rulebook_can_soften_a_conflict(database, tmp_path):
    book = tmp_path / "soft.toml"
    book.write_text('extends = "house"\n[rules]\nconflicting-record = "warning"\n')
    hands = write(tmp_path / "a.jsonl", hand(1), hand(1, WRONG_BRING_IN))
    summary = run(database, hands, rulebooks=load_rulebooks([str(book)]))
    assert (summary.errors, summary.warnings) == (0, 1)


def test_three_nights_end_as_one_run_does(database, tmp_path):
    drop = tmp_path / "drop"
    write(drop / "monday.jsonl", numbered(1), numbered(2), numbered(4, skim=7), numbered(5, skim=7))
    growing = drop / "stars.txt"
    growing.write_text(HOLDEM + "\n\n" + STARS_STUD[:300])
    first = run(database, drop)
    assert (counts(first), first.errors) == ((5, 0, 1), 0)

    growing.write_text(HOLDEM + "\n\n" + STARS_STUD)
    (drop / "resent.jsonl").write_bytes((drop / "monday.jsonl").read_bytes())
    assert counts(run(database, drop)) == (1, 9, 0)
    assert rows(database, "SELECT verdict, resolved FROM set_aside") == [("truncated", True)]

    write(drop / "late.jsonl", numbered(3))
    third = run(database, drop)
    assert (counts(third), third.errors) == ((1, 10, 0), 1)
    assert rows(database, "SELECT hand_id, rule FROM findings") == [("n4", "stack-discontinuity")]
    history = "SELECT verdict FROM hand_history WHERE hand_id = 'n4' ORDER BY batch_id"
    assert rows(database, history) == [("clean",), ("violations",)]

    at_once = Database(tmp_path / "at-once.duckdb")
    run(at_once, drop)
    assert contents(at_once) == contents(database)
    assert verify(database).problems == []


def rebuying(number, amount):
    """bo buys in with no chips; under `standard`, two short buys may not follow each other."""
    return table_log(
        f"bo buy_in {amount}; ana ante 1; bo ante 1;" + ANA_WINS.removeprefix("antes;"),
        stacks={"ana": 5000 + number, "bo": 0},
        stakes=STUD | {"min_buy_in": 100},
        hand_id=f"n{number}",
        hand_number=number,
        records=["buy_ins"],
    )


def test_the_order_of_arrival_does_not_matter(database, tmp_path):
    chance = random.Random(1)
    logs = []
    for table in ("one", "two"):
        for number in range(40):
            made = numbered(number, skim=number // 9)
            if number % 7 == 3:
                made = rebuying(number, chance.choice([50, 50, 100]))
            made |= {"table": table, "rulebook": "standard", "hand_id": f"{table}{number}"}
            logs += [made] * (chance.random() > 0.04)
            logs += [made | {"hand_id": f"{table}{number}-{n}"} for n in range(3) if number == 30]
    at_once = Database(tmp_path / "at-once.duckdb")
    run(at_once, write(tmp_path / "all.jsonl", *logs))
    assert {"short-buy", "stack-discontinuity"} <= {
        rule for (rule,) in rows(at_once, "SELECT rule FROM findings")
    }
    chance.shuffle(logs)
    for night in range(4):
        run(database, write(tmp_path / f"{night}.jsonl", *logs[night::4]))
    assert contents(database) == contents(at_once)


def test_site_text_is_linked_by_time_across_runs(database, tmp_path):
    book = tmp_path / "minimum.toml"
    book.write_text('extends = "pokerstars"\n[[buy_ins]]\nminimum = 90\n')
    books = load_rulebooks([str(book)])
    joining = HOLDEM.replace("bo: folds\n", "bo: folds\ndi joins the table at seat #3\n")
    later = HOLDEM.replace("#9001", "#9050").replace(":00:05", ":01:30").replace("bo", "di")
    later = later.replace("$100 in", "$116 in").replace("$1,200 in", "$1,183 in")
    for text in (later, joining):
        summary = audit_bytes(database, [("a.txt", text.encode())], Options(books))
    assert summary.warnings == 1
    assert rows(database, "SELECT hand_id, rule, player FROM findings") == [
        ("9050", "short-buy", "di")
    ]


def test_odd_inputs_cost_only_themselves(database, tmp_path):
    drop = tmp_path / "drop"
    good = write(drop / os.fsdecode(b"caf\xe9.jsonl"), hand(1))
    write(drop / "huge.jsonl", hand(2, note="x" * 2 * MAX_HAND), hand(3))
    write(drop / "number.jsonl", hand(4, hand_number=10**30), hand(5))
    (drop / "half.jsonl").write_text(lines(hand(6, WRONG_BRING_IN)).replace('"bo"', r'"b\ud800"'))
    (drop / "loop").symlink_to(drop)
    (drop / "dangling").symlink_to(drop / "nothing")
    before = good.read_bytes(), good.stat().st_mtime_ns
    summary = run(database, drop)
    assert summary.hands_seen == 7
    assert {"1", "3", "5"} <= {one for (one,) in rows(database, "SELECT hand_id FROM hands")}
    aside = dict(rows(database, "SELECT parse_filename(file), reason FROM set_aside"))
    assert "limit" in aside["huge.jsonl"]
    assert {"number.jsonl", "dangling"} <= aside.keys()
    assert (good.read_bytes(), good.stat().st_mtime_ns) == before
    assert verify(database).problems == []


def test_a_file_that_changes_while_it_is_read_is_not_known_by_the_old_hash(
    database, tmp_path, monkeypatch
):
    def rewritten(source):
        write(path, hand(22))
        return chunks(source)

    path = write(tmp_path / "a.jsonl", hand(1))
    with monkeypatch.context() as patch:
        patch.setattr(plan, "chunks", rewritten)
        run(database, path)
    assert row(database, "FROM files")["sha256"] == ""
    assert counts(run(database, write(path, hand(1)))) == (1, 0, 0)


def test_batches_and_workers_do_not_change_the_result(database, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "TASK_SIZE", 10_000)
    for part in range(6):
        write(
            tmp_path / "drop" / f"{part}.jsonl", *(numbered(n, n // 20) for n in range(part, 66, 6))
        )
    sources = [Source(path.name, str(path)) for path in sorted((tmp_path / "drop").iterdir())]
    seen = []
    options = Options(jobs=2, batch_hands=30, progress=seen.append)
    audit_sources(database, sources, [], options)
    assert seen[-1].hands_seen == 66
    assert rows(database, "SELECT count(DISTINCT batch_id) FROM stored_texts") == [(2,)]
    assert rows(database, "SELECT hands FROM files") == [(11,)] * 6
    plain = Database(tmp_path / "plain.duckdb")
    audit_sources(plain, sources, [], replace(options, jobs=1, batch_hands=1000))
    assert contents(plain) == contents(database)
    keys = "SELECT hand_key, hand_id FROM hands ORDER BY ALL"
    assert rows(plain, keys) == rows(database, keys)
