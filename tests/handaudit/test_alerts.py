"""Alerts and metrics from the nightly run, against real servers on loopback."""

import json
import shutil
import subprocess
import sys

import pytest
from prometheus_client.parser import text_string_to_metric_families
from typer.testing import CliRunner

from handaudit.alerts.options import Watch
from handaudit.cli import build
from tests.api.support import renamed
from tests.handaudit.receivers import SECRET, Endless, Mail, Webhook, receiving, titles
from tests.warehouse.support import DEAL, WRONG_BRING_IN, command, hand, rows, run, write
from warehouse.database import Database

SHORT_PAID = DEAL + "ana bring_in 3; bo fold; ana award 1"  # 4 go missing

pytestmark = pytest.mark.usefixtures("no_leads")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setattr("typer.get_app_dir", lambda name: str(tmp_path / "home" / name))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")


@pytest.fixture
def hook():
    with receiving(Webhook) as server:
        yield server


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "audit.duckdb")


@pytest.fixture
def drop(tmp_path):
    return write(tmp_path / "drop" / "a.jsonl", hand(1, WRONG_BRING_IN)).parent


def audit(database, drop, *words, **options):
    return command(database, "audit", drop, "--jobs", "1", *words, **options)


def samples(text):
    families = text_string_to_metric_families(text)
    return {(one.name, *one.labels.values()): one.value for f in families for one in f.samples}


def test_new_errors_reach_a_webhook_and_a_mailbox_once_and_as_text(database, tmp_path, hook):
    name = "<b>@everyone\r\nBcc: x\x1b[2J"
    drop = write(tmp_path / "a.jsonl", renamed(hand(1, WRONG_BRING_IN), "bo", name))
    with receiving(Mail) as mail:
        (tmp_path / "addresses").write_text(f"# the desk\r\n\r\n{mail.url}\r\n", "utf-8-sig")
        words = ("--alert-file", tmp_path / "addresses")
        statuses = [
            audit(database, drop, *words, env={"HANDAUDIT_ALERT": hook.url}).exit_code
            for _ in range(2)
        ]
    assert statuses == [1, 0]
    [posted], [letter] = hook.received, mail.received
    assert posted["title"] == letter["Subject"] == "handaudit: 1 new error"
    assert (
        "bring-in-wrong-player: testroom hand 1, player ＜b＞＠everyone\\r\\nBcc: x\\x1b[2J"
        in posted["message"]
    )
    assert "＜b＞＠everyone" in letter.get_body().get_content()


def test_limits_are_on_the_count_and_on_each_currency_alone(tmp_path, hook):
    logs = [hand(n, SHORT_PAID, currency=c, table=c) for n, c in enumerate(("USD", "EUR", "GBP"))]
    drop = write(tmp_path / "a.jsonl", *logs)
    cases = {
        "--alert-errors-over 3 --alert-sum-over 4": "",  # though they add up to 12
        "--alert-errors-over 2": "The count is over the limit of 2.",
        "--alert-sum-over 3 --alert-sum-over eur=4 --alert-sum-over GBP=9": "4 USD is over the limit of 3.",
    }
    for number, (words, expected) in enumerate(cases.items()):
        database = Database(tmp_path / f"{number}.duckdb")
        result = audit(database, drop, "--alert", hook.url, "--format", "json", *words.split())
        assert json.loads(result.stdout)["at_stake"] == {"EUR": "4", "GBP": "4", "USD": "4"}
        lines = [line for one in hook.received for line in one["message"].splitlines()]
        assert "".join(line for line in lines if "limit of" in line) == expected
        assert titles(hook) == (["3 new errors"] if expected else [])


def test_chips_that_are_no_money_need_a_limit_of_their_own():
    limits = Watch(sum_over=["5", "play=7"]).limits()
    assert [limits.sum_in(one) for one in ("chips", "play", "tournament")] == [5, 7, None]


def test_too_few_hands(database, tmp_path, hook):
    drop = tmp_path / "drop"
    drop.mkdir()

    def night(*words):
        audit(database, drop, "--alert", hook.url, *words)
        return titles(hook)

    assert night() == ["no hands arrived"]
    assert night("--expect-hands", 0) == []
    write(drop / "a.jsonl", hand(1))
    assert night("--expect-hands", 2) == ["only 1 new hand"]
    assert night() == []
    assert night("--expect-hands", 1) == ["no hands arrived"]


def test_a_run_that_cannot_start_says_why(database, drop, tmp_path, hook):
    foreign = Database(tmp_path / "foreign.duckdb")
    foreign.path.write_text("not a database")
    for cause, (where, *words) in {
        "gone": (database, tmp_path / "gone"),
        "nowhere.toml": (database, drop, "--rulebook", "nowhere.toml"),
        "not a handaudit database": (foreign, drop),
        "there is no folder": (Database(tmp_path / "unmounted" / "a.duckdb"), drop),
        "--alert-sum-over": (database, drop, "--alert-sum-over", "$5"),
        "address 1 is not": (database, drop, "--alert", f"nonsense://{SECRET}"),
    }.items():
        result = audit(where, *words, "--alert", hook.url)
        assert result.exit_code == 2
        assert cause in hook.received[0]["message"]
        assert SECRET not in result.output + hook.received[0]["message"]
        assert titles(hook) == ["audit failed"]


def test_a_crash_and_a_killed_run(database, drop, hook, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("warehouse.runs.finish_import", lambda *_: 1 / 0)
        patch.setattr("warehouse.runs._end", lambda *_: None)  # as if it had been killed
        audit(database, drop, "--alert", hook.url)
    assert "ZeroDivisionError" in hook.received[0]["message"]
    assert titles(hook) == ["audit failed"]
    audit(database, drop, "--alert", hook.url)
    assert titles(hook) == ["run 1 did not finish", "1 new error"]


def test_a_reaudit_alerts_on_errors_that_appear(database, drop, tmp_path, hook):
    lenient = tmp_path / "lenient.toml"
    lenient.write_text('[rules]\nbring-in-wrong-player = "off"\n')
    audit(database, drop, "--rulebook", lenient, "--alert", hook.url)
    assert command(database, "reaudit", "--jobs", "1", "--alert", hook.url).exit_code == 1
    assert titles(hook) == ["1 new error"]


def test_a_missed_alert_goes_once_to_whoever_missed_it(database, drop, tmp_path, hook, caplog):
    metrics = tmp_path / "audit.prom"
    with receiving(Webhook) as down:
        words = ("--alert", hook.url, "--alert", down.url, "--metrics", metrics)
        down.refusing = True
        first = audit(database, drop, *words, "--report", tmp_path / "reports")
        assert (first.exit_code, titles(hook)) == (1, ["1 new error"])
        assert "could not deliver 1 alert to address 2 (JSON)" in first.stderr
        assert samples(metrics.read_text())["handaudit_job_undelivered_alerts", "audit"] == 1
        files = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
        assert SECRET not in first.output + caplog.text + files.decode("latin-1")
        assert "could not deliver" in audit(database, drop, *words).stderr
        down.refusing = False
        for expected in (["1 new error (delayed)"], []):
            assert audit(database, drop, *words).stderr == ""
            assert (titles(hook), titles(down)) == ([], expected)


def test_an_alert_outlasts_a_missing_disk_and_a_mistyped_address(drop, tmp_path, hook):
    database = Database(tmp_path / "unmounted" / "a.duckdb")
    with receiving(Webhook) as closed:
        pass
    assert "the next run tries again" in audit(database, drop, "--alert", closed.url).stderr
    assert not database.path.parent.exists()
    database.path.parent.mkdir()
    audit(database, drop, "--alert", hook.url)
    assert titles(hook) == ["audit failed (delayed)", "1 new error"]


def test_an_address_that_never_finishes_answering_cannot_keep_the_process(tmp_path):
    start = "from handaudit import cli; from handaudit.alerts import addresses as a; a.PATIENCE = 1; cli.main()"
    with receiving(Endless) as endless:
        line = [sys.executable, "-c", start, "alert", "test", "--alert", endless.url]
        ended = subprocess.run(line, capture_output=True, text=True, timeout=180)
    assert ended.returncode == 2
    assert (
        ended.stderr == "handaudit: could not deliver to address 1 (JSON): refused, or no answer\n"
    )


def test_the_addresses_and_the_metrics_are_not_read_as_hands(database, drop, hook):
    (drop / "addresses.txt").write_text(hook.url)
    (drop / "audit.prom").write_text("last night's")
    audit(database, drop, "--alert-file", drop / "addresses.txt", "--metrics", drop / "audit.prom")
    assert rows(database, "SELECT count(*) FROM texts") == [(1,)]


def test_a_test_alert(hook):
    def tried(*words):
        return CliRunner().invoke(build(("alert",)), ["alert", "test", *words])

    assert tried("--alert", hook.url).stdout == "Delivered to address 1 (JSON).\n"
    assert titles(hook) == ["test alert"]
    assert "give an address" in tried().stderr
    misplaced = tried("--alert-file", hook.url)
    assert (misplaced.exit_code, SECRET in misplaced.output) == (2, False)


def test_the_textfile_is_written_however_the_run_ends(database, tmp_path):
    site, metrics = 'a"\\\nb', tmp_path / "audit.prom"
    drop = write(
        tmp_path / "drop" / "a.jsonl", hand(1, SHORT_PAID, site=site, currency="EUR")
    ).parent
    run(database, write(tmp_path / "b.jsonl", hand(2)))
    audit(database, drop, "--metrics", metrics)
    assert {
        ("handaudit_job_exit_status", "audit"): 1,
        ("handaudit_hands", site, "violations"): 1,
        ("handaudit_hands", "testroom", "clean"): 1,
        ("handaudit_money_at_stake", "EUR"): 4,
        ("handaudit_last_run_errors", "audit"): 1,
        ("handaudit_runs", "audit", "finished"): 2,
    }.items() <= samples(metrics.read_text()).items()
    unwritten = audit(database, drop, "--metrics", tmp_path / "gone" / "audit.prom")
    assert (unwritten.exit_code, "could not write the metrics" in unwritten.stderr) == (0, True)
    shutil.rmtree(drop)
    audit(database, drop, "--metrics", metrics)
    assert samples(metrics.read_text())["handaudit_job_exit_status", "audit"] == 2
