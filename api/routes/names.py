"""Names that are joined as one player."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from api.context import TheDatabase, TheScope
from warehouse import names
from warehouse.names import Name, Person
from warehouse.queries.paging import Page

router = APIRouter(tags=["players"])


class Names(BaseModel):
    person: str = Field(description="What the filter `person` takes.")
    names: list[Name] = Field(default=[], max_length=1000)


@router.get("/names")
def list_joined_names(database: TheDatabase, scope: TheScope) -> Page[Person]:
    """Every joined player, with his names, as one page. For auditors."""
    scope.require_auditor("read names that are joined")
    with database.read() as connection:
        return Page(items=names.list_people(connection), next=None)


@router.post("/names/join")
def join_names(database: TheDatabase, scope: TheScope, given: Names) -> Person:
    """Add names to a joined player, who is made if need be. For auditors."""
    scope.require_auditor("join names")
    return names.join(database, given.person, given.names)


@router.post("/names/separate")
def separate_names(database: TheDatabase, scope: TheScope, given: Names) -> Person:
    """Undo the join for these names, or with none for all of his. For auditors."""
    scope.require_auditor("separate names")
    return names.separate(database, given.person, given.names)
