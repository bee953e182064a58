"""The entry point. Only the command that was asked for is imported, so that it starts fast."""

import gc
import importlib
import os
import sys
from typing import Annotated

import typer

from handaudit.common import EXIT_CANNOT_RUN, EXIT_INTERRUPTED, drop_unwritten, note
from workers.ordered import collect_seldom

# Each is a module in handaudit.commands with a function `register(app)`.
COMMANDS = (
    "check", "show", "rules", "audit", "reaudit", "withdraw", "rebuild", "verify", "triage",
    "hands", "leaks", "players",
    "ledger", "report", "bundle", "alert", "stats", "sessions", "export", "serve", "token",
    "simulate", "draft", "convert", "integrity", "tournaments", "names",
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
    """Python's own status for a crash is 1, which a nightly job would read as "errors found"."""
    try:
        _run()
    except SystemExit:
        raise
    except KeyboardInterrupt:
        sys.exit(EXIT_INTERRUPTED)
    except BaseException as error:  # a panic in Polars is no Exception
        if os.environ.get("HANDAUDIT_TRACEBACK"):
            sys.excepthook(type(error), error, error.__traceback__)
        note(
            f"could not finish: {type(error).__name__}: {error}."
            " Set HANDAUDIT_TRACEBACK=1 to see where"
        )
        drop_unwritten(sys.stdout)
        sys.exit(EXIT_CANNOT_RUN)
    finally:
        gc.freeze()  # or Python hunts for cycles as it exits, for a tenth of a short run


def _run() -> None:
    collect_seldom()
    asked = tuple(sys.argv[1:2])
    if asked == ("--version",):
        build(())(prog_name="handaudit")
    build(asked if asked and asked[0] in COMMANDS else COMMANDS)(prog_name="handaudit")
