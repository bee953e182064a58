import json
import os
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from audit.check import check_paths
from audit.rulebooks import load_rulebooks
from audit.verdict import verdict_json
from handaudit.cli import build
from tests.hands import table_log

APP = build(("check", "show"))
DEAL = "antes; third; ana gets Ac Kd ^2c; bo gets 9s 9d ^9h;"
LEGAL = table_log(DEAL + "ana bring_in 3; bo fold; ana return 3; ana award 2")
FAULTY = table_log(DEAL + "bo bring_in 3; ana fold; bo return 3; bo award 2", hand_id="2")
BROKEN = table_log(DEAL.replace("Ac", "Zz"), hand_id="3")
VOID = table_log(DEAL + "cancel", hand_id="4")
COMMAND = [sys.executable, "-m", "handaudit", "check"]


def lines(*logs):
    return "".join(json.dumps(log) + "\n" for log in logs)


def run(*arguments, text=""):
    return CliRunner().invoke(APP, [str(each) for each in arguments], text, catch_exceptions=False)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (lines(LEGAL, VOID), 0),
        (lines(LEGAL, FAULTY, BROKEN), 1),
        (lines(LEGAL, BROKEN), 3),
        ("", 3),
    ],
    ids=["clean", "errors", "set aside", "empty"],
)
@pytest.mark.parametrize("output", ["text", "jsonl"])
def test_exit_status(text, status, output):
    assert run("check", "-", "--format", output, text=text).exit_code == status


def test_a_folder_with_no_files_is_not_success(tmp_path):
    result = run("check", tmp_path)
    assert (result.exit_code, result.stdout) == (3, "No hands were found.\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["-", "gone.txt"], "gone.txt: no such file"), (["-", "--rulebook", "tad"], "mean tda?")],
)
def test_what_cannot_run_prints_no_results(arguments, message):
    result = run("check", *arguments, text=lines(FAULTY))
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_text_names_the_line_the_rule_and_the_event():
    printed = run("check", "-", text=lines(LEGAL, FAULTY, BROKEN)).stdout.splitlines()
    assert printed[0].startswith("-:2: error[bring-in-wrong-player]: bo ")
    assert printed[1] == '    | {"type": "bring_in", "player": "bo", "amount": "3"}'
    assert printed[4] == "-:2: settlement[stands]: nobody is owed anything"
    assert printed[7].startswith("-:3: unreadable: ")
    assert "  1  error  bring-in-wrong-player" in printed
    assert "  2  burn-extra, burn-missing: burns are not recorded" in printed
    assert printed[-1] == (
        "2 hands audited under house: 1 clean, 1 with violations. "
        "1 error, 0 warnings, 1 not audited."
    )


def test_jsonl_has_one_object_a_hand_and_the_library_agrees(tmp_path):
    path = tmp_path / "hands.jsonl"
    path.write_text(lines(LEGAL, FAULTY, BROKEN, VOID, LEGAL))
    printed = run("check", path, "--format", "jsonl").stdout
    objects = [json.loads(line) for line in printed.splitlines()]
    assert objects == [verdict_json(each) for each in check_paths([str(path)], load_rulebooks())]
    verdicts = ["clean", "violations", "unreadable", "void", "clean"]
    assert [(each["line"], each["verdict"]) for each in objects] == list(enumerate(verdicts, 1))
    assert (objects[0]["net"], objects[0]["rake"]) == ({"ana": "1", "bo": "-1"}, "0")
    expected = {"rule": "bring-in-wrong-player", "street": "third", "player": "bo", "event": 5}
    assert objects[1]["findings"][0].items() >= expected.items()
    assert objects[2]["reason"].startswith(f"{path}:3: ")


def test_a_rulebook_that_governs_no_hand_is_pointed_out(tmp_path):
    (tmp_path / "own.toml").write_text('sites = ["testrom"]')
    result = run("check", "-", "--rulebook", tmp_path / "own.toml", text=lines(LEGAL))
    assert "no hand is from testrom" in result.stderr


