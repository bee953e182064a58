"""`handaudit convert`"""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from handaudit.common import (
    JobsOption,
    PathsArgument,
    RulebookOption,
    counted,
    exit_status,
    fail,
    guarded_output,
    note,
    rulebooks_or_fail,
)
from handaudit.mapped import MappingOption, input_of

if TYPE_CHECKING:
    from converter.conversion import Converted


class To(StrEnum):
    phh = "phh"
    ohh = "ohh"
    table_log = "table-log"
    pokerstars = "pokerstars"


def convert(
    paths: PathsArgument,
    to: Annotated[To, typer.Option(help="The format to write.")],
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE", readable=False, help="The file to write; - is standard output."
        ),
    ],
    hide_names: Annotated[
        bool, typer.Option("--hide-names", help="Give every player and table an alias.")
    ] = False,
    rulebook: RulebookOption = None,
    jobs: JobsOption = 0,
    mapping: MappingOption = None,
) -> None:
    """Write hands in another format, each only if it reads back with the same verdict and nets.

    A hand that the format cannot hold is named, with the reason, and the rest are written.

    Exit status: 0 all were written; 2 could not run; 3 some were not written.

    Example: handaudit convert histories/ --to phh --out night.phhs --hide-names
    """
    from converter.formats import FORMATS, SEVERAL_PHH
    from handaudit.converting import convert_to_file
    from warehouse.errors import WarehouseError
    from workers.ordered import WorkerError

    rulebooks = rulebooks_or_fail(rulebook)
    reasons: Counter[str] = Counter()

    def name(refused: "Converted") -> None:
        reasons[refused.reason.partition(":")[0]] += 1
        hand = f"{refused.site} hand {refused.hand_id} " if refused.hand_id else ""
        note(f"{refused.file}:{refused.line}: {hand}not written: {refused.reason}")

    piped = str(out) == "-"
    with guarded_output(), input_of(paths, mapping) as given:
        try:
            written = convert_to_file(
                given.paths,
                FORMATS[to],
                None if piped else out,
                rulebooks,
                hide_names=hide_names,
                jobs=jobs,
                also_read=[*(rulebook or ()), *([mapping, *paths] if mapping else ())],
                on_refusal=name,
            )
        except (WarehouseError, WorkerError) as error:
            fail(error)
    for reason, count in reasons.most_common():
        note(f"{count:,} refused: {reason}")
    done = f"wrote {counted(written, 'hand')} to {'standard output' if piped else out}"
    if not written:
        done = "wrote nothing" + (f", and left {out} as it was" if out.is_file() else "")
    note(f"{done}; {reasons.total():,} refused" if written or reasons else f"found no hand; {done}")
    if written > 1 and to is To.phh and out.suffix.lower() == ".phh":
        note(f"other programs expect several hands in a {SEVERAL_PHH} file, so rename it for them")
    raise typer.Exit(exit_status(0, reasons.total(), written))


def register(app: typer.Typer) -> None:
    app.command()(convert)
