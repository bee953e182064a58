"""Response times of a real server, on loopback, and how soon a new hand shows on it."""

import random
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import duckdb
import httpx
from measure import HANDAUDIT

REQUESTS = 20
START_UP_TRIES = 300
UP_FOR = 10  # seconds before the first request that is timed
GIVE_UP = 60
WHOLE = (
    "/api/v1/violations", "/api/v1/hands", "/api/v1/players", "/api/v1/runs",
    "/", "/overview", "/findings", "/hands", "/players", "/runs", "/rules", "/ledger",
)  # fmt: skip
BY_PLAYER = (
    "/api/v1/hands?", "/api/v1/stats?", "/api/v1/sessions?",
    "/player?", "/sessions?", "/session?", "/leaks?", "/tournaments?",
    "/hands?", "/hands?position=big_blind&flop=check_fold&sort=net&",
)  # fmt: skip


@contextmanager
def server(database: Path, *options: str) -> Iterator[httpx.Client]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [*HANDAUDIT, "serve", *options, "--db", str(database), "--port", str(port)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        address = f"http://127.0.0.1:{port}"
        with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
            for _ in range(START_UP_TRIES):
                try:
                    client.get("/api/v1/health")
                    break
                except httpx.TransportError:
                    time.sleep(0.1)
            time.sleep(UP_FOR)
            yield client
    finally:
        process.terminate()
        process.wait()


def addresses(database: Path) -> dict[str, list[str]]:
    """Each list and page, with a different hand, player or rule for each request."""
    rng = random.Random(1)
    with duckdb.connect(database, read_only=True) as db:
        db.execute("SET enable_progress_bar = false")
        [(last,)] = db.sql("SELECT max(hand_key) FROM hands").fetchall()
        query = "SELECT site, hand_id FROM hands WHERE hand_key >= ? ORDER BY hand_key LIMIT 1"
        hands = [db.execute(query, [rng.randrange(last)]).fetchall()[0] for _ in range(REQUESTS)]
        known = db.sql("SELECT site, player, hands FROM players ORDER BY ALL").fetchall()
        fired = db.sql("SELECT DISTINCT rule FROM findings ORDER BY ALL").fetchall()
    # The more hands a player has, the more often his pages are asked for.
    chosen = rng.choices(known, [played for *_, played in known], k=REQUESTS)
    players = [urlencode({"site": site, "player": player}) for site, player, _ in chosen]
    rules = [rule for (rule,) in rng.choices(fired, k=REQUESTS)]
    return (
        {path: [path] * REQUESTS for path in WHOLE}
        | {f"{path}player=": [path + who for who in players] for path in BY_PLAYER}
        | {
            "/api/v1/violations?rule=": [f"/api/v1/violations?rule={rule}" for rule in rules],
            "/api/v1/hands/SITE/ID": [f"/api/v1/hands/{s}/{i}" for s, i in hands],
            "/api/v1/hands/SITE/ID/replay": [f"/api/v1/hands/{s}/{i}/replay" for s, i in hands],
            "/hand": [f"/hand?site={s}&id={i}" for s, i in hands],
            "/hand/odds": [f"/hand/odds?site={s}&id={i}" for s, i in hands],
        }
    )


def response_times(
    database: Path, wanted: dict[str, list[str]]
) -> Iterator[tuple[str, list[float]]]:
    """The seconds that each kind of request took, the least first."""
    with server(database) as client:
        for name, urls in wanted.items():
            answers = (client.get(url).raise_for_status() for url in urls)
            yield name, sorted(answer.elapsed.total_seconds() for answer in answers)


def upload(database: Path, hand: bytes) -> float:
    with server(database) as client:
        began = time.perf_counter()
        client.post("/api/v1/imports", files={"file": ("new.txt", hand)}).raise_for_status()
        return _until_shown(client, hand, began)


def append(database: Path, hand: bytes) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.txt")
        path.touch()
        with server(database, folder, "--watch") as client:
            began = time.perf_counter()
            path.write_bytes(hand)
            return _until_shown(client, hand, began)


def _until_shown(client: httpx.Client, hand: bytes, began: float) -> float:
    [number] = re.findall(r"Hand #(\d+)", hand.decode())
    while client.get(f"/api/v1/hands/pokerstars/{number}").is_error:
        if time.perf_counter() - began > GIVE_UP:
            raise TimeoutError(f"hand {number} never showed")
        time.sleep(0.1)
    return time.perf_counter() - began