@pytest.mark.parametrize("command", [["check"], ["check", "--format", "jsonl"], ["show"]])
def test_names_cannot_drive_the_terminal(tmp_path, command):
    path = tmp_path / os.fsdecode(b"\xff\x1b[2J.jsonl")
    path.write_text(lines(FAULTY).replace('"bo"', json.dumps("[red]\x1b[31m\u202e{bo}")))
    printed = run(*command, path).stdout
    assert "{bo}" in printed
    assert all(line.isprintable() for line in printed.split("\n"))


@pytest.fixture(scope="module")
def big_file(tmp_path_factory):
    """Enough for a pool, with numbered hands in reverse order among unnumbered ones."""
    logs = []
    for number in range(600, 0, -1):
        log = (FAULTY if number % 7 else LEGAL) | {"hand_id": str(number), "pad": "x" * 9000}
        logs.append(log | ({"hand_number": number} if number % 5 and number < 300 else {}))
    path = tmp_path_factory.mktemp("big") / "hands.jsonl"
    path.write_text(lines(*logs))
    return path


@pytest.mark.parametrize("output", ["text", "jsonl"])
def test_the_number_of_jobs_changes_nothing(big_file, output):
    one, two = (run("check", big_file, "--format", output, "--jobs", n).stdout for n in (1, 2))
    assert one == two
    assert "finished hand 1 with" in one


def test_a_closed_pipe_ends_quietly(big_file):
    command = [*COMMAND, big_file, "--format", "jsonl", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_ends_with_one_line(big_file):
    command = [*COMMAND, big_file, "--format", "jsonl", "--jobs", "2"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:  # fmt: skip
        process.stdout.read(1)  # it cannot finish, since the rest does not fit in the pipe
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate()[1], process.wait()) == (b"handaudit: interrupted\n", 130)


def test_an_ascii_terminal_gets_escapes_and_nothing_heavy_is_imported():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "-"],
        input=lines(FAULTY).replace('"bo"', '"bö"').encode(),
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert (result.returncode, b"b\\xf6" in result.stdout) == (1, True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.decode().splitlines()}
    assert not imported & {"duckdb", "polars", "fastapi", "multiprocessing"}


@pytest.mark.parametrize("choice", [["2"], ["--line", "2"]])
def test_show_puts_a_finding_under_its_action(choice):
    result = run("show", "-", *choice, text=lines(LEGAL, FAULTY))
    printed = [line.strip() for line in result.stdout.splitlines()]
    action = printed.index("#5  bo brings in for 3")
    assert printed[action - 3] == "Third street"
    assert printed[action + 1].startswith("^ error[bring-in-wrong-player]")
    assert (printed[-1], result.exit_code) == ("Verdict: violations", 0)


def test_show_includes_the_rules_that_span_hands():
    text = lines(FAULTY | {"hand_number": 8}, LEGAL | {"hand_number": 7})
    assert "^ warning[stack-discontinuity]" in run("show", "-", text=text).stdout


def test_show_prints_an_unreadable_hand_as_written():
    printed = run("show", "-", text=lines(BROKEN)).stdout
    assert printed.startswith("-:1: unreadable: ")
    assert json.dumps(BROKEN) in printed


def test_show_says_when_there_is_no_such_hand():
    result = run("show", "-", "99", text=lines(LEGAL))
    assert (result.exit_code, "has no hand 99" in result.stderr) == (2, True)


def test_a_stored_hand_is_shown_as_its_file_is(tmp_path):
    path, db = tmp_path / "hands.jsonl", tmp_path / "hands.duckdb"
    path.write_text(lines(FAULTY | {"hand_number": 8}, LEGAL | {"hand_number": 7}, VOID))
    CliRunner().invoke(build(("audit",)), ["audit", str(path), "--db", str(db)])
    for hand_id in ("1", "2", "4"):
        stored = run("show", "--db", db, "testroom", hand_id)
        assert (stored.exit_code, stored.stdout) == (0, run("show", path, hand_id).stdout)
    assert run("show", "--db", db, "testroom", "99").exit_code == 2
    assert run("show", "--db", db, "2").exit_code == 2
