"""Whose results a page shows: one name at one site, or several that were joined."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from dashboards.visit import Visit
from ingest.model import TOURNAMENT_CHIPS
from warehouse import stats
from warehouse.database import Connection
from warehouse.filters import Filters
from warehouse.names import Name, list_people, person_of, sites_of
from warehouse.queries.browsing import find_player
from warehouse.queries.errors import NotFound
from warehouse.stats.results import Player

Choices = dict[str, list[str]]


@dataclass(frozen=True)
class Subject:
    title: str
    query: dict[str, str]  # the filters that name him
    names: list[Name]
    played: list[Player]  # those of his names that have hands
    read_choices: Callable[[], Choices]
    joined_as: str | None = None  # if he is only one of somebody's names

    @cached_property
    def choices(self) -> Choices:
        """Only a page with a form needs them, and must ask while its connection is open."""
        return self.read_choices()

    @property
    def whose(self) -> Filters:
        site, player, person = map(self.query.get, ("site", "player", "person"))
        return Filters(site=site, player=player, person=person)

    @property
    def is_joined(self) -> bool:
        return "person" in self.query

    @property
    def is_own(self) -> bool:
        """Whether the histories are his own, rather than those of people whom he met."""
        return self.is_joined or not self.played or bool(self.played[0]["hero_hands"])

    def in_one_currency(self, connection: Connection, wanted: Filters) -> Filters:
        """Unless one is asked for, the commonest that is not a tournament's."""
        if wanted.currency is not None:
            return wanted
        narrowed = len(wanted.in_use()) > len(self.query)
        played = (stats.choices(connection, wanted) if narrowed else self.choices)["currency"]
        currency = min(played, key=lambda name: name == TOURNAMENT_CHIPS, default=None)
        return replace(wanted, currency=currency)


def subject_of(visit: Visit, connection: Connection) -> Subject | None:
    """With nobody named, whoever saved the histories. From here on, every link names him."""
    site, player, person = map(visit.given.get, ("site", "player", "person"))
    if person is not None:
        return _joined(visit, connection, person)
    who = find_player(connection, visit.scope, site, player)
    if who is not None:
        name = Name(site=who["site"], player=who["player"])
    elif player is None:
        return None
    elif named := sites_of(connection, visit.scope.statistics(Filters(site=site, player=player))):
        name = Name(site=named[0], player=player)
    else:
        raise NotFound("There is no such player. Names are matched exactly, capitals included.")
    person = person_of(connection, name.site, name.player) if visit.is_auditor else None
    if person is not None and not (site or player):
        return _joined(visit, connection, person)
    visit.given |= name.model_dump()
    choices = partial(stats.choices, connection, Filters(site=name.site, player=name.player))
    return Subject(name.player, name.model_dump(), [name], [who] if who else [], choices, person)


def _joined(visit: Visit, connection: Connection, person: str) -> Subject:
    wanted = visit.scope.allowed(Filters(person=person))
    found = list_people(connection, person)
    if not found:
        raise NotFound("No names are joined under this one. They may have been separated.")
    visit.given["person"] = person
    played = stats.list_players(connection, wanted)
    choices = partial(stats.choices, connection, wanted)
    return Subject(person, {"person": person}, found[0].names, played, choices)
