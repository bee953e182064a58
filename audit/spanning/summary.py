"""Which hands take part in the second pass, and their links."""

from json.encoder import encode_basestring_ascii as quoted
from typing import Final

from audit.engine.pot_table import PotTable
from audit.engine.stacks import buys_after, follow_stacks
from audit.outcome import Outcome
from audit.result import CLEAN, VIOLATIONS, VOID
from audit.schedules import stakes_of
from audit.settings import NOT_APPLICABLE, OFF, ONE_PER_FULL, Settings
from audit.spanning.link import (
    BUTTON_MOVES,
    CANCELLED,
    JOIN_REACH,
    MAX_REACH,
    NUMBERED,
    ONE_SHORT_BUY,
    PROTECTIONS,
    RECORDS_BUY_INS,
    SHORT_BUY_RULE,
    SPANNING_RULES,
    Link,
)
from ingest.events import BUY_IN, DEAL, TIMEOUT
from ingest.model import AWARDS, BUY_INS, PROCEDURE, STACK_CHANGES, TOURNAMENT_CHIPS, UNSTATED, Hand
from poker.games import GAMES, ULTIMATE

MAX_ORDER: Final = 2**62  # so that it fits a database's integer

NOT_CONSECUTIVE: Final = "the record does not prove which hand came before"
NO_NUMBER: Final = "the hand has no hand_number, so the hand before is not known"


def is_numbered(hand: Hand) -> bool:
    return 0 <= hand.number < MAX_ORDER and hand.table != ""


def implies_buy_ins(hand: Hand, settings: Settings) -> bool:
    """Whether this is site text whose join lines and busts can be held to a minimum."""
    return (
        len(settings.buy_ins) > 0
        and not hand.records & PROCEDURE
        and hand.table != ""
        and hand.started_at is not None
        and settings.short_buys != NOT_APPLICABLE
        and settings.severities.get(SHORT_BUY_RULE) != OFF
        and settings.min_buy_in(hand) > 0
    )


def why_unlinked(hand: Hand, settings: Settings) -> str:
    """Empty for a hand that has a link: the second pass speaks for it."""
    if is_numbered(hand) or implies_buy_ins(hand, settings):
        return ""
    return NO_NUMBER if hand.records & PROCEDURE else NOT_CONSECUTIVE


def link_of(outcome: Outcome) -> Link | None:
    """None for a hand that needs no second pass. One that was set aside leaves a gap."""
    hand, settings = outcome.hand, outcome.settings
    if hand is None or settings is None or outcome.verdict not in (CLEAN, VIOLATIONS, VOID):
        return None
    if is_numbered(hand):
        link = Link(_table_key(hand, ""), hand.number, hand.hand_id, hand.line)
        link.flags = NUMBERED
    elif implies_buy_ins(hand, settings):
        key = _table_key(hand, f" by time at {stakes_of(hand)[1]}")
        link = Link(key, hand.started_at or 0, hand.hand_id, hand.line)
        link.joined = list(hand.joined)
    else:
        return None
    _note_rulebook(link, hand, settings)
    _note_table(link, hand, outcome)
    _note_seats(link, hand, outcome.net)
    _note_events(link, hand)
    if hand.records & PROCEDURE and GAMES[hand.game].family != ULTIMATE:
        _note_protections(link, hand)
    link.reach = _reach(link)
    return link


def _table_key(hand: Hand, kind: str) -> str:
    return " ".join([quoted(hand.site), quoted(hand.tournament), quoted(hand.table) + kind])


def _note_rulebook(link: Link, hand: Hand, settings: Settings) -> None:
    link.minimum = settings.min_buy_in(hand)
    link.maximum = settings.max_buy_in(hand)
    if link.has(NUMBERED) and hand.currency != TOURNAMENT_CHIPS:
        link.ratholing_period = 60 * settings.ratholing_minutes
    if settings.button_moves:
        link.flags |= BUTTON_MOVES
    if settings.short_buys == ONE_PER_FULL:
        link.flags |= ONE_SHORT_BUY
    if severities := settings.severities:
        link.severities = {rule: severities[rule] for rule in SPANNING_RULES if rule in severities}
    if remedies := settings.remedies:
        link.remedies = {rule: remedies[rule] for rule in SPANNING_RULES if rule in remedies}
    assumed = settings.assumed
    link.assumed = [key for key in ("button_moves", "short_buys") if key in assumed]


