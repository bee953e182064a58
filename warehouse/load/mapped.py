"""What a mapping need not fetch again."""

from collections.abc import Iterator
from typing import Final

from warehouse.database import Database, scalar

_READ_BEFORE: Final = """
SELECT count(*) FROM runs
WHERE status = 'finished' AND mapping = $2 AND list_contains(paths::JSON::VARCHAR[], $1)
"""
_OF_SITE: Final = "FROM standing_hands WHERE site = $1::JSON ->> 'site'"
_IDS: Final = f"SELECT hand_id {_OF_SITE}"
_DIGESTS: Final = (
    f"SELECT md5(text) FROM stored_texts WHERE hand_key IN (SELECT hand_key {_OF_SITE})"
)


def stored_marks(database: Database, path: str, mapping: str, by_id: bool) -> Iterator[str]:
    """The id of each hand that stands for the mapping's site, or else the MD5 of its text.

    There are none until this very mapping has read this path to its end. So a changed mapping is
    applied to every hand, and no night's fetch depends on when a hand arrived.
    """
    database.create()
    with database.read() as connection:
        if scalar(connection, _READ_BEFORE, [path, mapping]):
            connection.execute(_IDS if by_id else _DIGESTS, [mapping])
            while some := connection.fetchmany(10_000):
                yield from (mark for (mark,) in some)
