"""A list's filters as the flags of its command."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from handaudit.common import fail
from handaudit.storage import database_at
from warehouse.filters import BadFilter, Filter, Offered, read_filters

Command = Callable[..., None]


def flag(name: object) -> str:
    return f"--{name}".replace("_", "-")


def filtered(offered: Offered, command: Command) -> Command:
    """The command with a flag for each filter, in place of its parameter `wanted`."""

    @wraps(command)
    def run(**options: Any) -> None:
        given = {one.name: options.pop(field) for field, one in offered.items()}
        try:
            command(
                wanted=read_filters(offered, given, lambda: _room_rules(options["db"])), **options
            )
        except BadFilter as error:
            fail(f"{flag(error.field)}: {error}")

    own = [one for one in inspect.signature(command).parameters.values() if one.name != "wanted"]
    parameters = own + [_parameter(field, one) for field, one in offered.items()]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {one.name: one.annotation for one in parameters}
    return run


def _room_rules(db: Path) -> list[str]:
    with database_at(db) as database, database.read() as connection:
        from warehouse.queries.room_rules import recorded_rules

        return [rule.id for rule in recorded_rules(connection)]


def _parameter(field: str, one: Filter) -> inspect.Parameter:
    option = typer.Option(
        flag(one.name),
        metavar=one.metavar,
        help=one.help,
        rich_help_panel="Filters",
        envvar="HANDAUDIT_TIMEZONE" if field == "timezone" else None,
    )
    # Choices that a function gives are slow to import, and are checked only when one is given.
    text: Any = Literal[one.choices] if one.choices and not callable(one.choices) else str
    return inspect.Parameter(
        field,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[text | None, option],
    )
