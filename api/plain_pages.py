"""The API's own two pages. Each is one response, since a signed-out browser can fetch no more."""

import base64
import hashlib
from importlib.resources import files
from typing import Any, Final

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from api.guard import POLICY

_STYLE: Final = files("api").joinpath("templates/plain.css").read_text("utf-8")
_STYLE_HASH: Final = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_HEADERS: Final = {"Content-Security-Policy": f"{POLICY}; style-src 'sha256-{_STYLE_HASH}'"}

_templates = Environment(
    loader=PackageLoader("api"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def _with_code(text: str) -> Markup:
    """Backticks, the only Markdown that the descriptions use."""
    parts = text.split("`")
    return Markup().join(
        Markup("<code>{}</code>").format(part) if index % 2 else part
        for index, part in enumerate(parts)
    )


_templates.filters["with_code"] = _with_code


def plain_page(template: str, status: int = 200, **values: Any) -> HTMLResponse:
    page = _templates.get_template(template).render(style=Markup(_STYLE), **values)
    return HTMLResponse(page, status, _HEADERS)
