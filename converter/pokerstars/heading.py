"""The lines before the play: the header, the table and the seats."""

from datetime import UTC, datetime
from typing import Final
from zoneinfo import ZoneInfo

from converter.pokerstars.words import LIMIT_NAMES
from converter.refusals import require_time
from converter.tables import Heading, as_number
from ingest.identity import opening_stacks
from ingest.model import FIXED_LIMIT, PLAY_MONEY, TOURNAMENT_CHIPS, UNSTATED, Hand
from ingest.money import UNIT, money_text
from ingest.readers.shared.amounts import currency_in
from poker.games import GAMES, STUD_GAMES
from poker.ranking.kinds import SHORT_DECK

_EASTERN: Final = ZoneInfo("America/New_York")
_SIGNS: Final = {"USD": "$", "CAD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}


def money(hand: Hand, amount: int) -> str:
    return _SIGNS.get(hand.currency, "") + money_text(amount)


def has_button_blind(hand: Hand) -> bool:
    return GAMES[hand.game].ranking is SHORT_DECK and not hand.stakes.small_blind


def labels(hand: Hand) -> dict[str, str]:
    """What the heading can say for each of a hand's labels."""
    tournament = as_number(hand.tournament) if hand.currency == TOURNAMENT_CHIPS else ""
    return {
        "site": "pokerstars",
        "rulebook": "pokerstars",
        "hand_id": as_number(hand.hand_id),
        "table": hand.table if hand.table.isprintable() else "",
        "tournament": tournament,
        "currency": TOURNAMENT_CHIPS if tournament else currency_in(hand.currency) or PLAY_MONEY,
    }


def heading(hand: Hand, table: Heading) -> list[str]:
    said = labels(hand)
    event = f"Tournament #{said['tournament']},{_buy_in(table)}" if said["tournament"] else ""
    game = f"{GAMES[hand.game].site_titles[0]} {LIMIT_NAMES[hand.limit]}"
    if event and table.level:
        game += f" - Level {table.level}"
    play = " (Play Money)" if hand.currency == PLAY_MONEY else ""
    button = "" if hand.button == UNSTATED else f" Seat #{hand.button} is the button"
    away = "out of hand" if event else "is sitting out"  # in a tournament, he would get cards
    return [
        f"PokerStars Hand #{said['hand_id']}: {event} {game} ({_stakes(hand)}) - {_time(hand)}",
        f"Table '{said['table']}' {table.size}-max{play}{button}",
        *[
            f"Seat {seat.number}: {seat.name} ({money(hand, stack)} in chips) "
            + ("" if seat.dealt_in else away)
            for seat, stack in zip(hand.seats, opening_stacks(hand), strict=True)
        ],
    ]


def _buy_in(table: Heading) -> str:
    if not any(table.buy_in):
        return " Freeroll " if table.buy_in else ""
    sign, point = _SIGNS.get(table.currency, ""), "" if table.currency == PLAY_MONEY else ".00"
    parts = [sign + money_text(part) + ("" if part % UNIT else point) for part in table.buy_in]
    return f" {'+'.join(parts)} {currency_in(table.currency)}".rstrip()


def _stakes(hand: Hand) -> str:
    stakes = hand.stakes
    if has_button_blind(hand):
        text = f"Button Blind {money(hand, stakes.big_blind)} - Ante {money(hand, stakes.ante)}"
    elif hand.limit == FIXED_LIMIT or hand.game in STUD_GAMES:
        text = f"{money(hand, stakes.small_bet)}/{money(hand, stakes.big_bet)}"
    else:
        # Even a whole amount has its cents, if the other stake needs them.
        cents = ".00" if stakes.small_blind % UNIT and not stakes.big_blind % UNIT else ""
        text = f"{money(hand, stakes.small_blind)}/{money(hand, stakes.big_blind)}{cents}"
    if stakes.cap:
        text += f" - {money(hand, stakes.cap)} Cap -"
    return f"{text} {currency_in(hand.currency)}".rstrip(" -")


def _time(hand: Hand) -> str:
    time, zone = datetime.fromtimestamp(require_time(hand), _EASTERN), "ET"
    if time.fold:  # the clocks have gone back, and this hour has come twice
        time, zone = time.astimezone(UTC), "UTC"
    return f"{time:%Y/%m/%d} {time.hour}:{time:%M:%S} {zone}"
