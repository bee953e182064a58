"""Tags and notes on hands and players. Only their author reads them."""

from collections.abc import Iterable
from typing import Annotated, Final, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from ingest.sites import site_name
from warehouse.database import Connection, Database, records, scalar
from warehouse.errors import BadEntry, StaleDecision
from warehouse.filters.tags import ANY, Author, Tagged, notes_with, tag_of
from warehouse.queries.errors import NotFound
from warehouse.queries.hand import visible_hand
from warehouse.queries.paging import Page, Paging, page_of, place_in
from warehouse.queries.scope import Scope
from warehouse.queries.values import Record, Stated, Time
from warehouse.sql import Where, bind

MOST_TAGS: Final = 20  # on one hand or player
LONGEST_TEXT: Final = 10_000

Tag = Annotated[str, AfterValidator(tag_of)]
Name = tuple[str, str]  # a site, and a hand's id or a player's name there


class Note(Record):
    """All that one author has written on one hand, or on one player."""

    site: str
    hand_id: Stated = None
    player: Stated = None
    tags: list[str] = Field(default=[], description="In small letters, in the order added.")
    text: str = ""
    changed_at: Time | None = Field(default=None, description="Null if nothing is written.")


class TagCount(Record):
    tag: str
    hands: int
    players: int


class Change(BaseModel):
    """Sending the same change twice does no harm. What it leaves out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    site: str
    hand_id: str = ""
    player: str = ""
    add: list[Tag] = Field(default=[], max_length=MOST_TAGS, description="Tags to put on.")
    remove: list[Tag] = Field(default=[], max_length=MOST_TAGS, description="Tags to take off.")
    text: str | None = Field(default=None, max_length=LONGEST_TEXT, description="The new note.")
    seen: str | None = Field(
        default=None, description="The `text` that you read. If it differs, the answer is 409."
    )

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if bool(self.hand_id) == bool(self.player):
            raise ValueError("give either a hand_id or a player")
        return self

    def subject(self) -> dict[str, str]:
        return {"site": self.site, "hand_id": self.hand_id, "player": self.player}


class Search(Paging):
    site: str | None = None
    hand_id: str | None = None
    player: str | None = None
    tag: Tag = Field(default=ANY, description="Only those with this tag.")


def write(database: Database, author: Author, scope: Scope, change: Change) -> Note:
    """A note that is left with no tags and no text is deleted."""
    this = author.wrote().equal(**change.subject())
    with database.write() as connection:
        stored = _select(connection, this)
        if not stored:  # what he has written stays his to change, even if its hands are withdrawn
            _require_subject(connection, scope, change)
        blank = Note.model_validate(change.subject())
        tags, text = _changed(stored[0] if stored else blank, change)
        connection.execute(*bind("DELETE FROM written_notes WHERE ?", this))
        if not (tags or text):
            return blank
        sql = "INSERT INTO written_notes VALUES (?, ?, ?, ?, ?, ?, ?, now() AT TIME ZONE 'UTC')"
        connection.execute(sql, [*author, *change.subject().values(), tags, text])
        return _select(connection, this)[0]


def _changed(note: Note, change: Change) -> tuple[list[str], str]:
    tags = [tag for tag in dict.fromkeys(note.tags + change.add) if tag not in change.remove]
    if ANY in tags:
        raise BadEntry(f"The word {ANY} searches for every tag, so it cannot be one.")
    if len(tags) > MOST_TAGS:
        raise BadEntry(f"There is room for {MOST_TAGS} tags; take one off first.")
    text = note.text if change.text is None else change.text.strip()
    if text != note.text and change.seen not in (None, note.text):
        became = f'now reads "{note.text[:200]}"' if note.text else "has been deleted"
        raise StaleDecision(f"Your note was changed elsewhere meanwhile, and {became}.")
    return tags, text


def _require_subject(connection: Connection, scope: Scope, change: Change) -> None:
    """To a player, somebody whom he never sat with is as unknown as one who does not exist."""
    if change.hand_id:
        visible_hand(connection, scope, change.site, change.hand_id)
        return
    seats = scope.hands(Where()).equal(site=change.site, player=change.player)
    is_person = scalar(connection, *bind("SELECT is_person FROM seats WHERE ? LIMIT 1", seats))
    if is_person is None:
        raise NotFound("There is no such player.")
    if not is_person:
        raise BadEntry("This name does not stand for one player, so write on the hand instead.")


def on_hands(connection: Connection, author: Author, hands: Iterable[Name]) -> dict[Name, Note]:
    """A note for each, which is blank if he has written nothing."""
    return _on(connection, author, "hand_id", set(hands))


def on_players(connection: Connection, author: Author, players: Iterable[Name]) -> dict[Name, Note]:
    return _on(connection, author, "player", set(players))


def _on(connection: Connection, author: Author, column: str, names: set[Name]) -> dict[Name, Note]:
    among = author.wrote().add(f"list_contains(?, {column})", [name for _, name in names])
    found = {(note.site, getattr(note, column)): note for note in _select(connection, among)}
    return {
        (site, name): found.get((site, name)) or Note.model_validate({"site": site, column: name})
        for site, name in names
    }


def list_notes(connection: Connection, author: Author, search: Search) -> Page[Note]:
    where = notes_with(Tagged(search.tag, author))
    where.equal(site=search.site, hand_id=search.hand_id, player=search.player)
    if after := place_in(search.cursor, "notes", str, str, str):
        where.add("(site, hand_id, player) > (?, ?, ?)", *after)
    found = _select(connection, where, search.limit + 1)
    return page_of(
        found,
        search.limit,
        "notes",
        lambda last: (last.site, last.hand_id or "", last.player or ""),
    )


def count_tags(connection: Connection, author: Author) -> list[TagCount]:
    """The most used first."""
    sql = """SELECT tag, count_if(hand_id <> '') AS hands, count_if(player <> '') AS players
        FROM (SELECT unnest(tags) AS tag, hand_id, player FROM notes WHERE ?)
        GROUP BY tag ORDER BY count(*) DESC, tag"""
    return [TagCount(**row) for row in records(connection, *bind(sql, author.wrote()))]


def follow_site_names(connection: Connection) -> None:
    """Move notes to their site's one name, once no hand has the old spelling."""
    for column in ("site", "author_site"):
        sql = f"SELECT {column} FROM written_notes EXCEPT SELECT site FROM players"
        for (site,) in connection.execute(sql).fetchall():
            sql = f"UPDATE written_notes SET {column} = ? WHERE {column} = ?"
            connection.execute(sql, [site_name(site), site])


def _select(connection: Connection, where: Where, limit: int | None = None) -> list[Note]:
    sql = f"SELECT {Note.columns()} FROM notes WHERE ? ORDER BY site, hand_id, player LIMIT ?"
    return [Note(**row) for row in records(connection, *bind(sql, where, limit))]
