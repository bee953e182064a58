"""`handaudit integrity`, over a real database."""

import json
import re
import shutil
from random import Random

import polars as pl
import pytest

from audit.rules.example import ULTIMATE
from ingest.cards import card_text
from integrity import kept
from integrity.examine import examine
from integrity.leads import lead_id
from tests.hands import table_log
from tests.warehouse.support import command, hand, run, write
from warehouse.database import Database
from warehouse.filters import Filters

DUMP = (
    "antes; third; ana gets Ac Kd ^2c; bo gets 9s 8d ^9h; ana bring_in 3; bo bet 5; ana raise 7; bo raise 10;"
    "ana fold; bo wins"
)


def kings(number):
    cards = [card_text(card) for card in Random(number).sample(range(44), 7)]
    play = (
        "ana stakes ante=10 blind=10; preflop; ana gets {} {}; house gets Ks Kh; flop; board {} {} {};"
        "river; board {} {}; ana fold; ana nets ante=-10 blind=-10"
    )
    return table_log(play.format(*cards), hand_id=f"k{number}", site="casino", **ULTIMATE)


def imported(folder, *logs):
    database = Database(folder / "audit.duckdb")
    run(database, write(folder / "hands.jsonl", *logs))
    return database


@pytest.fixture(scope="module")
def crooked(tmp_path_factory):
    logs = [hand(number, DUMP, site="room") for number in range(200)] + list(map(kings, range(200)))
    return imported(tmp_path_factory.mktemp("crooked"), *logs)


def test_identical_deals_with_a_dump_and_a_house_with_kings_get_leads(crooked):
    result = command(crooked, "integrity", "--format", "json")
    found = json.loads(result.stdout)
    leads = {(lead["site"], lead["test"]): lead for lead in found["leads"]}
    assert result.exit_code == 1
    assert set(leads) == {
        ("room", "deal-repeats"),
        ("room", "chip-dumping"),
        ("casino", "house-edge"),
    }
    dump = leads["room", "chip-dumping"]
    assert dump["players"] == ["ana", "bo"]
    assert [(one["amount"], one["meaning"]) for one in dump["money"]] == [
        ("2200", "lost by ana to bo")
    ]
    assert all(
        len(lead["hands"]) > 1 and lead["evidence"] > lead["needed"] for lead in leads.values()
    )
    states = {(test["site"], test["test"]): test for test in found["tests"]}
    assert len(states) == 18
    assert states["room", "house-edge"]["status"] == "not-possible"
    assert states["room", "favoured-player"]["status"] == "too-little-data"
    assert all(test["reason"] or test["status"] == "lead" for test in found["tests"])


def test_a_filtered_question_gives_the_lead_the_same_id(crooked):
    text = command(crooked, "integrity", "--site", "casino", "--currency", "chips").stdout
    assert lead_id("house-edge", "casino", []) in text
    assert "room" not in text


def test_a_question_about_no_hands_says_so(crooked):
    result = command(crooked, "integrity", "--site", "elsewhere")
    assert (result.exit_code, "nothing was tested" in result.stdout) == (0, True)


def test_only_blocks_that_changed_are_summed_again(tmp_path, monkeypatch):
    def hands_and_folders():
        [hands] = {test.hands for test in examine(database, Filters()).tests}
        return hands, {one.name: one.stat().st_mtime_ns for one in folder.glob("*/")}

    def more(*numbers):
        return run(database, write(tmp_path / f"{numbers}.jsonl", *map(kings, numbers)))

    monkeypatch.setattr(kept, "BLOCK", 4)
    monkeypatch.setattr(kept, "_IN_A_TOTAL", 1)
    database = imported(tmp_path, *map(kings, range(6)))
    folder = database.locks.folder / "integrity"
    _, before = hands_and_folders()
    added = more(6, 7)
    hands, after = hands_and_folders()
    assert hands == 8
    assert sorted(name[0] for name in after) == ["0", "1", "2", "t"]
    assert [name[0] for name, _ in before.items() & after.items()] == ["0"]
    assert command(database, "withdraw", str(added.run_id), "--reason", "a trial").exit_code == 0
    assert hands_and_folders()[0] == 6


def edit_sums(folder):
    [path] = folder.glob("*/house.parquet")
    pl.read_parquet(path.read_bytes()).with_columns(premium=0.5).write_parquet(path)
    return path.parent


def hide_leads(folder):
    path = folder / "examination.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"leads": []}))
    return folder


def test_verify_names_sums_and_results_that_were_edited(crooked, tmp_path):
    command(crooked, "integrity")
    shutil.copytree(crooked.path.parent, tmp_path / "copy")
    database = Database(tmp_path / "copy" / crooked.path.name)
    edited = [edit(database.locks.folder / "integrity") for edit in (edit_sums, hide_leads)]
    result = command(database, "verify")
    assert result.exit_code == 1
    assert re.findall("integrity sums in (.*);", result.stdout) == list(map(str, edited))
