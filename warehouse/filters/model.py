"""Every filter, once. Each list offers those that are about its rows, in this order."""

# ruff: noqa: RUF009  (`declare` gives a `dataclasses.field`)

from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from decimal import Decimal
from typing import Final

from warehouse.days import parse_zone
from warehouse.filters import cards, tags, values
from warehouse.filters.declaring import About, Filter, declare
from warehouse.filters.play import PlayFilters
from warehouse.sql import Sql, Where, bind

PLAY, HAND, SEAT, FINDING, SUMS, PLAYER, SET_ASIDE = About

# What could not be read has no stakes or currency of its own, so those of its table stand in.
_AT_ITS_TABLE: Final = """(
    SELECT bool_or({column} = ?) FROM tallies t
    WHERE t.site = set_aside.site AND t.table_name = nullif(set_aside.table_name, '')
)"""
REASON: Final = """split_part(reason, ': "', 1)"""  # without the line that it quotes
_HERO_IF_ANY: Final = """is_hero
    OR (site, table_name) NOT IN (SELECT (site, table_name) FROM tallies WHERE hero <> '')"""
# The first test is implied by the second, but can be made during the scan.
_ONE_OF_HIS_NAMES: Final = """player IN (SELECT player FROM joined_names WHERE person = ?)
    AND (site, player) IN (SELECT (site, player) FROM joined_names WHERE person = ?)"""
_TOUCHING_HIS_NAMES: Final = """list_has_any(
    [(site, name) FOR name IN list_append([one.player FOR one IN owed], player)],
    (SELECT list((j.site, j.player)) FROM joined_names j WHERE person = ?)
)"""


def _unchecked(rule: str) -> Sql:
    if rule == "any":
        return bind("unchecked <> ''")
    return bind("contains(chr(10) || unchecked, ?)", f"\n{rule}\t")


def _behind(key: str, *, did: bool) -> Sql:
    from warehouse.counts import seats_behind

    return seats_behind(key, did=did)


