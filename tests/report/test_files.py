import csv
import json
import os
import re
import shutil
from decimal import Decimal

import polars as pl
import pytest

from tests.api.support import app_for, get, refused, serving
from tests.report.support import ODD_NAME, UNDATED, at, dismiss_repeats, words_in, written
from tests.warehouse.support import WRONG_BRING_IN, command, hand, rows, run, write
from warehouse.errors import WarehouseError
from warehouse.report.destination import write_whole

WEEK = ("--from", "2025-03-10", "--to", "2025-03-16")


def test_the_page_says_first_what_needs_action(fortnight, tmp_path):
    page = written(fortnight, tmp_path / "week.html", *WEEK)
    front = words_in(page).partition("At stake, and rake")[0]
    [(digest,)] = rows(fortnight, "SELECT arg_max(digest, batch_id) FROM chain_batches")
    for said in (
        "10 Mar 2025 to 16 Mar 2025 Action needed: 3 errors, with $4.00, €4.00 and 3 chips at stake",
        "4 hand numbers missing: in 2 ranges",
        "1 table gone silent",
        "1 hand voided",
        "Logs chose a rulebook other than house",
        "With no time, and so in no period: 1 hand with 1 error and 1 item set aside",
        "3 Mar 2025 to 9 Mar 2025",
        digest,
    ):
        assert said in front
    assert command(fortnight, "verify", "--expect", digest).exit_code == 0
    source = page.read_text()
    assert ODD_NAME in words_in(page)
    assert not re.search(r"<script|https?:|\bsrc=|url\(| style=", source)
    assert set(re.findall(r'href="#(.+?)"', source)) <= set(re.findall(r'id="(.+?)"', source))


@pytest.mark.parametrize(
    ("flags", "headline"),
    [
        (
            ("--from", "2020-01-01", "--to", "2020-01-31"),
            "A quiet period: no hands and no findings ",
        ),
        (("--from", "2025-03-18", "--to", "2025-03-18"), "no findings, but 1 thing to check"),
        (("--from", "0001-01-01", "--to", "9999-12-31", "--tz", "Pacific/Apia"), "Action needed"),
        (("--from", "2025-03-16T23:00", "--day-ends", "22"), "Action needed: 1 error"),
        (("--status", "dismissed"), "No errors stand"),
    ],
)
def test_the_headline_fits_the_period(fortnight, tmp_path, flags, headline):
    assert headline in words_in(written(fortnight, tmp_path / "a.html", *flags))


def test_clean_play_needs_no_action_and_a_flood_is_cut_short(database, tmp_path):
    faults = [
        hand(n, WRONG_BRING_IN, table=f"{n}" + "x" * 90, started_at=at(9)) for n in range(300)
    ]
    run(database, write(tmp_path / "a.jsonl", hand("clean", started_at=at(1)), *faults))
    dismiss_repeats(database)
    calm = words_in(written(database, tmp_path / "calm.html", "--to", "2025-03-01"))
    assert "No action needed: no findings in 1 hand" in calm
    page = written(database, tmp_path / "flood.html")
    assert "Cut short: 40 of 300 shown" in words_in(page)
    assert "Cut short: 20 of 301 tables shown" in words_in(page)
    assert page.stat().st_size < 100_000


def test_every_format_holds_the_same_exact_findings(fortnight, tmp_path, monkeypatch):
    monkeypatch.setattr("warehouse.report.findings_file.PAGE_ROWS", 3)
    listed = json.loads(written(fortnight, tmp_path / "f.json", *WEEK).read_text())
    sheet = written(fortnight, tmp_path / "f.txt", *WEEK, "--format", "csv")
    table = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    frame = pl.read_parquet(written(fortnight, tmp_path / "f.parquet", *WEEK))
    assert [row["hand_id"] for row in listed] == ["dollars", "dismissed", "euros", "odd"]
    assert frame.columns == list(table[0])
    for form in (table, frame.to_dicts()):
        for key, kind in (("finding_id", str), ("status", str), ("amount", Decimal)):
            assert [kind(row[key]) for row in form] == [kind(row[key]) for row in listed]
    assert frame.schema["amount"] == pl.Decimal(18, 4)
    assert (table[3]["table_name"], listed[3]["table_name"]) == ("'" + ODD_NAME, ODD_NAME)
    assert listed[0]["owed"] == {"ana": "-4", "bo": "4"}
    none = pl.read_parquet(written(fortnight, tmp_path / "f.parquet", "--table", "nowhere"))
    assert (none.height, none.schema) == (0, frame.schema)
    assert (
        json.loads(command(fortnight, "report", "--out", "-", "--format", "json", *WEEK).stdout)
        == listed
    )


def test_evidence_is_never_overwritten(fortnight, tmp_path):
    drop = fortnight.path.parent / "drop"
    (tmp_path / "link.html").symlink_to(fortnight.path)
    (tmp_path / "new.phh").write_text(UNDATED.replace("100", "200"))
    copies = [shutil.copy(one, tmp_path) for one in (fortnight.path, drop / "notes.txt")]
    before = {
        path: path.read_bytes() for path in (fortnight.path, *drop.iterdir(), *tmp_path.iterdir())
    }
    assert len(before) == 6 + len(copies)
    for path in (*before, f"{fortnight.path}.wal"):
        result = command(fortnight, "report", "--out", path)
        assert (result.exit_code, "left untouched" in result.stderr) == (2, True), path
    assert before == {path: path.read_bytes() for path in before}


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def parts():
        yield b"half"
        raise OSError(28, "No space left on device")

    out = tmp_path / "report.html"
    out.write_text("last night's")
    out.chmod(0o600)
    with pytest.raises(WarehouseError, match="No space left"):
        write_whole(out, parts())
    assert (out.read_text(), os.listdir(tmp_path)) == ("last night's", ["report.html"])
    write_whole(out, [b"tonight's"])
    assert (out.read_text(), out.stat().st_mode & 0o777) == ("tonight's", 0o600)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("--from", "March"), "--from: 'March' is not a date"),
        (("--from", "2025-03-02", "--to", "2025-03-01"), "--to: the period ends before"),
        (("--tz", "../etc"), "--timezone: '../etc' is not a time zone"),
        (("--day-ends", "25"), "--day-ends: '25' is not an hour"),
        (("--rule", "wrong-winer"), "did you mean wrong-winner"),
        (("--since-run", "9"), "--since-run: there is no run 9"),
        (("--out", "."), "is a folder"),
        (("--out", "no/such/folder.html"), "there is no folder"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(fortnight, tmp_path, flags, said):
    result = command(fortnight, "report", "--out", tmp_path / "a.html", *flags)
    assert (result.exit_code, os.listdir(tmp_path)) == (2, [])
    assert said in result.stderr


def test_the_download_is_the_same_report(fortnight, tmp_path):
    week = {"from": "2025-03-10", "to": "2025-03-16"}
    with serving(app_for(fortnight)) as client:
        page = client.get("/api/v1/report", params=week)
        assert "Action needed: 3 errors" in page.text
        assert page.headers["content-disposition"] == 'attachment; filename="report.html"'
        assert get(client, "report", format="json", **week) == get(
            client, "violations/export", format="json", **week
        )
        parquet = client.get("/api/v1/report", params=week | {"format": "parquet"})
        assert pl.read_parquet(parquet.content).height == 4
        for field, value in (("timezone", "Mars"), ("to", "2025-01-01"), ("since_run", "1")):
            refused(client.get("/api/v1/report", params=week | {field: value}), 422, field)
