"""`handaudit show`"""

import sys
from typing import Annotated

import typer

from handaudit.common import RulebookOption, fail, guarded_output, rulebooks_or_fail


def show(
    path: Annotated[
        str, typer.Argument(metavar="PATH", help="A file, folder or archive; - is standard input.")
    ],
    hand_id: Annotated[
        str | None, typer.Argument(metavar="[HAND_ID]", help="By default, the first hand.")
    ] = None,
    line: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Choose the hand that has this line.")
    ] = None,
    rulebook: RulebookOption = None,
) -> None:
    """Print one hand street by street, with its findings in place.

    Example: handaudit show histories/monday.txt 2071
    """
    from audit.lookup import find_hand
    from handaudit.hand_text import hand_text
    from handaudit.styles import wants_colour
    from ingest.read import passages_in
    from ingest.sources import MissingPath

    rulebooks = rulebooks_or_fail(rulebook)
    with guarded_output():
        try:
            found = find_hand(passages_in([path]), rulebooks, hand_id, line)
        except MissingPath as error:
            fail(error)
        if found is None:
            which = (f" {hand_id}" if hand_id else "") + (f" at line {line}" if line else "")
            fail(f"{path} has no hand{which}; `handaudit check --format jsonl` lists its hands")
        sys.stdout.write(hand_text(*found, colour=wants_colour()))


def register(app: typer.Typer) -> None:
    app.command()(show)
