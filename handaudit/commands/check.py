"""`handaudit check`"""

import sys
from contextlib import closing
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from handaudit.common import (
    JobsOption,
    PathsArgument,
    RulebookOption,
    exit_status,
    fail,
    guarded_output,
    note,
    rulebooks_or_fail,
)
from handaudit.mapped import MappingOption, input_of

if TYPE_CHECKING:
    from audit.rulebooks import Rulebooks
    from audit.tally import Tally


class Format(StrEnum):
    text = "text"
    jsonl = "jsonl"


def check(
    paths: PathsArgument,
    rulebook: RulebookOption = None,
    output: Annotated[
        Format, typer.Option("--format", help="jsonl prints one object for every hand.")
    ] = Format.text,
    jobs: JobsOption = 0,
    mapping: MappingOption = None,
) -> None:
    """Audit hands and print the findings. Nothing is stored.

    Exit status: 0 no errors; 1 errors found; 2 could not run; 3 something was not audited.

    Example: handaudit check histories/ --rulebook house
    """
    from audit.check import Render, check_pages
    from audit.tally import TOURNAMENT_SUMMARY, add_to, errors_in, new_tally, set_aside_in
    from audit.verdict import verdict_line
    from handaudit.check_text import cause_text, summary_text, verdict_text
    from handaudit.styles import wants_colour
    from workers.ordered import WorkerError

    rulebooks = rulebooks_or_fail(rulebook)
    colour = wants_colour()
    render: Render = partial(verdict_text, colour=colour) if output is Format.text else verdict_line
    tally = new_tally()
    with (
        guarded_output(),
        input_of(paths, mapping) as given,
        closing(check_pages(given.paths, rulebooks, render, jobs)) as pages,
    ):
        try:
            for page in pages:
                sys.stdout.write(page.text)
                sys.stdout.flush()
                add_to(tally, page.tally)
        except WorkerError as error:
            fail(error)
        cause = _cause_of(tally, rulebooks)
        if output is Format.text:
            sys.stdout.write(cause_text(cause, colour) + summary_text(tally, colour))
        elif cause:
            note(f"likely cause: {cause}")
        elif not tally.verdicts:
            note("no hands were found")
    for book in rulebooks.given:
        if "sites" in book and book["name"] not in tally.rulebooks:
            note(f"no hand is from {', '.join(book['sites'])}, so {book['name']} governed none")
    lost = set_aside_in(tally) - tally.verdicts[TOURNAMENT_SUMMARY]
    raise typer.Exit(exit_status(errors_in(tally), lost, tally.verdicts.total()))


def _cause_of(tally: "Tally", rulebooks: "Rulebooks") -> str:
    if not tally.suspects:
        return ""
    from audit.causes import likely_cause
    from audit.tally import FAULTY

    faulty = sum(tally.verdicts[verdict] for verdict in FAULTY)
    return likely_cause(tally.suspects, faulty, tally.verdicts.total(), rulebooks)


def register(app: typer.Typer) -> None:
    app.command()(check)