@dataclass(frozen=True, kw_only=True)
class Filters(PlayFilters):
    """The values asked for. None matches everything."""

    hand_id: str | None = declare(
        "Hand id",
        "The hand's id. A # or spaces pasted with it do no harm.",
        {HAND | FINDING | SET_ASIDE: values.pasted_id},
        metavar="ID",
    )
    rule: str | None = declare(
        "Rule",
        "Findings under this rule.",
        {FINDING: "rule = ?"},
        choices=values.rules,
        room_rules=True,
    )
    severity: str | None = declare(
        "Severity",
        "Findings: error or warning.",
        {FINDING: "severity = ?"},
        choices=("error", "warning"),
    )
    status: str | None = declare(
        "Status",
        "Findings: open, confirmed, dismissed or not-dismissed.",
        {FINDING: "status = ? OR (? = 'not-dismissed' AND status <> 'dismissed')"},
        choices=("open", "confirmed", "dismissed", "not-dismissed"),
    )
    min_amount: Decimal | None = declare(
        "At least",
        "Findings with at least this much at stake, each in its own currency.",
        {FINDING: "amount >= ?"},
        parse=values.amount,
        hint="Amount",
        metavar="AMOUNT",
    )
    player: str | None = declare(
        "Player",
        "A player's whole name. Of findings, those that name him.",
        {SEAT | FINDING | SUMS | PLAYER: "player = ?"},
        hint="Exact name",
    )
    person: str | None = declare(
        "Joined player",
        "All the names that were joined under this one, as one player.",
        {SEAT | SUMS | PLAYER: _ONE_OF_HIS_NAMES, FINDING: _TOUCHING_HIS_NAMES},
        in_form=False,
    )
    search: str | None = declare(
        "Name",
        "Any part of a name, in any letter case.",
        {PLAYER: "contains(lower(player), lower(?))"},
        hint="Any part of it",
    )
    touching: str | None = declare(
        "Touching",
        "Findings that name, underpay or overpay this player.",
        {FINDING: "player = ? OR list_contains([one.player FOR one IN owed], ?)"},
        in_form=False,
    )
    cards: str | None = declare(
        "Cards",
        "Starting hands (AA, AKs, QJo, TT+), or cards held at any time (As Kd).",
        {SEAT: cards.holding},
        parse=cards.checked,
        hint="AKs, TT+",
    )
    whose: str | None = declare(
        "Seat",
        "With no player named: the hero's seat where a table has one, or anyone's.",
        {SEAT: lambda whose: bind(_HERO_IF_ANY if whose == "hero" else "true")},
        choices=("hero", "anyone"),
        in_form=False,
    )
    result: str | None = declare(
        "Result",
        "For the player named, or else whoever held the cards, or else the hero.",
        {SEAT: lambda result: bind("net > 0" if result == "won" else "net < 0")},
        choices=("won", "lost"),
    )
    did: str | None = declare(
        "Statistic",
        "The hands in a statistic's count, by its key: three_bet, continuation.flop...",
        {SEAT: lambda key: _behind(key, did=True)},
        choices=values.rates,
        words=values.rate_words,
    )
    could: str | None = declare(
        "Opportunity",
        "The hands in a statistic's opportunities, by its key.",
        {SEAT: lambda key: _behind(key, did=False)},
        choices=values.rates,
        words=values.rate_words,
    )
    tag: tags.Tagged | None = declare(
        "Tag",
        "What you have given this tag; `any` finds all that you have tagged or written on.",
        {HAND: tags.hands, PLAYER: tags.players},
        parse=tags.tagged,
        hint="Yours, or any",
    )
    verdict: str | None = declare(
        "Verdict",
        "The hand's verdict.",
        {HAND: "verdict = ?"},
        choices=("clean", "violations", "void"),
    )
    unchecked: str | None = declare(
        "Unchecked rule",
        "A rule that could not be checked, or any.",
        {HAND: _unchecked},
        choices=lambda: ["any", *values.rules()],
        in_form=False,
    )
    set_aside_as: str | None = declare(
        "Verdict",
        "What it was set aside as.",
        {SET_ASIDE: "verdict = ?"},
        choices=("truncated", "unsupported", "unreadable", "blocked", "conflicting"),
        name="verdict",
    )
    reason: str | None = declare(
        "Reason",
        "Why it was set aside, without the line that the reason quotes.",
        {SET_ASIDE: f"{REASON} = ?"},
        in_form=False,
    )
    run_id: int | None = declare(
        "Run", "The run that set it aside.", {SET_ASIDE: "run_id = ?"}, parse=values.number
    )
    resolved: bool | None = declare(
        "Imported since",
        "Whether another text has given the hand: true or false.",
        {SET_ASIDE: "resolved = ?"},
        parse=values.yes_or_no,
    )
    site: str | None = declare(
        "Site",
        "Only this site.",
        {PLAY | PLAYER: "site = ?", SET_ASIDE: "nullif(site, '') = ?"},
        column="site",
    )
    game: str | None = declare(
        "Game",
        "Only this game, such as stud.",
        {PLAY: "game = ?", SET_ASIDE: "nullif(game, '') = ?"},
        choices=values.games,
        column="game",
    )
    stake: str | None = declare(
        "Stakes",
        "Only these stakes, as a hand's label has them: 0.25/0.50.",
        {PLAY: "stakes = ?", SET_ASIDE: _AT_ITS_TABLE.format(column="stakes")},
        column="stakes",
        metavar="LABEL",
    )
    table: str | None = declare(
        "Table",
        "Only this table.",
        {PLAY: "table_name = ?", SET_ASIDE: "nullif(table_name, '') = ?"},
        column="table_name",
    )
    currency: str | None = declare(
        "Currency",
        "Only this currency: USD, chips, play, tournament...",
        {PLAY: "currency = ?", SET_ASIDE: _AT_ITS_TABLE.format(column="currency")},
        column="currency",
    )
    since: datetime | None = declare(
        "From",
        "From this day or time.",
        {PLAY | SET_ASIDE: "started_at >= ?"},
        parse=values.start,
        metavar="DATE",
        name="from",
    )
    until: datetime | None = declare(
        "To",
        "To the end of this day, or to just before this time.",
        {PLAY | SET_ASIDE: "started_at < ?"},
        parse=values.end,
        metavar="DATE",
        name="to",
    )
    timezone: str | None = declare(
        "Time zone",
        "The zone of days, and of times with no offset, such as Europe/Paris; UTC by default.",
        {},
        parse=parse_zone,
        metavar="ZONE",
        in_form=False,
    )
    # No filter, and nobody can ask for it: an all-in that rests on an unshown hand keeps its net.
    as_seen: bool = field(default=False, compare=False)

    def in_use(self) -> list[tuple[Filter, object]]:
        given = [(FILTERS.get(name), value) for name, value in vars(self).items()]
        return [
            (one, value) for one, value in given if value is not None and one and one.conditions
        ]

    def where(self, about: About) -> Where:
        """The conditions about these things. Filters about anything else are passed over."""
        where = Where()
        for one, value in self.in_use():
            if one.is_about(about):
                where.add("?", one.condition(about, value))
        return where

    def at_any_time(self) -> "Filters":
        return replace(self, since=None, until=None)


# By the name of its field.
FILTERS: Final[dict[str, Filter]] = {
    each.name: replace(one, name=one.name or each.name)
    for each in sorted(fields(Filters), key=lambda each: each.name in vars(PlayFilters))
    for one in each.metadata.values()
}
