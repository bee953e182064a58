"""The entry point. Only the command that was asked for is imported, so that it starts fast."""

import importlib
import sys
from typing import Annotated

import typer

from workers.ordered import collect_seldom

# Each is a module in handaudit.commands with a function `register(app)`.
COMMANDS = (
    "check", "show", "rules", "audit", "reaudit", "verify", "triage", "report",
    "stats", "sessions", "export", "serve", "token", "simulate",
)  # fmt: skip


def _print_version(wanted: bool) -> None:
    if wanted:
        from audit.version import describe

        typer.echo(describe())
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Print the version, and whether it is compiled or plain Python.",
        ),
    ] = False,
) -> None:
    """Audit poker hand histories against the rules, and report violations and statistics."""


def build(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for name in names:
        importlib.import_module(f"handaudit.commands.{name}").register(app)
    return app


def main() -> None:
    collect_seldom()
    asked = tuple(sys.argv[1:2])
    if asked == ("--version",):
        build(())(prog_name="handaudit")
    build(asked if asked and asked[0] in COMMANDS else COMMANDS)(prog_name="handaudit")
