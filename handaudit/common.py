"""What the commands share: options, exit statuses, and text that is safe on a terminal."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, NoReturn, TextIO

import typer

if TYPE_CHECKING:
    from audit.rulebooks import Rulebooks

EXIT_OK: Final = 0
EXIT_ERRORS: Final = 1
EXIT_CANNOT_RUN: Final = 2
EXIT_INCOMPLETE: Final = 3
EXIT_INTERRUPTED: Final = 130
EXIT_BROKEN_PIPE: Final = 141

DEFAULT_DB: Final = Path("handaudit.duckdb")

PathsArgument = Annotated[
    list[str],
    typer.Argument(metavar="PATH", help="Files, folders or archives; - is standard input."),
]
DbOption = Annotated[
    Path,
    typer.Option(
        "--db", metavar="FILE", envvar="HANDAUDIT_DB", readable=False, help="The database file."
    ),
]
RulebookOption = Annotated[
    list[str] | None,
    typer.Option(
        "--rulebook",
        metavar="NAME|FILE",
        help="house, standard, pokerstars, fulltilt, tda or a TOML file; may be repeated. "
        "By default each hand gets the rulebook of its source.",
    ),
]
JobsOption = Annotated[
    int,
    typer.Option(
        "--jobs", metavar="N", min=0, show_default="every core", help="Worker processes to use."
    ),
]


def safe(text: object) -> str:
    """One line of someone else's text, with whatever could drive a terminal spelt out."""
    line = str(text)
    if line.isprintable():
        return line
    return "".join(letter if letter.isprintable() else _spell(letter) for letter in line)


def _spell(letter: str) -> str:
    if letter in "\t\xa0":
        return " "
    if "\udc80" <= letter <= "\udcff":  # a byte of a file name that did not decode
        return f"\\x{ord(letter) - 0xDC00:02x}"
    return letter.encode("unicode_escape").decode()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def note(message: object) -> None:
    """Write a diagnostic to standard error. If that is full or closed, the exit status tells."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(f"handaudit: {safe(message)}", file=sys.stderr)
        drop_unwritten(sys.stderr)


class CannotRun(typer.Exit):
    def __init__(self, reason: str) -> None:
        super().__init__(EXIT_CANNOT_RUN)
        self.reason = reason


def fail(message: object) -> NoReturn:
    """Say why the command cannot run, and exit with status 2."""
    note(message)
    raise CannotRun(str(message))


def exit_status(errors: int, set_aside: int, hands_seen: int) -> int:
    if errors:
        return EXIT_ERRORS
    return EXIT_INCOMPLETE if set_aside or not hands_seen else EXIT_OK


def rulebooks_or_fail(names_or_files: Sequence[str] | None) -> "Rulebooks":
    from audit.rulebooks import RulebookError, load_rulebooks

    try:
        return load_rulebooks(names_or_files or ())
    except RulebookError as error:
        fail(error)


@contextmanager
def guarded_output() -> Iterator[None]:
    """End without a traceback on Ctrl-C, a closed pipe or a full disk, in any encoding."""
    if sys.stdout is None:
        fail("standard output is closed; send it to a file or to /dev/null instead")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        drop_unwritten(sys.stdout)
        raise typer.Exit(EXIT_BROKEN_PIPE) from None
    except KeyboardInterrupt:
        note("interrupted")
        raise typer.Exit(EXIT_INTERRUPTED) from None
    except EOFError as error:  # which Typer would turn into status 1
        fail(f"could not finish: {error}")
    except OSError as error:
        drop_unwritten(sys.stdout)
        where = f"{error.filename}: " if error.filename else ""
        fail(f"could not finish: {where}{error.strerror or error}")


def drop_unwritten(stream: TextIO | None) -> None:
    """Flush, or else keep the interpreter from failing again, with its own status, at exit."""
    if stream is not None:
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def csv_output() -> TextIO:
    """Standard output in UTF-8 whatever the locale, and with `csv`'s line ends left alone."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    return sys.stdout
