"""What a PHH hand's fields say before its first action: game, seats and forced bets."""

from datetime import date, datetime, time
from decimal import Decimal
from typing import Final
from zoneinfo import ZoneInfo

from ingest.events import ANTE, BIG_BLIND, DEAD_BLIND, POST, SMALL_BLIND, STRADDLE
from ingest.model import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, UNSTATED, Hand
from ingest.money import UNIT
from ingest.readers.shared.amounts import currency_in
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.clock import utc_seconds
from ingest.readers.shared.document_reader import Fields, list_of, money_of, number_of, text_of
from ingest.readers.shared.text_reader import Unsupported
from ingest.sites import site_name
from poker.games import STUD_GAMES

VARIANTS: Final = {
    "FT": ("holdem", FIXED_LIMIT),
    "NT": ("holdem", NO_LIMIT),
    "NS": ("short-deck", NO_LIMIT),
    "PO": ("omaha", POT_LIMIT),
    "FO/8": ("omaha-hilo", FIXED_LIMIT),
    "F7S": ("stud", FIXED_LIMIT),
    "F7S/8": ("stud-hilo", FIXED_LIMIT),
    "FR": ("razz", FIXED_LIMIT),
    "N2L1D": ("2-7-single-draw", NO_LIMIT),
    "F2L3D": ("2-7-triple-draw", FIXED_LIMIT),
    "FB": ("badugi", FIXED_LIMIT),
}
_PLACE: Final = ("address", "city", "region", "postal_code", "country")


def describe(hand: Hand, fields: Fields) -> None:
    hand.written_site = text_of(fields.get("venue"))
    if hand.written_site:
        hand.site = site_name(hand.written_site)
    hand.table = text_of(fields.get("table"))
    hand.started_at = _started_at(fields)
    currency = text_of(fields.get("currency"))
    if len(currency) == 3 and currency.isascii() and currency.isalpha():
        hand.currency = currency.upper()
    elif "currency_symbol" in fields:
        hand.currency = currency_in(text_of(fields["currency_symbol"])) or hand.currency
    variant = text_of(fields.get("variant"))
    if not variant:
        raise ValueError("variant is missing")
    if variant not in VARIANTS:
        raise Unsupported(f"{variant[:20]!r} is not a variant code of the PHH standard")
    hand.game, hand.limit = VARIANTS[variant]
    stakes = hand.stakes
    if hand.limit == FIXED_LIMIT:
        stakes.small_bet = money_of(fields.get("small_bet"), "small_bet")
        stakes.big_bet = money_of(fields.get("big_bet"), "big_bet")
    else:
        stakes.min_bet = money_of(fields.get("min_bet"), "min_bet")
    if hand.game in STUD_GAMES:
        stakes.bring_in = money_of(fields.get("bring_in"), "bring_in")
    stakes.dead_antes = fields.get("ante_trimming_status") is not True


def _started_at(fields: Fields) -> int | None:
    year, month, day = fields.get("year"), fields.get("month"), fields.get("day")
    if not (isinstance(year, int) and isinstance(month, int) and isinstance(day, int)):
        return None
    clock = fields.get("time")
    if not isinstance(clock, time):
        return utc_seconds(year, month, day, 0, 0, 0)
    zone = text_of(fields.get("time_zone")) or text_of(fields.get("time_zone_abbreviation"))
    return utc_seconds(year, month, day, clock.hour, clock.minute, clock.second, zone or "UTC")


def true_time(fields: Fields, started_at: int | None) -> int | None:
    """A zone may have a name of one word. With a place and no zone, the time is local."""
    zone, clock = text_of(fields.get("time_zone")), fields.get("time")
    if not isinstance(clock, time):
        return started_at
    if not (zone or "time_zone_abbreviation" in fields):
        return None if any([key in fields for key in _PLACE]) else started_at
    if started_at is not None:
        return started_at
    try:
        day = date(*[number_of(fields.get(key), key) for key in ("year", "month", "day")])
        return int(datetime.combine(day, clock, ZoneInfo(zone)).timestamp())
    except (KeyError, ValueError, OSError):
        return None


def has_endless_fractions(fields: Fields) -> bool:
    """Whether the payout has shares, such as thirds, that were rounded as they were read."""
    amounts = fields.get("finishing_stacks") or fields.get("winnings")
    return isinstance(amounts, list) and any(
        [isinstance(one, Decimal) and one.is_finite() and one * UNIT % 1 != 0 for one in amounts]
    )


def may_be_raked(fields: Fields) -> bool:
    """The format has no rake, but `winnings` is there for it, and a card room's cash has one."""
    cash = "currency" in fields or "currency_symbol" in fields
    return "winnings" in fields or ("venue" in fields and cash and "level" not in fields)


