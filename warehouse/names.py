"""Joining a player's names, at one site or several, so that his results can be read as one.

A join is the user's word and no evidence. It changes no hand, and no token follows it.
"""

from collections.abc import Sequence
from typing import Final

from ingest.sites import site_name
from warehouse.database import Connection, Database, records, scalar
from warehouse.errors import BadJoin
from warehouse.filters import Filters
from warehouse.queries.values import Record
from warehouse.remembered import remembered
from warehouse.sql import Sql, Where, bind
from warehouse.stats.counted import among

LONGEST: Final = 100

# Somebody may be known from summaries alone.
_KNOWN: Final = """SELECT site, player FROM derived_players WHERE ?
    UNION SELECT site, player FROM derived_results WHERE own AND ?"""


class Name(Record):
    site: str
    player: str


class Person(Record):
    person: str
    names: list[Name]


def list_people(connection: Connection, person: str | None = None) -> list[Person]:
    sql = """SELECT person, list({'site': site, 'player': player} ORDER BY site, player)
        FROM joined_names WHERE ? GROUP BY person ORDER BY person"""
    rows = connection.execute(*bind(sql, Where().equal(person=person))).fetchall()
    return [Person(person=one, names=names) for one, names in rows]


def person_of(connection: Connection, site: str, player: str) -> str | None:
    sql = "SELECT person FROM joined_names WHERE site = ? AND player = ?"
    found: str | None = scalar(connection, *bind(sql, site, player))
    return found


def own_names(connection: Connection) -> list[Name]:
    """Those whose own histories or summaries were imported, and who are joined with nobody."""
    sql = bind("FROM ? ORDER BY ALL", _own(connection))
    return [Name(**row) for row in records(connection, *sql)]


def other_own_names(connection: Connection, but: list[Name], most: int) -> tuple[list[Name], int]:
    """The first few of those, and how many there are. A room may have thousands."""
    sql = "SELECT *, count(*) OVER () AS names FROM ? ORDER BY ALL LIMIT ?"
    rows = remembered(connection, *bind(sql, _own(connection, but), most))
    first = [Name(site=row["site"], player=row["player"]) for row in rows]
    return first, rows[0]["names"] if rows else 0


def _own(connection: Connection, but: Sequence[Name] = ()) -> Sql:
    """The joined names go in as values, so that the answer can be remembered."""
    joined = connection.execute("SELECT site, player FROM joined_names ORDER BY ALL").fetchall()
    left_out = among(joined + [(name.site, name.player) for name in but])
    sql = f"(FROM ({_KNOWN}) WHERE NOT ?)"
    return bind(sql, bind("hero_hands > 0"), bind("player <> ''"), left_out)


def sites_of(connection: Connection, wanted: Filters) -> list[str]:
    """Those at which the player asked for has hands or summaries."""
    named = Where().equal(site=wanted.site, player=wanted.player)
    return sorted(site for site, _ in connection.execute(*bind(_KNOWN, named, named)).fetchall())


def join(database: Database, person: str, names: Sequence[Name]) -> Person:
    """Add these to the person's names: all of them, or none. Doing it twice changes nothing."""
    person = person.strip()
    if not (person and person.isprintable() and len(person) <= LONGEST):
        raise BadJoin(f"a joined player's name is 1 to {LONGEST} printable characters")
    if not names:
        raise BadJoin("no name was chosen, so nothing was joined")
    with database.write() as connection:
        for name in names:
            site, player = _stored(connection, name)
            owner = person_of(connection, site, player)
            if owner is None:
                connection.execute(
                    "INSERT INTO joined_names VALUES (?, ?, ?)", [person, site, player]
                )
            elif owner != person:
                raise BadJoin(f"{player} at {site} is joined as {owner}; separate it first")
        return list_people(connection, person)[0]


def separate(database: Database, person: str, names: Sequence[Name] = ()) -> Person:
    """Undo the join for these names, or else for all of his. Gives what is left of him."""
    with database.write() as connection:
        found = list_people(connection, person)
        if not found:
            raise BadJoin(f"no names are joined as {person}")
        left = {(site_name(one.site), one.player): one for one in found[0].names}
        for site, player in {(site_name(one.site), one.player) for one in names} or set(left):
            if (site, player) not in left:
                raise BadJoin(f"{player} at {site} is not one of the names of {person}")
            where = Where().equal(**left.pop((site, player)).model_dump())
            connection.execute(*bind("DELETE FROM joined_names WHERE ?", where))
    return Person(person=person, names=list(left.values()))


def follow_site_names(connection: Connection) -> None:
    """Move names to their site's one spelling, once no hand has the old one."""
    sql = "SELECT site, player FROM joined_names ANTI JOIN players USING (site)"
    for site, player in connection.execute(sql).fetchall():
        if site_name(site) != site:
            where = Where().equal(site=site, player=player)
            if person_of(connection, site_name(site), player) is None:
                change = bind("UPDATE joined_names SET site = ? WHERE ?", site_name(site), where)
            else:
                change = bind("DELETE FROM joined_names WHERE ?", where)
            connection.execute(*change)


def _stored(connection: Connection, name: Name) -> tuple[str, str]:
    """The name as the database has it. The site may be spelt in any of its ways."""
    sites = sites_of(connection, Filters(player=name.player))
    for site in (name.site, site_name(name.site)):
        if site in sites:
            return site, name.player
    hint = f"that name is at {', '.join(sites)}" if sites else "capitals must match"
    raise BadJoin(f"nobody is called {name.player} at {name.site}; {hint}")
