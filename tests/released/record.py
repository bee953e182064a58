"""Pin a release: with it installed, run `python tests/released/record.py COMMIT` in its checkout.

This reads the simulated hands in `hands/`, and writes the folder `COMMIT/` beside them: a
database as that release's users would have it, its token and digests, and what the release offered.
"""

import json
import lzma
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import duckdb
from offers import answer, handaudit, offered

HERE = Path(__file__).resolve().parent


def use(database):
    """Two nights, a reaudit under another rulebook, decisions, and tokens."""
    db = ["--db", database]
    runs = [answer("audit", "hands/monday", *db)]
    runs.append(answer("reaudit", "--rulebook", "hands/room.toml", *db))
    runs.append(
        answer("audit", "hands/monday", "hands/tuesday", "--rulebook", "hands/room.toml", *db)
    )
    with duckdb.connect(database, read_only=True) as connection:
        findings = connection.sql("SELECT finding_id FROM findings ORDER BY 1").fetchall()
    for place, (finding,) in enumerate(findings):
        for status in ("confirmed", "dismissed")[: 1 + place % 2]:
            handaudit(
                "triage",
                finding,
                "--set",
                status,
                "--note",
                f"ruling {place}",
                "--who",
                "floor",
                *db,
            )
    token = handaudit("token", "add", "floor", "--role", "auditor", *db)[1].strip()
    return {"token": token, "digests": [run["digest"] for run in runs]}


def pin(folder, log_schema):
    notes = use("audit.duckdb")
    folder.mkdir(exist_ok=True)
    (folder / "database.xz").write_bytes(lzma.compress(Path("audit.duckdb").read_bytes()))
    (folder / "kept.json").write_text(json.dumps(notes, indent=1) + "\n")
    lines = sorted(offered("audit.duckdb", notes["token"], "hands", log_schema))
    (folder / "offered.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    schema = Path("docs/table-log.schema.json").resolve()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        shutil.copytree(HERE / "hands", "hands")
        pin(HERE / sys.argv[1], schema)
