"""The manual against the product: its commands and options exist, and its links lead somewhere."""

import re

import pytest
from typer.main import get_command

from handaudit.cli import build
from tests.outside import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "data_samples" / "README.md", *sorted(DOCS.rglob("*.md"))]
COMMANDS = get_command(build()).commands
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
EXAMPLE = re.compile(r"(?:^|[$|&] |bin/)handaudit ([a-z]+)([^\n|&]*)", re.MULTILINE)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def text_of(page):
    return page.read_text("utf-8")


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)$", FENCED.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def options_of(command):
    own = {name for param in command.params for name in param.opts if name.startswith("--")}
    return own.union(*map(options_of, getattr(command, "commands", {}).values()))


def test_every_command_is_listed_with_a_link():
    row = re.compile(r"^\| `([a-z]+)` \|.+\| \[.+\]\(.+\) \|$", re.MULTILINE)
    assert set(row.findall(text_of(DOCS / "command-line.md"))) == set(COMMANDS)


def test_every_option_is_mentioned():
    mentioned = {name for page in PAGES for name in re.findall(r"--[a-z-]+", text_of(page))}
    filters = re.findall(
        r"`([a-z_]+)`",
        text_of(DOCS / "api.md").partition("## Lists and filters")[2].partition("\n## ")[0],
    )
    mentioned |= {"--" + name.replace("_", "-") for name in filters}
    assert set().union(*map(options_of, COMMANDS.values())) - mentioned == set()


@each_page
def test_examples_use_real_commands_and_options(page):
    text = text_of(page)
    code = FENCED.findall(text) + re.findall(r"`([^`\n]+)`", FENCED.sub("", text))
    for name, rest in EXAMPLE.findall("\n".join(code)):
        assert name in COMMANDS
        assert set(re.findall(r"--[a-z-]+", rest)) <= options_of(COMMANDS[name]) | {"--help"}


@each_page
def test_relative_links_resolve(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", FENCED.sub("", text_of(page))):
        path, _, anchor = link.partition("#")
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link
