"""Simulated hands for the API's tests, and a real server on loopback."""

import threading
import time
from contextlib import contextmanager

import httpx

from api import server
from api.app import create_app
from api.context import Service
from api.names import quoted
from dashboards.site import add_pages
from tests.ingest.stars_hands import HOLDEM
from tests.warehouse.support import WRONG_BRING_IN, hand, lines
from warehouse.pipeline import Options

ODD_NAMES = ["<script>", "a/b", "'; --", "a%2Fb", "玩家 ñ", "nul\0", "=1+1", "two\nlines", "a?b#c"]

# bo never shows his aces, yet ana is paid, so a message that names his hand would give it away.
UNSHOWN = (
    "ana small_blind 1; bo big_blind 2; preflop; ana gets Kc Qd; bo gets As Ah; ana call 1;"
    " bo check; flop; burn 5h; board 2c 7d Kh; bo check; ana check; turn; burn 6h; board 9s;"
    " bo check; ana check; river; burn 4d; board 3c; bo check; ana check; showdown;"
    " ana show Kc Qd; ana award 4"
)
# bo's own history, in which cy's mucked queens are revealed.
MUCKED = (
    HOLDEM.replace("Dealt to ana [Ah Kh]", "Dealt to bo [8s 4h]")
    .replace("cy: shows [Qc Qd] (a pair of Queens)\n", "")
    .replace("ana collected", "cy: mucks hand\nana collected")
    .replace("showed [Qc Qd] and lost with a pair of Queens", "mucked [Qc Qd]")
)


def holdem(hand_id, play=UNSHOWN, **keys):
    return hand(hand_id, play, game="holdem", button=1, **keys)


def renamed(log, old, new):
    for entry in log["seats"] + log["events"]:
        if entry.get("player") == old:
            entry["player"] = new
    return log


def sample_files():
    days = [hand(f"d{day}", started_at=f"2025-02-0{day}T12:00:00Z") for day in range(1, 6)]
    odd = [
        renamed(hand(name, WRONG_BRING_IN, site=name, table=name), "bo", name) for name in ODD_NAMES
    ]
    logs = [
        *days,
        hand("wrong", WRONG_BRING_IN, table="two"),
        holdem("unshown"),
        holdem("unshown-too", UNSHOWN.replace("As Ah", "7s 7h").replace("5h", "Jh")),
        holdem("twice", UNSHOWN.replace("As Ah", "Kc 8h")),
        renamed(hand("without-ana", WRONG_BRING_IN), "ana", "cy"),
        hand("namesake", WRONG_BRING_IN, site="elsewhere"),
        *odd,
    ]
    return [
        ("room.jsonl", lines(*logs).encode()),
        ("bo.txt", MUCKED.encode()),
        ("notes.txt", b"nothing to do with poker"),
    ]


def hand_path(site, hand_id):
    return f"/api/v1/hands/{quoted(site)}/{quoted(hand_id)}"


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def app_for(database, **settings):
    app = create_app(Service(database, Options(jobs=1), **settings))
    add_pages(app)
    return app


@contextmanager
def serving(app):
    """A client of the app, served on a free loopback port."""
    running = server.server_for(app)
    with server.listen("127.0.0.1", 0) as listener:
        url = server.url_of(listener)
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            # Nothing here speaks TLS, and loading the certificates is the slow part of a client.
            with httpx.Client(base_url=url, timeout=120, trust_env=False, verify=False) as client:
                yield client
        finally:
            running.should_exit = True
            thread.join()


def get(client, path, headers=None, **query):
    url = path if path.startswith("/") else f"/api/v1/{path}"
    response = client.get(url, params=query, headers=headers)
    assert response.status_code == 200, response.text
    return response.json()


def every(client, path, headers=None, **query):
    """A whole list, page by page."""
    items, cursor = [], ""
    while cursor is not None:
        page = get(client, path, headers, cursor=cursor, **query)
        items += page["items"]
        cursor = page["next"]
    return items


def ids(client, path, headers=None, **query):
    return {item["hand_id"] for item in every(client, path, headers, **query)}


def refused(response, status, field=None):
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert problem["status"] == status
    if field:
        assert [error["field"] for error in problem["errors"]] == [field]
        assert field in problem["detail"]
    return problem


def eventually(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
