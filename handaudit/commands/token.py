"""`handaudit token`: who may use the server."""

from enum import StrEnum
from typing import Annotated

import typer

from handaudit.common import DEFAULT_DB, DbOption, note, safe
from handaudit.storage import database_at

NameArgument = Annotated[
    str, typer.Argument(metavar="NAME", help="Whose token it is; triage decisions record it.")
]


class Role(StrEnum):
    AUDITOR = "auditor"
    PLAYER = "player"


def add(
    name: NameArgument,
    role: Annotated[
        Role, typer.Option(help="An auditor does everything; a player reads his own hands.")
    ],
    site: Annotated[
        str | None, typer.Option("--site", metavar="SITE", help="The player's site.")
    ] = None,
    player: Annotated[
        str | None, typer.Option("--player", metavar="NAME", help="His name there, exactly.")
    ] = None,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Make a token and print it, this once. From then on the server needs a token, for good.

    Example: handaudit token add ana --role player --site pokerstars --player ana
    """
    with database_at(db) as database:
        from warehouse.tokens import add_token, is_known_player

        print(add_token(database, name, role.value, site, player), flush=True)
        if site and player and not is_known_player(database, site, player):
            note(f"no hand has {player} at {site} yet; `handaudit stats` gives the exact names")


def list_(db: DbOption = DEFAULT_DB) -> None:
    """List the tokens, revoked ones too. The secrets are not stored, so they are not shown."""
    with database_at(db) as database:
        from warehouse.tokens import list_tokens

        rows = [("NAME", "ROLE", "SITE", "PLAYER", "MADE (UTC)", "STATUS")]
        for token in list_tokens(database):
            status = f"revoked {token.revoked_at:%Y-%m-%d %H:%M}" if token.revoked_at else "active"
            name, site, player = (
                safe(text or "-") for text in (token.name, token.site, token.player)
            )
            rows.append(
                (name, token.role, site, player, f"{token.created_at:%Y-%m-%d %H:%M}", status)
            )
        if len(rows) == 1:
            note("there are no tokens, so the server is open to this machine and to no other")
            return
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            print("  ".join(map(str.ljust, row, widths)).rstrip())


def revoke(name: NameArgument, db: DbOption = DEFAULT_DB) -> None:
    """Refuse a token from now on, in a running server too."""
    with database_at(db) as database:
        from warehouse.tokens import list_tokens, revoke_token

        revoke_token(database, name)
        print(f"Revoked {safe(name)}.")
        if all(token.revoked_at for token in list_tokens(database)):
            note("no token is left, so the server admits nobody until you add one")


def register(app: typer.Typer) -> None:
    tokens = typer.Typer(no_args_is_help=True, help="Add, list and revoke the server's tokens.")
    tokens.command()(add)
    tokens.command("list")(list_)
    tokens.command()(revoke)
    app.add_typer(tokens, name="token")
