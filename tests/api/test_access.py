import re

import pytest
from fastapi.routing import iter_route_contexts
from typer.testing import CliRunner

from api.access import COOKIE, is_loopback, require_tokens_beyond_loopback
from handaudit.cli import build
from tests.api.support import app_for, bearer, every, get, refused, serving
from warehouse.database import Database
from warehouse.errors import WarehouseError
from warehouse.tokens import add_token, revoke_token

OPEN = {("GET", "/api/v1/health"), ("GET", "/sign-in"), ("POST", "/sign-in")}
NOT_FOR_PLAYERS = re.compile(
    r"runs|set-aside|triage|import|overview|report|metrics|payments-file|undetermined"
    r"|integrity|lead|names"
)
# Each is well formed but names nothing to act on, so an auditor gets as far as a 422.
EMPTY_WRITES = {
    "/api/v1/ledger/payments": {"json": {"payments": [{"reference": "none", "amount": "1"}]}},
    "/api/v1/ledger/payments/{reference}/reversal": {"json": {"note": "a trial"}},
    "/api/v1/ledger/payments-file": {"files": {"file": ("a.csv", b"")}},
    "/api/v1/ledger/decisions": {"json": {"site": "testroom", "hand_id": "d1", "owed": {}}},
    "/api/v1/names/join": {"json": {"person": "none"}},
    "/api/v1/names/separate": {"json": {"person": "none"}},
    "/names/join": {"data": {"person": "none"}},
    "/names/separate": {"data": {"person": "none"}},
    "/ledger/pay": {"data": {"paid": "none=1"}},
    "/ledger/file": {"files": {"file": ("a.csv", b"")}},
    "/ledger/reverse": {"data": {"reference": "none"}},
    "/ledger/decide": {"data": {"hand_key": "0", "seen": "0"}},
}
BROWSER = {"Accept": "text/html"}


def routes_of(app):
    for route in iter_route_contexts(app.routes):
        mounted = not route.methods
        for method in route.methods or ["GET"]:
            yield method, f"{route.path}/site.css" if mounted else route.path


def test_every_route_with_every_kind_of_token(guarded):
    client = guarded.client
    [finding] = every(client, "violations", guarded.auditor, hand_id="wrong")
    [aside] = every(client, "set-aside", guarded.auditor)
    values = finding | {"hand_key": aside["hand_key"], "reference": "none", "lead_id": "none"}
    query = {"site": "testroom", "hand_id": "wrong", "id": "wrong"}
    bodies = {
        "/api/v1/check": {"files": {"file": ("a.txt", b"")}},
        "/api/v1/imports": {"files": {"file": ("notes.txt", b"nothing to do with poker")}},
        "/api/v1/violations/{finding_id:name}/triage": {"json": {"status": "open"}},
        "/findings/triage": {"json": {"status": "open", "findings": [finding["finding_id"]]}},
        "/api/v1/leads/{lead_id}/triage": {"json": {"status": "open"}},
        "/integrity/triage": {"json": {"status": "open", "findings": ["none"]}},
        "/api/v1/notes": {"json": {"site": "testroom", "hand_id": "wrong"}},
        "/api/v1/runs/{run_id}/withdraw": {"json": {"reason": "a trial"}},
    }
    routes = set(routes_of(guarded.app))
    assert OPEN | {("GET", "/"), ("GET", "/static/site.css"), ("POST", "/api/v1/imports")} < routes
    for method, route in sorted(routes - OPEN):
        # Run 2 is the upload above, and holds no hands that another test needs.
        own = {"run_id": 2} if route.endswith("withdraw") else {}
        path = re.sub(r":\w+", "", route).format_map(values | own)
        is_empty = method == "POST" and route in EMPTY_WRITES
        body = EMPTY_WRITES[route] if is_empty else bodies.get(route, {})
        none, revoked, player, auditor = (
            client.request(method, path, params=query, headers=who, **body)
            for who in ({}, guarded.revoked, guarded.ana, guarded.auditor)
        )
        refused(none, 401)
        refused(revoked, 401)
        no_lead = "There is no lead" in auditor.text  # so few hands give none
        expected = (422,) if is_empty else (404,) if no_lead else range(400)
        assert auditor.status_code in expected, (route, auditor.text)
        if is_empty or NOT_FOR_PLAYERS.search(route):
            refused(player, 403)
        else:
            assert player.status_code < 400, (route, player.text)
        for response in (none, player, auditor):
            policy = response.headers["content-security-policy"]
            assert "default-src 'self'" in policy
            assert "unsafe" not in policy
            assert response.headers["x-content-type-options"] == "nosniff"