def _note_table(link: Link, hand: Hand, outcome: Outcome) -> None:
    link.game = hand.game
    link.currency = hand.currency
    link.started_at = hand.started_at
    link.button = hand.button
    link.carried_in = hand.carried_in
    if hand.records & (BUY_INS | STACK_CHANGES):
        link.flags |= RECORDS_BUY_INS
    if outcome.verdict == VOID:
        link.flags |= CANCELLED
        link.carried_out = hand.carried_in
    elif outcome.replay is not None:
        link.carried_out = outcome.replay.carried_out
        table = outcome.replay.table
        if isinstance(table, PotTable) and (table.game.blind_round or hand.carried_in):
            link.winner = "" if link.carried_out else _sole_winner(table)


def _sole_winner(table: PotTable) -> str:
    winners = {index for pot in table.pots[:1] for run in pot.high + pot.low for index in run}
    return table.players[min(winners)].name if len(winners) == 1 else ""


def _note_seats(link: Link, hand: Hand, net: dict[str, int]) -> None:
    link.names = [seat.name for seat in hand.seats]
    paid = link.has(CANCELLED) or hand.records & AWARDS != 0
    repeats = any(link.place_of(name) < index for index, name in enumerate(link.names))
    closing, departures = follow_stacks(hand, [net.get(name, 0) for name in link.names])
    for departure in departures:
        name, buys = link.names[departure.player], buys_after(hand, departure)
        if buys:
            again = hand.events[buys[0]]
            link.buys[name] = [again.amount, again.line, buys[0]]
        else:
            link.left[name] = departure.held
    for index, seat in enumerate(hand.seats):
        # A player with two seats has no one stack, and that fault is reported already.
        stack = UNSTATED if repeats and link.names.count(seat.name) > 1 else seat.stack
        link.seats.append(seat.number)
        link.lines.append(seat.line)
        link.opening.append(stack if seat.kept is None else seat.kept)
        if seat.kept is not None and stack > seat.kept:
            link.bought[seat.name] = stack - seat.kept
        link.closing.append(closing[index] if paid and stack != UNSTATED else UNSTATED)
        if seat.dealt_in:
            link.seated.append(seat.number)


def _note_events(link: Link, hand: Hand) -> None:
    """See who bought in, and who got cards."""
    wants_dealt = link.has(BUTTON_MOVES)
    dealt: set[int] = set()
    for index, event in enumerate(hand.events):
        player = event.player
        if event.kind == BUY_IN and player >= 0 and link.opening[player] != UNSTATED:
            name = link.names[player]
            link.bought[name] = link.bought.get(name, 0) + event.amount
            if link.opening[player] == 0 and event.amount > 0:
                link.buys.setdefault(name, [event.amount, event.line, index])
        elif wants_dealt and event.kind == DEAL and player >= 0:
            dealt.add(link.seats[player])
    if dealt:
        link.dealt = sorted(dealt)


def _note_protections(link: Link, hand: Hand) -> None:
    link.flags |= PROTECTIONS
    used = [
        event.player for event in hand.events if event.kind == TIMEOUT and event.name == "all_in"
    ]
    for index, seat in enumerate(hand.seats):
        if seat.protections and link.opening[index] != UNSTATED:
            left = seat.protections - used.count(index) if used else seat.protections
            link.protections[seat.name] = [seat.protections, left]


def _reach(link: Link) -> int:
    if not link.has(NUMBERED):
        return JOIN_REACH if any([0 < stack < link.minimum for stack in link.opening]) else 1
    if link.ratholing_period:
        return MAX_REACH
    short = any([buy[0] < link.minimum for buy in link.buys.values()])
    return MAX_REACH if short and link.has(ONE_SHORT_BUY) else 1
