"""A bundle's pages. The replay is the server's own template, in a frame that needs no server."""

import re
from collections.abc import Iterator
from typing import Any, Final

from jinja2 import ChoiceLoader, PackageLoader

from audit.version import VERSION
from dashboards.bundle.contents import Bundle
from dashboards.pages.replayer import replay_context
from dashboards.pages.rules import settings_in
from dashboards.rendering import STATIC, link, templates

_COPIED: Final = (
    "theme.css", "site.css", "charts.css", "pages.css", "replayer.css", "bundle.css", "icon.svg",
    "ibm-plex-sans.woff2", "ibm-plex-sans.OFL.txt",
)  # fmt: skip
_MODULE_WORDS: Final = re.compile(r"^(import .*\n|export )", re.MULTILINE)

# Its own base.html comes first, and so stands in for the server's.
_templates = templates.overlay(
    loader=ChoiceLoader([PackageLoader("dashboards.bundle"), PackageLoader("dashboards")])
)


class _Reader:
    """In place of a `Visit`: there is nothing to decide here, and no player's page to open."""

    is_auditor = False

    def may_open(self, site: str, player: str) -> bool:
        return False


def assets() -> Iterator[tuple[str, bytes]]:
    for name in _COPIED:
        yield f"assets/{name}", (STATIC / name).read_bytes()
    # A browser refuses modules from a folder, so these two are joined as one plain script.
    script = "".join((STATIC / name).read_text("utf-8") for name in ("shared.js", "replayer.js"))
    yield "assets/replayer.js", _MODULE_WORDS.sub("", script).encode()


def pages(bundle: Bundle) -> Iterator[tuple[str, bytes]]:
    replays = {one.number: replay_context(one.exhibit.hand, bundle.scope) for one in bundle.entries}
    yield _page(bundle, "index.html", "front.html", replays=replays)
    applied = {rule: one for entry in bundle.entries for rule, one in entry.checks().items()}
    settings = settings_in(list(bundle.rulebooks.values()))
    yield _page(bundle, "rules.html", "rules.html", applied=applied, settings=settings)
    for entry in bundle.entries:
        name = f"{entry.folder}/replay.html"
        yield _page(bundle, name, "replay.html", number=entry.number, **replays[entry.number])


def _page(bundle: Bundle, name: str, template: str, **context: Any) -> tuple[str, bytes]:
    root = "../" * name.count("/")

    def link_within(path: str, /, **query: object) -> str:
        if path == "/hand":
            return link("replay.html", step=query.get("step"))
        return root + ("rules.html" if path == "/rules" else "index.html")

    page = _templates.get_template(template).render(
        bundle=bundle,
        root=root,
        version=VERSION,
        visit=_Reader(),
        link=link_within,
        asset=lambda file: f"{root}assets/{file}",
        **context,
    )
    return name, page.encode()