def test_only_health_and_signing_in_are_open(guarded):
    assert get(guarded.client, "health")["status"] == "ok"
    assert 'name="token"' in guarded.client.get("/sign-in").text
    for path in ("/nowhere", "/api/v1/health%2F..%2Fhands", "/sign-in/"):
        response = guarded.client.get(path, headers=bearer("guess"))
        refused(response, 401)
        assert response.headers["www-authenticate"].startswith("Bearer")


def test_a_browser_signs_in_and_out(guarded):
    client, token = guarded.client, guarded.ana["Authorization"].split()[1]
    sent = client.get("/hands?game=stud", headers=BROWSER)
    assert sent.headers["location"] == "/sign-in?next=%2Fhands%3Fgame%3Dstud"
    assert client.post("/sign-in", data={"token": "guess"}).status_code == 401
    try:
        entered = client.post("/sign-in", data={"token": token, "next": "/hands?game=stud"})
        assert entered.headers["location"] == "/hands?game=stud"
        assert {"HttpOnly", "SameSite=lax"} < set(entered.headers["set-cookie"].split("; "))
        assert get(client, "me")["player"] == "ana"
        refused(client.post("/sign-out", headers={"Origin": "http://other.invalid"}), 403, "Origin")
        client.post("/sign-out")
        assert COOKIE not in client.cookies
    finally:
        client.cookies.clear()


@pytest.mark.parametrize("target", ["//other.invalid", "/\\other.invalid", "/\t/x", "http://x/"])
def test_signing_in_never_leads_to_another_site(client, target):
    assert client.post("/sign-in", data={"next": target}).headers["location"] == "/"


@pytest.mark.parametrize("host", ["other.invalid", "localhost.other.invalid", "127.0.0.1@x", ""])
def test_a_foreign_host_header_is_refused_until_there_are_tokens(client, guarded, host):
    for path in ("/api/v1/hands", "/api/v1/health", "/"):
        refused(client.get(path, headers={"Host": host}), 403, "Host")
    assert get(guarded.client, "me", guarded.auditor | {"Host": host})["name"] == "floor"


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "[::1]:80", "127.0.0.1"])
def test_this_machine_may_be_named_in_any_way(client, host):
    assert get(client, "me", {"Host": host})["role"] == "auditor"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.invalid"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_cross_site_write_is_refused(client, headers):
    refused(client.post("/api/v1/check", files={"file": b""}, headers=headers), 403, "Origin")


def test_a_write_from_our_own_page_is_not(client):
    own = {"Origin": str(client.base_url).rstrip("/")}
    assert client.post("/api/v1/check", files={"file": b""}, headers=own).status_code == 200


def test_only_loopback_is_allowed_without_an_active_token(database, tmp_path):
    """Only the decision is tested: nothing is bound or looked up."""
    assert all(map(is_loopback, ["127.0.0.1", "::1", "localhost"]))
    assert not any(map(is_loopback, ["0.0.0.0", "::", "", "room.invalid"]))
    for tokenless in (database, Database(tmp_path / "missing.duckdb")):
        with pytest.raises(WarehouseError, match="token add"):
            require_tokens_beyond_loopback(tokenless, "room.invalid")
    add_token(database, "floor", "auditor")
    require_tokens_beyond_loopback(database, "room.invalid")
    revoke_token(database, "floor")
    with pytest.raises(WarehouseError, match="token add"):
        require_tokens_beyond_loopback(database, "room.invalid")


def token(database, *arguments):
    return CliRunner().invoke(build(("token",)), ["token", *arguments, "--db", database.name])


def test_tokens_take_effect_in_a_running_server(database, monkeypatch):
    monkeypatch.setattr("api.keyring._CLOCK_GRAIN", 0)  # as if each change came much later
    with serving(app_for(database)) as client:
        assert get(client, "me")["name"] == "local"
        [secret] = token(database, "add", "floor", "--role", "auditor").stdout.splitlines()
        refused(client.get("/api/v1/me"), 401)
        assert get(client, "me", bearer(secret))["name"] == "floor"
        assert secret.encode() not in database.path.read_bytes()
        assert token(database, "revoke", "floor").exit_code == 0
        refused(client.get("/api/v1/me", headers=bearer(secret)), 401)
    with serving(app_for(database)) as restarted:
        refused(restarted.get("/api/v1/me"), 401)
    listed = token(database, "list").stdout
    assert re.search(r"floor +auditor .* revoked", listed)
    assert secret not in listed


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["add", "floor", "--role", "auditor"], "already a token"),
        (["add", "cy", "--role", "player", "--site", "testroom"], "needs --site and --player"),
        (["add", "cy", "--role", "auditor", "--player", "cy"], "go with --role player"),
        (["add", "\x1b[2J", "--role", "auditor"], "printable"),
        (["revoke", "left"], "no active token"),
    ],
)
def test_a_bad_token_command_says_why(guarded, arguments, complaint):
    result = token(guarded.database, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr
