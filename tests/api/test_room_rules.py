"""What auditors and players see of the room's own rules, and of a withdrawal."""

from api.app import create_app
from api.context import Service
from audit.rulebooks import load_rulebooks
from dashboards.site import add_pages
from tests.api.support import bearer, every, get, hand_path, refused, serving
from tests.warehouse.support import hand, lines
from warehouse.database import Database
from warehouse.pipeline import Options
from warehouse.tokens import add_token

BOOK = """
extends = "house"
[lists]
secret_list = "secret.csv"
[[queries]]
id = "secret-rule"
sql = "SELECT site, hand_id, 'a secret' AS message FROM seats JOIN secret_list USING (player)"
[[queries]]
id = "told"
severity = "warning"
audience = "players"
sql = "SELECT site, hand_id, 'for all to see' AS message FROM hands -- a secret comment"
"""


def test_a_player_learns_nothing_of_a_rule_for_auditors(tmp_path):
    (tmp_path / "room.toml").write_text(BOOK)
    (tmp_path / "secret.csv").write_text("player\nbo\n")
    database = Database(tmp_path / "audit.duckdb")
    database.create()
    auditor = bearer(add_token(database, "floor", "auditor"))
    ana = bearer(add_token(database, "ana", "player", "testroom", "ana"))
    options = Options(load_rulebooks([str(tmp_path / "room.toml")]), jobs=1)
    app = create_app(Service(database, options))
    add_pages(app)
    files = {"file": ("a.jsonl", lines(hand(1)))}
    with serving(app) as client:
        assert client.post("/api/v1/imports", files=files, headers=auditor).json()["errors"] == 1
        [secret] = every(client, "violations", auditor, rule="secret-rule")
        assert get(client, hand_path("testroom", "1"), auditor)["verdict"] == "violations"
        assert "secret_list" in get(client, "rules/secret-rule", auditor)["sql"]
        for page in ("/rules", "/findings?rule=secret-rule"):
            assert "a secret" in client.get(page, headers=auditor).text.replace("&#39;", "")

        [told] = every(client, "violations", ana, rule="told")
        assert (told["message"], told["ordinal"]) == ("for all to see", 0)
        [listed] = every(client, "hands", ana, verdict="clean")
        for seen in (listed, get(client, hand_path("testroom", "1"), ana)):
            assert (seen["verdict"], seen["errors"], seen["warnings"]) == ("clean", 0, 1)
        assert every(client, "hands", ana, verdict="violations") == []
        refused(client.get(f"/api/v1/violations/{secret['finding_id']}", headers=ana), 404)
        refused(client.get("/api/v1/rules/secret-rule", headers=ana), 404)
        guessed = client.get("/api/v1/violations?rule=secret-rule", headers=ana)
        assert "secret" not in refused(guessed, 422, "rule")["detail"]
        routes = ["violations", "violations/export", "rules?limit=200", "rulebooks"]
        paths = [*(f"/api/v1/{one}" for one in routes), hand_path("testroom", "1")]
        pages = ["/rules", "/findings", "/hands", "/hand?site=testroom&id=1"]
        answers = [client.get(path, headers=ana) for path in paths + pages]
        for answer in [*answers, client.post("/api/v1/check", files=files, headers=ana)]:
            assert answer.status_code == 200, answer.url
            assert not any(word in answer.text for word in ("secret-", "secret_", "a secret"))

        path = "/api/v1/runs/1/withdraw"
        refused(client.post(path, json={"reason": " "}, headers=auditor), 422, "reason")
        assert client.post(path, json={"reason": "a trial"}, headers=auditor).json()["hands"] == 1
        refused(client.post(path, json={"reason": "twice"}, headers=auditor), 409)
        assert get(client, "runs/1", auditor)["withdrawn_by"] == "floor"
        assert every(client, "violations", auditor) == []
