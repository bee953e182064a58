"""Small simulated hands, and short ways to import them and look at the result."""

import json

from typer.testing import CliRunner

from handaudit.cli import build
from ingest.sources import walk
from tests.hands import table_log
from warehouse.database import records
from warehouse.pipeline import Options, audit_sources
from warehouse.runs import AUDIT

DEAL = "antes; third; ana gets Ac Kd ^2c; bo gets 9s 9d ^9h; "
ANA_WINS = DEAL + "ana bring_in 3; bo fold; ana award 5"
WRONG_BRING_IN = DEAL + "bo bring_in 3; ana fold; bo award 5"


def hand(hand_id, play=ANA_WINS, **keys):
    return table_log(play, hand_id=str(hand_id), **keys)


def numbered(number, skim=0, **keys):
    """Hand `number` of a table where ana wins 1 each time, and `skim` has left bo's stack."""
    stacks = {"ana": 5000 + number, "bo": 5000 - number - skim}
    keys = {"hand_id": f"n{number}", "hand_number": number, "records": ["buy_ins"]} | keys
    return table_log(ANA_WINS, stacks=stacks, **keys)


def lines(*logs):
    return "".join(json.dumps(log) + "\n" for log in logs)


def write(path, *logs):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(lines(*logs))
    return path


def audit_paths(database, paths, options):
    return audit_sources(database, walk(paths), paths, options, AUDIT)


def run(database, *paths, **options):
    return audit_paths(database, [str(path) for path in paths], Options(jobs=1, **options))


def rows(database, sql, *parameters):
    with database.read() as connection:
        return connection.execute(sql, parameters).fetchall()


def row(database, sql):
    with database.read() as connection:
        [only] = records(connection, sql)
    return only


def counts(summary):
    assert summary.hands_seen == summary.imported + summary.duplicates + summary.set_aside
    return summary.imported, summary.duplicates, summary.set_aside


def contents(database):
    """Everything that must not depend on how or when the hands arrived."""
    arrival = "file, line, hand_key"
    return [
        rows(database, f"{sql} ORDER BY ALL")
        for sql in (
            f"SELECT * EXCLUDE ({arrival}, run_id) FROM hands",
            f"SELECT * EXCLUDE ({arrival}, run_id) FROM findings",
            "SELECT * EXCLUDE (hand_key) FROM seat_facts",
            "SELECT * EXCLUDE (line, hand_key) FROM actions",
            "SELECT * EXCLUDE (hand_key, run_id) FROM settlements",
            "SELECT * EXCLUDE (hand_key) FROM owed",
            "FROM players",
            "SELECT table_name, verdict, sum(hands) n FROM tallies GROUP BY ALL HAVING n <> 0",
            "SELECT rule, reason, sum(hands) n FROM unchecked_tallies GROUP BY ALL HAVING n <> 0",
        )
    ]


def command(database, name, *arguments, **options):
    words = [name, *map(str, arguments), "--db", str(database.path)]
    return CliRunner().invoke(build((name,)), words, catch_exceptions=False, **options)
