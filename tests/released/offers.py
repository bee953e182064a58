"""Everything that the installed handaudit offers, one line for each thing, as a user sees it.

It uses only the command line, HTTP and SQL, so that it runs unchanged on any release.
"""

import csv
import io
import json
import re
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import httpx
from typer.main import get_command
from typer.testing import CliRunner

from handaudit.cli import build

PAGES = ["/", "/findings", "/hands", "/players", "/runs", "/rules", "/import", "/set-aside"]
BY_NAME = {"net", "owed", "by_door_card", "cards_drawn"}  # their keys are data


def handaudit(*words):
    """The exit status and the output."""
    words = [str(word) for word in words]
    result = CliRunner().invoke(build((words[0],)), words, catch_exceptions=False)
    return result.exit_code, result.stdout


def answer(*words):
    return json.loads(handaudit(*words, "--format", "json")[1])


@contextmanager
def served(database, token):
    words = [sys.executable, "-m", "handaudit", "serve", "--db", str(database), "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://[\d.]+:\d+", server.stdout.readline())[0]
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(
                base_url=url, headers=headers, timeout=120, trust_env=False
            ) as client:
                yield client
        finally:
            server.terminate()


def flags(command, path):
    yield f"command {path}"
    for place, argument in enumerate(p for p in command.params if p.opts[0][0] != "-"):
        yield f"argument {path} {place}{' repeated' * (argument.nargs == -1)}"
    for option in command.params:
        for name in (name for name in option.opts + option.secondary_opts if name[0] == "-"):
            yield f"flag {path} {name}"
            yield from (f"flag {path} {name} {c}" for c in getattr(option.type, "choices", ()))
            if option.multiple:
                yield f"flag {path} {name} repeated"
            if option.envvar:
                yield f"flag {path} {name} from {option.envvar}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{path} {name}")


def keys(value, path):
    """The keys of a JSON value, to any depth."""
    if isinstance(value, list):
        for item in value:
            yield from keys(item, path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            if key not in BY_NAME:
                yield from keys(inner, f"{path}.{key}")


def schema_keys(schema, path, root, within=()):
    """The keys and the fixed values that a JSON Schema allows."""
    if "$ref" in schema and schema["$ref"] not in within:
        target = root
        for part in schema["$ref"].split("/")[1:]:
            target = target[part]
        yield from schema_keys(target, path, root, (*within, schema["$ref"]))
    for value in schema.get("enum", [schema["const"]] if "const" in schema else []):
        yield f"{path}={value}"
    for key, inner in schema.get("properties", {}).items():
        yield f"{path}.{key}"
        yield from schema_keys(inner, f"{path}.{key}", root, within)
    others = [inner for word in ("anyOf", "oneOf", "allOf") for inner in schema.get(word, [])]
    for inner in [*others, schema.get("items"), schema.get("additionalProperties")]:
        if isinstance(inner, dict):
            yield from schema_keys(inner, path, root, within)


def routes(client):
    document = client.get("/openapi.json").json()
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield f"route {route}"
            for parameter in operation.get("parameters", []):
                name = f"parameter {route} {parameter['name']}"
                yield name
                yield from schema_keys(parameter["schema"], name, document)
            bodies = {"body": operation.get("requestBody", {})}
            bodies["answer"] = operation["responses"].get("200", {})
            for side, body in bodies.items():
                for content in body.get("content", {}).values():
                    yield from schema_keys(content.get("schema", {}), f"{side} {route} ", document)
    yield from (
        f"page {page}" for page in PAGES if client.get(page, follow_redirects=True).is_success
    )
    yield from (
        f"rule {rule['id']}" for rule in client.get("/api/v1/rules?limit=1000").json()["items"]
    )
    yield from keys(client.get("/api/v1/rulebooks").json(), "json rulebooks ")


def views(database):
    with duckdb.connect(str(database), read_only=True) as connection:
        found = connection.sql(
            "SELECT view_name, column_name, data_type FROM duckdb_views() v JOIN duckdb_columns() c"
            " ON c.table_oid = v.view_oid WHERE NOT v.internal"
        ).fetchall()
    return [f"column {view}.{column} {kind}" for view, column, kind in found]


def outputs(database, hands):
    lines = handaudit("check", hands, "--format", "jsonl")[1].splitlines()
    yield from keys([json.loads(line) for line in lines], "json check ")
    for words in (["verify"], ["triage"], ["stats"], ["sessions"], ["report", "--out", "-"]):
        yield from keys(answer(*words, "--db", database), f"json {words[0]} ")
        if words[0] not in ("verify", "triage"):
            text = handaudit(*words, "--db", database, "--format", "csv")[1].lstrip("\ufeff")
            yield from (f"csv {words[0]} {name}" for name in next(csv.reader(io.StringIO(text))))
    yield from keys(answer("audit", hands, "--db", database), "json audit ")
    yield from keys(answer("reaudit", "--db", database), "json reaudit ")


def offered(database, token, hands, log_schema):
    """This changes the database, so give it a copy."""
    found = {*flags(get_command(build()), "handaudit"), *outputs(database, hands), *views(database)}
    with served(database, token) as client:
        found.update(routes(client))
    schema = json.loads(log_schema.read_text("utf-8"))
    return found.union(schema_keys(schema, "table-log ", schema))
