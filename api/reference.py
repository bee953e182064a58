"""The OpenAPI document, and a page drawn from it with no script and nothing from outside."""

import json
from typing import Any, Final

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.openapi.utils import get_openapi
from fastapi.responses import JSONResponse
from markupsafe import Markup

from api.access import OPEN_PATHS
from api.context import API
from api.plain_pages import plain_page
from api.problems import MEDIA_TYPE, Problem

Schema = dict[str, Any]

_REFERENCE: Final = "#/components/schemas/"
_REFUSED: Final = {
    "description": "Refused. `errors` names the fields at fault.",
    "content": {MEDIA_TYPE: {"schema": {"$ref": f"{_REFERENCE}Problem"}}},
}
_UNAVAILABLE: Final = _REFUSED | {"description": "The database is locked or cannot be read."}

router = APIRouter(include_in_schema=False)


@router.get("/openapi.json")
@router.get(f"{API}/openapi.json")
def openapi(request: Request) -> Response:
    return JSONResponse(document_of(request.app))


@router.get("/docs")
@router.get(f"{API}/docs")
def docs(request: Request) -> Response:
    return plain_page("docs.html", document=document_of(request.app), type_of=_type_of)


def document_of(app: FastAPI) -> Schema:
    """FastAPI's document, but with our own errors and our tokens, which it cannot see."""
    if app.openapi_schema is None:
        document = get_openapi(
            title=app.title, version=app.version, description=app.description, routes=app.routes
        )
        paths = {path: one for path, one in document["paths"].items() if path.startswith(API)}
        for path, operations in paths.items():
            for operation in operations.values():
                operation["responses"].pop("422", None)
                operation["responses"] |= {"4XX": _REFUSED, "503": _UNAVAILABLE}
                operation["security"] = [] if path in OPEN_PATHS else [{"token": []}, {}]
        _add_components(document["components"])
        app.openapi_schema = document | {"paths": paths}
    return app.openapi_schema


def _add_components(components: Schema) -> None:
    problem = Problem.model_json_schema(ref_template=_REFERENCE + "{model}")
    schemas = components["schemas"] | problem.pop("$defs") | {"Problem": problem}
    unused = ("HTTPValidationError", "ValidationError")
    components["schemas"] = {name: schemas[name] for name in sorted(schemas) if name not in unused}
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}


def _type_of(schema: Schema) -> Markup:
    if "$ref" in schema:
        name = schema["$ref"].removeprefix(_REFERENCE)
        return Markup('<a href="#{0}">{0}</a>').format(name)
    if "anyOf" in schema:
        return Markup(" or ").join(dict.fromkeys(map(_type_of, schema["anyOf"])))
    if "enum" in schema or "const" in schema:
        return Markup(" | ").join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "items" in schema:
        return Markup("list of {}").format(_type_of(schema["items"]))
    if isinstance(schema.get("additionalProperties"), dict):
        return Markup("map of {}").format(_type_of(schema["additionalProperties"]))
    if "contentMediaType" in schema:
        return Markup("file")
    return Markup.escape(schema.get("format") or schema.get("type", "any"))
