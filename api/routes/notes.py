"""Tags and notes. Each token reads and writes only its own."""

from typing import Annotated

from fastapi import APIRouter, Query

from api.context import TheDatabase, TheViewer
from warehouse import notes
from warehouse.notes import Change, Note, Search, TagCount
from warehouse.queries.paging import Page

router = APIRouter(tags=["notes"])


@router.get("/notes")
def list_notes(
    database: TheDatabase, viewer: TheViewer, search: Annotated[Search, Query()]
) -> Page[Note]:
    """Your own tags and notes, on hands and on players."""
    with database.read() as connection:
        return notes.list_notes(connection, viewer.author, search)


@router.post("/notes")
def write_note(database: TheDatabase, viewer: TheViewer, change: Change) -> Note:
    """Tag a hand or a player, take tags off, or write a note. Nobody else can read it."""
    return notes.write(database, viewer.author, viewer.scope, change)


@router.get("/tags")
def list_tags(database: TheDatabase, viewer: TheViewer) -> Page[TagCount]:
    """The tags that you have used, the commonest first, as one page."""
    with database.read() as connection:
        return Page(items=notes.count_tags(connection, viewer.author), next=None)
