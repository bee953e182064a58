"""`handaudit draft`"""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from handaudit.common import fail, guarded_output, note


def draft(
    path: Annotated[
        str, typer.Argument(metavar="PATH", help="A folder of a room's tables, or a database URL.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it to this new file.")
    ] = None,
    site: Annotated[str, typer.Option(metavar="NAME", help="The card room's name.")] = "room",
) -> None:
    """Look at a card room's tables and draft a mapping, with their codes listed for you to name.

    Example: handaudit draft export/ --site riverside --out riverside.toml
    """
    from ingest.sources import MissingPath, is_url, printable, require
    from mappings.draft import draft_mapping
    from mappings.mapping import UNNAMED, MappingError

    with guarded_output():
        if out is not None and out.exists():
            fail(f"{out} exists; choose another --out")
        try:
            if not is_url(path):
                require(path)
            text = draft_mapping(path, site)
        except MissingPath as error:
            fail(error)
        except MappingError as error:
            fail(f"{printable(path)}: {error}")
        if out is None:
            sys.stdout.write(text)
        else:
            out.write_text(text, "utf-8")
    then = shlex.join(["handaudit", "check", printable(path), "--mapping", str(out or "FILE")])
    left = text.count(UNNAMED)
    to_do = f"replace each {UNNAMED} ({left} in all)" if left else "read it through"
    note(f"{f'wrote {out}' if out else 'save this as FILE'}; {to_do}, and then run: {then}")


def register(app: typer.Typer) -> None:
    app.command()(draft)
