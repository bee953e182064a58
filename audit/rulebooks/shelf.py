"""The rulebooks of one run, and which of them governs each hand."""

from copy import deepcopy
from typing import Any

from audit.rulebooks.build import settings_of
from audit.rulebooks.errors import RulebookError, nearest
from audit.rulebooks.merge import merged
from audit.rulebooks.room_rules import RoomRule, as_players_see, rules_of
from audit.setting import Book
from audit.settings import Settings
from ingest.model import Hand
from ingest.sites import site_name


class Rulebooks:
    """A given rulebook that lists a hand's site governs it; else one that lists no sites; else
    the hand's own built-in one."""

    def __init__(self, given: list[Book], built_in: dict[str, Book]) -> None:
        self.given = given
        self.built_in = built_in
        self._general = -1  # an index into `given`
        self._by_site: dict[str, int] = {}
        self._cache: dict[tuple[int, str, str, bool], Settings] = {}
        for index, book in enumerate(given):
            self._assign(index, book)

    def _assign(self, index: int, book: Book) -> None:
        if "sites" not in book:
            if self._general >= 0:
                raise self._clash(self._general, book, "every site")
            self._general = index
        for site in book.get("sites", []):
            other = self._by_site.setdefault(site_name(site).casefold(), index)
            if other != index:
                raise self._clash(other, book, site)

    def _clash(self, other: int, book: Book, sites: str) -> RulebookError:
        return RulebookError(
            f"the rulebooks {self.given[other]['name']} and {book['name']} both govern {sites}; "
            "give each its own `sites`, or let one extend the other"
        )

    def settings_for(self, hand: Hand) -> Settings:
        """Raises RulebookError when the hand needs a built-in rulebook that does not exist."""
        return self.settings(hand.site, hand.rulebook, hand.game, len(hand.seats) == 2)

    def settings(self, site: str, default: str, game: str, two_handed: bool = False) -> Settings:
        """The result is shared between hands, so it must not be changed."""
        index = self._index(site) if self._by_site else self._general
        key = (index, default, game, two_handed)
        settings = self._cache.get(key)
        if settings is None:
            settings = settings_of(self._book(index, default), game, two_handed)
            self._cache[key] = settings
        return settings

    def _index(self, site: str) -> int:
        return self._by_site.get(site_name(site).casefold(), self._general)

    def given_for(self, site: str) -> Book:
        """The given rulebook that governs a site, or an empty one."""
        index = self._index(site)
        return self.given[index] if index >= 0 else {}

    def book_for(self, site: str, default: str) -> Book:
        """All that governs a site's hands, given the built-in rulebook that they name."""
        return self._book(self._index(site), default)

    def room_rules(self) -> dict[str, RoomRule]:
        return {rule.id: rule for book in self.given for rule in rules_of(book)}

    def for_players(self) -> "Rulebooks":
        return Rulebooks([as_players_see(book) for book in self.given], self.built_in)

    def each_settings(self, default: str, game: str) -> list[Settings]:
        """One game's settings under each given rulebook, or under `default` if none is given."""
        indexes = list(range(len(self.given))) or [-1]
        return [settings_of(self._book(index, default), game, False) for index in indexes]

    def _book(self, index: int, default: str) -> Book:
        if index >= 0 and "base" in self.given[index]:
            return self.given[index]
        if default not in self.built_in:
            raise RulebookError(
                f'rulebook: "{default[:60]}" is not a built-in rulebook; '
                f"did you mean {nearest(default, self.built_in)}?"
            )
        book = self.built_in[default]
        return book if index < 0 else merged(book, self.given[index])

    def resolved(self) -> dict[str, Any]:
        """Everything that decides a verdict, as JSON that depends on no file but the lists."""
        return deepcopy({"given": self.given, "built_in": self.built_in})

    @staticmethod
    def from_resolved(resolved: dict[str, Any]) -> "Rulebooks":
        return _restored(resolved["given"], resolved["built_in"])

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self.given, self.built_in)


def _restored(given: list[Book], built_in: dict[str, Book]) -> Rulebooks:
    return Rulebooks(given, built_in)
