"""Simulated play of the house's games gives the same through mappings as from its table logs."""

import json
import re

import pytest

import handaudit
from tests.mappings import layouts
from tests.mappings.layouts import CODED_MAPPING, SAMPLE, coded, simulated, wordy
from tests.mappings.support import results, run
from tests.outside import CASES, needs_cases

PLAY = (15, 0.5)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    log = tmp_path_factory.mktemp("play") / "hands.jsonl"
    log.write_text("\n".join(simulated(*PLAY)))
    found = results(handaudit.check(log))
    assert len({rule for *_, findings in found.values() for rule, *_ in findings}) > 12
    return found


@pytest.fixture(params=[coded, wordy])
def layout(request, tmp_path):
    mapping = CODED_MAPPING
    if request.param is wordy:
        mapping = tmp_path / "wordy.toml"
        mapping.write_text(layouts.WORDY_MAPPING)
    return request.param(simulated(*PLAY)), mapping


@pytest.mark.parametrize("write", [layouts.write_csv, layouts.write_mixed])
def test_from_files(layout, write, expected, tmp_path):
    tables, mapping = layout
    assert results(handaudit.check(write(tables, tmp_path / "out"), mapping=mapping)) == expected


def test_from_a_database(layout, url, expected):
    tables, mapping = layout
    assert (
        results(handaudit.check(layouts.write_database(tables, url), mapping=mapping)) == expected
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_from_csv_as_a_spreadsheet_saves_it(encoding, tmp_path):
    def respelt(key, cell):
        if key.endswith("_cents") and cell is not None:
            return f"{cell / 100:.2f}".replace(".", ",")
        return f"{cell:%d.%m.%Y %H:%M:%S}" if key == "dealt" else cell

    lines = [line.replace('"gus"', '"gösta"') for line in simulated(*PLAY)[:4]]
    tables = {
        name: [{key: respelt(key, cell) for key, cell in row.items()} for row in rows] + [{}]
        for name, rows in coded(lines).items()
    }
    folder = layouts.write_csv(
        tables, tmp_path / "out", encoding, delimiter=";", lineterminator="\r\n"
    )
    mapping = tmp_path / "units.toml"
    mapping.write_text(CODED_MAPPING.read_text().replace('"0.01"', "1"))
    (log := tmp_path / "log.jsonl").write_text("\n".join(lines), "utf-8")
    assert results(handaudit.check(folder, mapping=mapping)) == results(handaudit.check(log))
    assert [hand.started_at for hand in handaudit.read(folder, mapping=mapping)] == [
        hand.started_at for hand in handaudit.read(log)
    ]


def named_draft(path, names, out):
    """What the manual has its reader do."""
    drafted = run("draft", path, "--site", "simulated", "--out", out)
    assert "replace each 'NAME ME'" in drafted.stderr
    unfinished = run("check", path, "--mapping", out)
    assert (unfinished.exit_code, "replace 'NAME ME'" in unfinished.stderr) == (2, True)
    named = re.sub(
        r"(WHEN '?(\w+)'? THEN )'NAME ME'", lambda m: f"{m[1]}'{names[m[2]]}'", out.read_text()
    )
    out.write_text(named.replace("records = []", 'records = ["burns", "looks", "buy_ins"]'))
    assert 'set amounts = "raise-to"' in run("check", path, "--mapping", out).stdout
    out.write_text(out.read_text().replace('amounts = "moved"', 'amounts = "raise-to"'))
    return out


NAMES = {code: word for word, code in (layouts.GAMES | layouts.OPS).items()} | {"99": "showdown"}


def test_a_draft_of_a_database_needs_only_its_codes_named(url, expected, tmp_path):
    layouts.write_database(coded(simulated(*PLAY)), url)
    mapping = named_draft(url, NAMES, tmp_path / "draft.toml")
    assert results(handaudit.check(url, mapping=mapping)) == expected


def test_a_draft_of_the_sample_finds_what_its_mapping_does(tmp_path):
    found = results(
        handaudit.check(SAMPLE, mapping=named_draft(SAMPLE, NAMES, tmp_path / "draft.toml"))
    )
    assert found == results(handaudit.check(SAMPLE, mapping=CODED_MAPPING))
    assert {verdict for verdict, *_ in found.values()} == {"clean", "violations"}


@needs_cases
def test_a_draft_of_an_outside_export_finds_every_column():
    drafted = run("draft", CASES / "room-export").stdout
    assert "Not used" not in drafted
    assert all("THEN" in line for line in drafted.splitlines() if "NAME ME" in line)


def test_a_finding_cites_its_row():
    rows = {
        str(row["id"]): row
        for row in layouts.pl.read_csv(SAMPLE / "moves.csv", infer_schema_length=None).to_dicts()
    }
    lines = run(
        "check", SAMPLE, "--mapping", CODED_MAPPING, "--format", "jsonl"
    ).stdout.splitlines()
    cited = [
        (hand, one)
        for hand in map(json.loads, lines)
        for one in hand["findings"]
        if one["event"] is not None
    ]
    assert cited
    for hand, finding in cited:
        assert str(rows[finding["row_id"]]["game_no"]) == hand["hand_id"]
    hand, finding = cited[0]
    assert f"row {finding['row_id']}:" in run("check", SAMPLE, "--mapping", CODED_MAPPING).stdout
    assert (
        f"row {finding['row_id']}:"
        in run("show", SAMPLE, hand["hand_id"], "--mapping", CODED_MAPPING).stdout
    )
