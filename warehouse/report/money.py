"""Money at stake, who was under- or overpaid, rake, and the findings that matter most."""

from typing import Final

from ingest.model import CHIPS, PLAY_MONEY, TOURNAMENT_CHIPS
from warehouse.database import Connection
from warehouse.queries.findings import select_findings
from warehouse.queries.records import Finding
from warehouse.queries.values import Money, Record
from warehouse.report.rows import Listed, listed
from warehouse.sql import Where, bind

MOST_CURRENCIES: Final = 200
MOST_PLAYERS: Final = 30
MOST_FINDINGS: Final = 40

_CASH_FIRST: Final = f"currency IN ('{PLAY_MONEY}', '{TOURNAMENT_CHIPS}'), currency = '{CHIPS}'"
_OWED: Final = """(
    SELECT site, currency, status, unnest(owed, recursive := true)
    FROM found WHERE status <> 'dismissed'
)"""
_PURSES: Final = f"""
SELECT currency,
    coalesce(sum(hands) FILTER (NOT earlier), 0) AS hands,
    coalesce(sum(rake) FILTER (NOT earlier), 0) AS rake,
    coalesce(sum(rake) FILTER (earlier), 0) AS rake_before,
    coalesce(sum(fees) FILTER (NOT earlier), 0) AS fees,
    coalesce(sum(amount) FILTER (stands AND NOT earlier), 0) AS at_stake,
    coalesce(sum(amount) FILTER (stands AND earlier), 0) AS at_stake_before,
    coalesce(sum(amount) FILTER (stands AND status = 'confirmed' AND NOT earlier), 0) AS confirmed,
    coalesce(sum(amount) FILTER (severity = 'error' AND NOT (stands OR earlier)), 0) AS dismissed,
    coalesce(sum(due) FILTER (due > 0), 0) AS underpaid,
    coalesce(-sum(due) FILTER (due < 0), 0) AS overpaid
FROM (
    FROM all_played
    UNION ALL BY NAME
    SELECT earlier, currency, severity, status, amount,
        severity = 'error' AND status <> 'dismissed' AS stands
    FROM all_found
    UNION ALL BY NAME
    SELECT currency, amount AS due FROM {_OWED}
)
GROUP BY ALL
"""
# Amounts in two currencies cannot be ranked. So a row's `place` is how far down its own currency's
# list it comes, and each currency fills a cut list in proportion, starting with its largest.
_PLAYERS: Final = f"""
SELECT *, count(*) OVER (PARTITION BY currency) AS peers, (row_number() OVER (
    PARTITION BY currency ORDER BY greatest(underpaid, overpaid) DESC, site, player
) - 1) / peers AS place
FROM (
    SELECT site, player, currency, count(*) AS findings, sum(amount) AS balance,
        coalesce(sum(amount) FILTER (amount > 0), 0) AS underpaid,
        coalesce(-sum(amount) FILTER (amount < 0), 0) AS overpaid,
        coalesce(sum(amount) FILTER (status = 'confirmed'), 0) AS confirmed
    FROM {_OWED} WHERE amount <> 0 GROUP BY ALL
)
"""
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
    underpaid: Money  # in findings of either severity that are not dismissed
    overpaid: Money


class Owed(Record):
    site: str
    player: str
    currency: str
    findings: int
    underpaid: Money
    overpaid: Money
    balance: Money  # due to the player
    confirmed: Money  # the part of the balance in confirmed findings


def purses(connection: Connection) -> list[Purse]:
    order = f"at_stake = 0, {_CASH_FIRST}, hands DESC, currency"
    return listed(connection, Purse, bind(_PURSES), order, MOST_CURRENCIES).rows


def owed(connection: Connection) -> Listed[Owed]:
    order = f"place, {_CASH_FIRST}, peers DESC, currency"
    found = listed(connection, Owed, bind(_PLAYERS), order, MOST_PLAYERS)
    currencies = list(dict.fromkeys(row.currency for row in found.rows))
    found.rows.sort(key=lambda row: (currencies.index(row.currency), -row.balance))
    return found


def largest(connection: Connection) -> Listed[Finding]:
    """Errors before warnings, and the most money first. Dismissed findings are left out."""
    order = f"severity, amount = 0, {_CASH_FIRST}, place, peers DESC, currency"
    places: Listed[dict[str, int]] = listed(connection, dict, bind(_LARGEST), order, MOST_FINDINGS)
    where = Where().among([row["hand_key"] for row in places.rows])
    found = {(one.hand_key, one.ordinal): one for one in select_findings(connection, where)}
    return Listed([found[row["hand_key"], row["ordinal"]] for row in places.rows], places.total)
