"""What a bundle holds, and the name that each part has in it."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Final, NamedTuple

from audit.rulebooks.room_rules import TOPIC, rules_of
from audit.rules.catalogue import RULES
from audit.setting import Book
from integrity.results import Lead
from integrity.review import find_lead
from warehouse.database import Connection, Database
from warehouse.evidence import chain
from warehouse.filters import BadFilter, Filters
from warehouse.queries.choosing import choose_hands
from warehouse.queries.exhibits import Copy, Exhibit, exhibits
from warehouse.queries.records import Finding, HandDetail, HandRow
from warehouse.queries.scope import Scope

_LONGEST_NAME: Final = 48


class Check(NamedTuple):
    """One rule, built in or the room's own, as it applied to one hand."""

    id: str
    topic: str
    fault: str
    clause: str
    gap: str  # why it could not be checked, or not in full


class Entry(NamedTuple):
    """One hand of a bundle."""

    number: int
    exhibit: Exhibit
    rulebook: str  # its file

    @property
    def hand(self) -> HandDetail:
        return self.exhibit.hand.detail

    @property
    def folder(self) -> str:
        return f"hands/{numbered(self.number, f'{self.hand.site} {self.hand.hand_id}')}"

    @property
    def originals(self) -> dict[str, Copy]:
        copies = enumerate(self.exhibit.copies, 1)
        return {f"{self.folder}/original-{number}.txt": copy for number, copy in copies}

    def checks(self) -> dict[str, Check]:
        gaps = {gap.rule: gap.reason for gap in self.hand.unchecked}
        built_in = [rule for rule in RULES.values() if self.hand.game in rule.games]
        rules = [(rule.id, rule.topic, rule.summary, rule.clause) for rule in built_in]
        rules += [(own.id, TOPIC, own.summary, "") for own in rules_of(self.exhibit.rulebook)]
        return {rule[0]: Check(*rule, gaps.get(rule[0], "")) for rule in rules}

    @property
    def errors(self) -> list[Finding]:
        return self._standing("error")

    @property
    def warnings(self) -> list[Finding]:
        return self._standing("warning")

    @property
    def dismissed(self) -> list[Finding]:
        return [finding for finding in self.hand.findings if finding.status == "dismissed"]

    def _standing(self, severity: str) -> list[Finding]:
        return [f for f in self.hand.findings if f.severity == severity and f.status != "dismissed"]


class Bundle(NamedTuple):
    scope: Scope
    entries: list[Entry]
    rulebooks: dict[str, Book]  # by file
    digest: str  # of the whole database, as it stood
    made_at: datetime
    lead: Lead | None = None  # which its hands were chosen to show


def gather(connection: Connection, scope: Scope, hands: Sequence[HandRow]) -> Bundle:
    """Everything in it is already as `scope` may see it."""
    entries = []
    books: dict[str, Book] = {}
    for number, one in enumerate(exhibits(connection, scope, hands), 1):
        new = f"rulebooks/{numbered(len(books) + 1, one.rulebook['name'])}.json"
        file = next((file for file, book in books.items() if book == one.rulebook), new)
        books[file] = one.rulebook
        entries.append(Entry(number, one, file))
    return Bundle(scope, entries, books, chain.head(connection)[1], datetime.now(UTC))


def gather_lead(
    database: Database, scope: Scope, wanted: Filters, lead_id: str, others: bool
) -> Bundle:
    """`wanted` are the filters under which it was seen. `others` is whether more was asked for."""
    lead = find_lead(database, scope, wanted, lead_id)
    if others:
        raise BadFilter("lead", "a lead's bundle takes no other hands, and has no player's copy")
    with database.read() as connection:
        hands = choose_hands(connection, scope, Filters(site=lead.site), lead.hands)
        return gather(connection, scope, hands)._replace(lead=lead)


def numbered(number: int, name: str) -> str:
    """The number keeps names apart, and off those that Windows reserves."""
    return f"{number:03}-{plain(name)}".rstrip("-")


def plain(name: str) -> str:
    """What any file system, address or header takes of someone else's name."""
    return "-".join(re.findall("[A-Za-z0-9]+", name))[:_LONGEST_NAME]