def per_player(fields: Fields, key: str, count: int) -> list[object]:
    values = list_of(fields.get(key), key)
    if len(values) != count:
        raise ValueError(f"{key} has {len(values)} entries for {count} players")
    return values


def stack_of(value: object, key: str) -> int:
    """`inf` stands for a stack that is not known."""
    if isinstance(value, Decimal) and value.is_infinite():
        return UNSTATED
    return money_of(value, key)


def seat_players(builder: HandBuilder, fields: Fields) -> list[int]:
    """Returns the seat index of p1, p2 and so on."""
    stacks = list_of(fields.get("starting_stacks"), "starting_stacks")
    count = len(stacks)
    if count < 2:
        raise ValueError("starting_stacks must list at least two players")
    names = per_player(fields, "players", count) if "players" in fields else None
    numbers = _seat_numbers(fields, count)
    for at in range(count):
        name = "" if names is None else text_of(names[at])
        stack = stack_of(stacks[at], "starting_stacks")
        builder.seat(numbers[at], name or f"p{at + 1}", stack).anonymous = not name
    if builder.hand.game not in STUD_GAMES:
        builder.hand.button = numbers[-1]
    lowest = numbers.index(min(numbers))
    return [(at - lowest) % count for at in range(count)]


def _seat_numbers(fields: Fields, count: int) -> list[int]:
    """The order of the players is what counts, so `seats` is used only where it agrees."""
    if "seats" in fields:
        numbers = [number_of(seat, "seats") for seat in per_player(fields, "seats", count)]
        if sum([numbers[at - 1] >= numbers[at] for at in range(count)]) == 1:
            return numbers
    return list(range(1, count + 1))


def _forced(fields: Fields, key: str, count: int) -> list[object]:
    """One amount stands for everyone's, and a short list leaves the rest at nothing."""
    value = fields.get(key)
    if value is not None and not isinstance(value, list):
        return [value] * count
    values = list_of(value, key)
    if len(values) > count:
        return per_player(fields, key, count)
    return [*values, *[0] * (count - len(values))]


def post_antes(builder: HandBuilder, fields: Fields, posters: list[int]) -> None:
    antes = [money_of(ante, "antes") for ante in _forced(fields, "antes", len(posters))]
    stakes = builder.hand.stakes
    least, most = min(antes), max(antes)
    extra = 0
    if least == most:
        stakes.ante = most
    elif builder.hand.game not in STUD_GAMES and antes.count(least) == len(antes) - 1:
        # One player antes for the table, or on top of it. Trimming hands that straight back.
        if not stakes.dead_antes and not least:
            return
        if stakes.dead_antes and least and most in (antes[1], antes[-1]):
            extra = most - least
    for at, ante in enumerate(antes):
        if extra and ante == most:
            pay_up_to(builder, ANTE, posters[at], least)
            pay_up_to(builder, DEAD_BLIND, posters[at], extra)
        else:
            pay_up_to(builder, ANTE, posters[at], ante)


def post_blinds(builder: HandBuilder, fields: Fields, posters: list[int]) -> None:
    """The first two amounts are the blinds, later ones straddles, and negative ones posts."""
    key = "blinds_or_straddles"
    blinds = [_signed(blind, key) for blind in _forced(fields, key, len(posters))]
    places = [at for at, blind in enumerate(blinds) if blind > 0]
    big = 1 if 1 in places else min(places, default=-1)
    if big > 1 and builder.hand.game != "short-deck":
        raise Unsupported("blinds from other seats than the first two are not audited")
    stakes = builder.hand.stakes
    for at in places:
        kind = STRADDLE
        if at == big:
            kind, stakes.big_blind = BIG_BLIND, blinds[at]
        elif at < big:
            kind, stakes.small_blind = SMALL_BLIND, blinds[at]
        pay_up_to(builder, kind, posters[at], blinds[at])
    for at, blind in enumerate(blinds):
        if blind < 0:
            pay_up_to(builder, POST, posters[at], -blind)


def _signed(value: object, key: str) -> int:
    if isinstance(value, int) and value < 0:
        return -money_of(-value, key)
    if isinstance(value, Decimal) and value.is_signed():
        return -money_of(value.copy_abs(), key)
    return money_of(value, key)


def affordable(builder: HandBuilder, player: int, due: int) -> int:
    """The format states what is due; a short stack pays what it has."""
    state = builder.states[player]
    stack = state.seat.stack
    return due if stack == UNSTATED else max(min(due, stack - state.put_in), 0)


def pay_up_to(builder: HandBuilder, kind: int, player: int, due: int) -> None:
    amount = affordable(builder, player, due)
    if amount:
        builder.pay(kind, player, amount)
