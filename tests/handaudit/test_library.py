"""The Python API, through the names that `handaudit` offers."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import asdict, fields
from datetime import UTC
from decimal import Decimal

import pytest

import handaudit
from tests.ingest.stars_hands import HOLDEM
from tests.outside import ROOT
from tests.released.offers import handaudit as command
from tests.released.offers import keys
from tests.warehouse.support import WRONG_BRING_IN, hand, write

MANUAL = (ROOT / "docs" / "python.md").read_text("utf-8")


def test_read_spells_a_hand_out_and_loses_nothing(tmp_path):
    (tmp_path / "a.txt").write_text(HOLDEM)
    (tmp_path / "b.txt").write_text("nothing to do with poker")
    read, aside = handaudit.read(tmp_path)
    assert (read.site, read.game, read.hero, read.text.strip()) == (
        "pokerstars",
        "holdem",
        "ana",
        HOLDEM.strip(),
    )
    assert read.started_at.tzinfo is UTC
    [dealt] = [event for event in read.events if event.action == "deal"]
    assert (dealt.street, dealt.player, dealt.cards) == ("preflop", "ana", ("Ah", "Kh"))
    [blind] = [event for event in read.events if event.action == "big_blind"]
    assert blind.amount == read.stakes["big_blind"] > Decimal(0)
    assert "posts big blind" in HOLDEM.splitlines()[blind.line - 1]
    assert isinstance(aside, handaudit.SetAside)
    assert (aside.verdict, aside.hand_id) == ("unreadable", None)


def test_check_takes_a_rulebook_and_gives_exact_money(tmp_path):
    log = write(tmp_path / "log.jsonl", hand(1, WRONG_BRING_IN))
    [verdict] = handaudit.check([log])
    [finding] = verdict.findings
    assert (verdict.verdict, verdict.net) == ("violations", {"ana": -1, "bo": 1})
    assert (finding.rule, finding.player, finding.amount) == (
        "bring-in-wrong-player",
        "bo",
        Decimal(3),
    )
    (tmp_path / "mild.toml").write_text('[rules]\nbring-in-wrong-player = "warning"\n')
    assert [
        each.verdict for each in handaudit.check(str(log), rulebook=tmp_path / "mild.toml")
    ] == ["clean"]


def test_a_verdict_has_every_key_of_the_command():
    paths = [ROOT / "data_samples", ROOT / "tests" / "released" / "hands"]
    printed = [
        json.loads(line) for line in command("check", *paths, "--format", "jsonl")[1].splitlines()
    ]
    given = json.loads(
        json.dumps([asdict(verdict) for verdict in handaudit.check(paths)], default=str)
    )
    assert [each["net"] for each in given] == [each["net"] for each in printed]
    assert set(keys(printed, "")) <= set(keys(given, ""))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: handaudit.read("no-such-folder"), "no-such-folder"),
        (lambda: handaudit.check("no-such-folder"), "no-such-folder"),
        (lambda: handaudit.check(ROOT / "data_samples", rulebook="hose"), "house"),
        (lambda: handaudit.view("hands", "no-such.duckdb"), "no database"),
    ],
)
def test_what_cannot_be_used_raises_at_the_call(call, cause):
    with pytest.raises(handaudit.Error, match=cause):
        call()


def test_the_manual_runs_and_names_every_field(tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "data_samples", tmp_path / "data_samples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HANDAUDIT_DB", raising=False)
    command("audit", "data_samples")
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(example, {"handaudit": handaudit})
        assert capsys.readouterr().out
    for kind in (handaudit.Hand, handaudit.Seat, handaudit.Event, handaudit.SetAside):
        [row] = re.findall(rf"^\| `{kind.__name__}` \|.*", MANUAL, re.MULTILINE)
        assert [field.name for field in fields(kind) if f"`{field.name}`" not in row] == []

    assert handaudit.view("findings")["amount"].dtype.is_decimal()
    assert handaudit.query("FROM hands WHERE false").columns == handaudit.view("hands").columns
    for sql in ("FROM handz", "DELETE FROM api_tokens"):
        with pytest.raises(handaudit.Error):
            handaudit.query(sql)


def test_importing_it_loads_nothing_heavy():
    script = "import sys; from handaudit import *; print(*{'duckdb', 'polars', 'pydantic', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "\n"
