from typer.testing import CliRunner

from handaudit.cli import build
from tests.mappings.layouts import CODED_MAPPING

APP = build(("check", "show", "audit", "draft", "serve", "withdraw"))


def run(*arguments):
    return CliRunner().invoke(APP, [str(each) for each in arguments], catch_exceptions=False)


def mapping_with(folder, *changes):
    """The sample's mapping, with each pair's first text replaced by its second."""
    text = CODED_MAPPING.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    path = folder / "changed.toml"
    path.write_text(text)
    return path


def results(verdicts):
    """What must not depend on how the hands were stored."""
    return {
        one.hand_id: (
            one.verdict, one.net, one.rake,
            [(f.rule, f.event, f.player, f.expected, f.actual, f.amount) for f in one.findings],
        )
        for one in verdicts
    }  # fmt: skip
