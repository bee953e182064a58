"""Access tokens. Only their hashes are stored, and a revoked one stays on record."""

import hashlib
import secrets
from datetime import UTC, datetime
from typing import Final, NamedTuple

from ingest.sites import site_name
from warehouse.database import Connection, Database, scalar
from warehouse.errors import WarehouseError
from warehouse.queries.scope import EVERYTHING, Scope

AUDITOR: Final = "auditor"
PLAYER: Final = "player"

PREFIX: Final = "ha_"  # so that a token never starts with a dash, and a secret scanner can spot it
LONGEST_NAME: Final = 100


class TokenError(WarehouseError):
    pass


class Token(NamedTuple):
    name: str
    role: str
    site: str | None
    player: str | None
    hash: str
    created_at: datetime
    revoked_at: datetime | None

    @property
    def scope(self) -> Scope:
        return EVERYTHING if self.role == AUDITOR else Scope(self.site or "", self.player or "")


def hash_of(secret: str) -> str:
    """A token is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def add_token(
    database: Database, name: str, role: str, site: str | None = None, player: str | None = None
) -> str:
    """Gives the secret, which is never known again. Makes the database if need be."""
    _check(name, role, site, player)
    secret = PREFIX + secrets.token_urlsafe(32)
    database.create()
    with database.write() as connection:
        if _is_active(connection, name):
            raise TokenError(f"there is already a token named {name}; revoke it, or name another")
        connection.execute(
            "INSERT INTO api_tokens (name, role, site, player, hash, created_at)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            [name, role, site, player, hash_of(secret), _now()],
        )
    return secret


def revoke_token(database: Database, name: str) -> None:
    with database.write() as connection:
        if not (name.isprintable() and _is_active(connection, name)):
            raise TokenError(f"no active token is named {name}; `handaudit token list` names them")
        connection.execute(
            "UPDATE api_tokens SET revoked_at = ? WHERE name = ? AND revoked_at IS NULL",
            [_now(), name],
        )


def list_tokens(database: Database) -> list[Token]:
    """Every token ever made, oldest first."""
    with database.read() as connection:
        sql = f"SELECT {', '.join(Token._fields)} FROM api_tokens ORDER BY created_at, name"
        return [Token(*row) for row in connection.execute(sql).fetchall()]


def is_known_player(database: Database, site: str, player: str) -> bool:
    with database.read() as connection:
        sql = "SELECT 1 FROM derived_players WHERE site = ? AND player = ? LIMIT 1"
        return bool(scalar(connection, sql, [site, player]))


def follow_site_names(connection: Connection) -> None:
    """Move players' tokens to their site's one name, once no hand has the old spelling."""
    sql = "SELECT site FROM api_tokens WHERE site IS NOT NULL EXCEPT SELECT site FROM players"
    for (site,) in connection.execute(sql).fetchall():
        connection.execute("UPDATE api_tokens SET site = ? WHERE site = ?", [site_name(site), site])


def _check(name: str, role: str, site: str | None, player: str | None) -> None:
    if not (name.strip() and name.isprintable() and len(name) <= LONGEST_NAME):
        raise TokenError(f"a token's name is 1 to {LONGEST_NAME} printable characters")
    if role not in (AUDITOR, PLAYER):
        raise TokenError(f"a token's role is {AUDITOR} or {PLAYER}")
    if role == AUDITOR and (site is not None or player is not None):
        raise TokenError("an auditor sees everything; --site and --player go with --role player")
    if role == PLAYER and not (site and player):
        raise TokenError("a player's token needs --site and --player")
    if any(text != text.encode(errors="replace").decode() for text in (site or "", player or "")):
        raise TokenError("--site and --player must be UTF-8 text")


def _is_active(connection: Connection, name: str) -> bool:
    sql = "SELECT 1 FROM api_tokens WHERE name = ? AND revoked_at IS NULL"
    return bool(scalar(connection, sql, [name]))


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)
