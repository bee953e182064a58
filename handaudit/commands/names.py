"""`handaudit names`: one player's names at several sites."""

from typing import TYPE_CHECKING, Annotated

import typer

from handaudit.common import DEFAULT_DB, DbOption, fail, note, safe
from handaudit.storage import database_at

if TYPE_CHECKING:
    from warehouse.names import Name, Person

PersonArgument = Annotated[
    str, typer.Argument(metavar="PERSON", help="What to call him; --person takes it.")
]
NAMES = typer.Argument(metavar="SITE:NAME...", help="Such as pokerstars:ana.", show_default=False)


def join(
    person: PersonArgument, names: Annotated[list[str], NAMES], db: DbOption = DEFAULT_DB
) -> None:
    """Join names as one player, or add to those that he has.

    Example: handaudit names join Ana pokerstars:ana77 ggpoker:Hero
    """
    with database_at(db) as database:
        from warehouse.names import join

        print(_line(join(database, person, _parsed(names))))


def separate(
    person: PersonArgument,
    names: Annotated[list[str] | None, NAMES] = None,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Undo a join, for these names or else for all of his."""
    with database_at(db) as database:
        from warehouse.names import separate

        print(_line(separate(database, person, _parsed(names or []))))


def list_(db: DbOption = DEFAULT_DB) -> None:
    """List the joined players, and the histories' own names that are not joined."""
    with database_at(db) as database, database.read() as connection:
        from warehouse.names import list_people, own_names

        people, loose = list_people(connection), own_names(connection)
    for person in people:
        print(_line(person))
    if loose:
        print(f"Own names that are not joined: {_listed(loose)}")
    elif not people:
        note("no names are joined, and no history says whose it is")


def _parsed(texts: list[str]) -> list["Name"]:
    from warehouse.names import Name

    parts = [text.partition(":") for text in texts]
    for site, _, player in parts:
        if not (site and player):
            fail(f"write {site or player} as SITE:NAME, such as pokerstars:ana")
    return [Name(site=site, player=player) for site, _, player in parts]


def _line(person: "Person") -> str:
    return f"{safe(person.person)}: {_listed(person.names) or 'no names are joined'}"


def _listed(names: list["Name"]) -> str:
    return safe(", ".join(f"{name.site}:{name.player}" for name in names))


def register(app: typer.Typer) -> None:
    names = typer.Typer(no_args_is_help=True, help="Join one player's names at several sites.")
    names.command()(join)
    names.command()(separate)
    names.command("list")(list_)
    app.add_typer(names, name="names")
