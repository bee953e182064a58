"""Opening the database for a command, so that its troubles end in a sentence and status 2."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from handaudit.common import fail, guarded_output

if TYPE_CHECKING:
    from warehouse.database import Database


def login() -> str:
    """The name under which a decision is recorded, unless --who gives another."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        fail("cannot tell who you are; say so with --who")


@contextmanager
def database_at(path: Path) -> Iterator["Database"]:
    with guarded_output():
        import duckdb

        from warehouse.database import Database
        from warehouse.errors import WarehouseError, first_line

        try:
            yield Database(path)
        except WarehouseError as error:
            fail(error)
        except (duckdb.Error, RuntimeError) as error:
            if isinstance(error, duckdb.InterruptException) or str(error) == "Query interrupted":
                raise KeyboardInterrupt from None
            if isinstance(error, RuntimeError):
                raise
            fail(f"cannot use {path}: {first_line(error)}; `handaudit verify` may say why")
