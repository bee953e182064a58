"""Tags as people write them, and finding what one author has tagged."""

from typing import Final, NamedTuple

from warehouse.sql import Sql, Where, bind

ANY: Final = "any"
LONGEST_TAG: Final = 40


class Author(NamedTuple):
    """An auditor goes by his token's name. A player is the same author with any of his tokens."""

    name: str
    site: str = ""  # a player's

    def wrote(self) -> Where:
        return Where().equal(author=self.name, author_site=self.site)


# Whoever uses the command line, or a server that has no tokens.
LOCAL_AUTHOR: Final = Author("local")


class Tagged(NamedTuple):
    tag: str
    author: Author = LOCAL_AUTHOR


def tag_of(text: str) -> str:
    """Letter case, spacing and a # in front make no other tag."""
    tag = " ".join(text.lower().split()).lstrip("# ")
    if not 0 < len(tag) <= LONGEST_TAG or "," in tag or min(tag) < " ":
        raise ValueError(f"a tag is 1 to {LONGEST_TAG} characters of text, with no comma")
    return tag


def tagged(text: str) -> Tagged:
    return Tagged(tag_of(text))


def notes_with(wanted: Tagged) -> Where:
    own = wanted.author.wrote()
    return own if wanted.tag == ANY else own.add("list_contains(tags, ?)", wanted.tag)


def hands(wanted: Tagged) -> Sql:
    return _noted("hand_id", wanted)


def players(wanted: Tagged) -> Sql:
    return _noted("player", wanted)


def _noted(column: str, wanted: Tagged) -> Sql:
    """The first test is implied by the second, but can be made during the scan."""
    sql = f"""{column} IN (SELECT {column} FROM notes WHERE ?)
        AND (site, {column}) IN (SELECT (site, {column}) FROM notes WHERE ?)"""
    return bind(sql, notes_with(wanted), notes_with(wanted))
