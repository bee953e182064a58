"""What an OHH hand says about its table: game, currency, time and stakes."""

from datetime import UTC, datetime
from typing import Final

from ingest.inferences.stakes_from_bets import stud_stakes_from_play
from ingest.inferences.stakes_from_posts import stakes_from_posts
from ingest.model import CHIPS, FIXED_LIMIT, PLAY_MONEY, TOURNAMENT_CHIPS, Hand
from ingest.readers.ohh.document import amount_in, object_of
from ingest.readers.shared.amounts import currency_in
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.document_reader import Fields, number_of, text_of
from ingest.readers.shared.game_titles import LIMITS, game_titled
from ingest.readers.shared.posted_stakes import stakes_from_pair
from ingest.readers.shared.text_reader import Unsupported
from ingest.sites import site_name
from poker.games import STUD_GAMES

_PLAY_MONEY: Final = ("PPC", "PLAY", "PLAY MONEY", "XSC")


def describe(hand: Hand, fields: Fields) -> None:
    site, network = text_of(fields.get("site_name")), text_of(fields.get("network_name"))
    hand.written_site = site or network
    hand.site = site_name(site, network, hand.site)
    hand.hand_id = text_of(fields.get("game_number"))
    hand.table = text_of(fields.get("table_name"))
    hand.started_at = _started_at(text_of(fields.get("start_date_utc")))
    hand.currency = currency_of(text_of(fields.get("currency")).upper())
    if fields.get("tournament") is True:
        details = object_of(fields.get("tournament_info") or {}, "tournament_info")
        hand.tournament = text_of(details.get("tournament_number"))
        hand.currency = TOURNAMENT_CHIPS
    title = text_of(fields.get("game_type"))
    if not title:
        raise ValueError("game_type is missing")
    hand.game = "five-card-draw" if title == "Draw" else game_titled(title)
    limit = object_of(fields.get("bet_limit"), "bet_limit")
    bet_type = text_of(limit.get("bet_type"))
    if bet_type.lower() not in LIMITS:
        raise Unsupported(f"the bet_type {bet_type[:20]!r} is none of NL, PL and FL")
    hand.limit = LIMITS[bet_type.lower()]
    hand.stakes.cap = amount_in(limit, "bet_cap")
    hand.stakes.ante = amount_in(fields, "ante_amount")
    hand.stakes.big_blind = amount_in(fields, "big_blind_amount")
    if hand.game not in STUD_GAMES and fields.get("dealer_seat") is not None:
        hand.button = number_of(fields["dealer_seat"], "dealer_seat")


def _started_at(text: str) -> int | None:
    try:
        moment = datetime.fromisoformat(text)
        return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    except (ValueError, OverflowError):
        return None


def currency_of(code: str) -> str:
    if code in _PLAY_MONEY:
        return PLAY_MONEY
    if len(code) == 3 and code.isascii() and code.isalpha():
        return code
    return CHIPS if code == "T$" else currency_in(code) or CHIPS


def settle_stakes(builder: HandBuilder, fields: Fields) -> None:
    """The standard has no field for fixed bets, and writers fill the blinds' as they see fit."""
    hand = builder.hand
    low, high = amount_in(fields, "small_blind_amount"), amount_in(fields, "big_blind_amount")
    if hand.game in STUD_GAMES:
        hand.stakes.big_blind = 0
        if hand.limit == FIXED_LIMIT:
            stud_stakes_from_play(builder)
    elif high:
        stakes_from_pair(builder, low, high)
    else:
        stakes_from_posts(builder)
