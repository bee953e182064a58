"""Money at stake, the ledger's balances, rake, and the findings that matter most."""

from typing import Final, NamedTuple

from ingest.model import CHIPS, PLAY_MONEY, TOURNAMENT_CHIPS
from warehouse.database import Connection
from warehouse.filters import About
from warehouse.ledger import reading
from warehouse.queries.findings import select_findings
from warehouse.queries.records import Finding
from warehouse.queries.values import Money, Record
from warehouse.report.request import Selection
from warehouse.report.rows import Listed, listed
from warehouse.sql import Where, bind

MOST_CURRENCIES: Final = 200
MOST_FINDINGS: Final = 40

_CASH_FIRST: Final = f"currency IN ('{PLAY_MONEY}', '{TOURNAMENT_CHIPS}'), currency = '{CHIPS}'"
_PURSES: Final = """
SELECT currency,
    coalesce(sum(hands) FILTER (NOT earlier), 0) AS hands,
    coalesce(sum(rake) FILTER (NOT earlier), 0) AS rake,
    coalesce(sum(rake) FILTER (earlier), 0) AS rake_before,
    coalesce(sum(fees) FILTER (NOT earlier), 0) AS fees,
    coalesce(sum(amount) FILTER (stands AND NOT earlier), 0) AS at_stake,
    coalesce(sum(amount) FILTER (stands AND earlier), 0) AS at_stake_before,
    coalesce(sum(amount) FILTER (stands AND status = 'confirmed' AND NOT earlier), 0) AS confirmed,
    coalesce(sum(amount) FILTER (severity = 'error' AND NOT (stands OR earlier)), 0) AS dismissed
FROM (
    FROM all_played
    UNION ALL BY NAME
    SELECT earlier, currency, severity, status, amount,
        severity = 'error' AND status <> 'dismissed' AS stands
    FROM all_found
)
GROUP BY ALL
"""
# Amounts in two currencies cannot be ranked. So a row's `place` is how far down its own currency's
# list it comes, and each currency fills a cut list in proportion, starting with its largest.
_LARGEST: Final = """
SELECT hand_key, ordinal, severity, currency, amount,
    count(*) OVER (PARTITION BY severity, currency) AS peers,
    (row_number() OVER (
        PARTITION BY severity, currency ORDER BY amount DESC, hand_key, ordinal
    ) - 1) / peers AS place
FROM found WHERE status <> 'dismissed'
"""


class Purse(Record):
    currency: str
    hands: int
    rake: Money
    rake_before: Money
    fees: Money
    at_stake: Money  # in errors that are not dismissed
    at_stake_before: Money
    confirmed: Money
    dismissed: Money


class Accounts(NamedTuple):
    """The ledger, for the hands of the report's findings. Its balances are never cut short."""

    balances: list[reading.Balance]
    totals: list[reading.Sums]
    changed: Listed[reading.Entry]  # at any time, since the change may be news when the hand is not


def purses(connection: Connection) -> list[Purse]:
    order = f"at_stake = 0, {_CASH_FIRST}, hands DESC, currency"
    return listed(connection, Purse, bind(_PURSES), order, MOST_CURRENCIES).rows


def accounts(connection: Connection, selection: Selection) -> Accounts:
    where = Where().add(
        "hand_key IN (SELECT hand_key FROM found) OR status = 'gone' AND ?",
        selection.hands(selection.span),
    )
    where.add("status <> 'dismissed' OR paid > 0 OR clawed_back > 0")
    balances = reading.balances(connection, where).items
    balances.sort(key=lambda row: (row.currency, -(row.balance or 0)))
    changed = bind("FROM ledger WHERE changed > 0 AND ?", selection.filters.where(About.PLAY))
    return Accounts(
        balances,
        reading.totals(connection, where),
        listed(connection, reading.Entry, changed, "hand_key DESC, player", MOST_FINDINGS),
    )


def largest(connection: Connection) -> Listed[Finding]:
    """Errors before warnings, and the most money first. Dismissed findings are left out."""
    order = f"severity, amount = 0, {_CASH_FIRST}, place, peers DESC, currency"
    places: Listed[dict[str, int]] = listed(connection, dict, bind(_LARGEST), order, MOST_FINDINGS)
    where = Where().among([row["hand_key"] for row in places.rows])
    found = {(one.hand_key, one.ordinal): one for one in select_findings(connection, where)}
    return Listed([found[row["hand_key"], row["ordinal"]] for row in places.rows], places.total)
