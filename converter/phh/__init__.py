"""A hand as Poker Hand History."""

import json
from collections.abc import Callable
from datetime import UTC, datetime, time
from typing import Final, NamedTuple

from audit.engine.pot_replay import PotReplay
from converter import chips, refusals
from converter.cards import deal_to_everyone
from converter.phh.actions import Actions
from converter.phh.seating import BOTTOMLESS, Seating, seatings
from converter.refusals import CannotHold
from converter.tables import Heading, site_title
from ingest import events as ev
from ingest.conversion_note import note_of
from ingest.inferences.converted import BRING_IN_AS_POSTED, DEAD_BLINDS_AS_ANTES
from ingest.model import AWARDS, CHIPS, FIXED_LIMIT, Hand
from ingest.money import UNIT, money_text
from ingest.readers.phh.table import VARIANTS
from ingest.sites import site_name
from poker.games import STUD_GAMES

Fields = dict[str, object]

_CODES: Final = {game: code for code, game in VARIANTS.items()}
_NO_VENUE: Final = "phh"


class Money(NamedTuple):
    amount: int


def write(hand: Hand, replay: PotReplay | None, heading: Heading) -> str:
    if (hand.game, hand.limit) not in _CODES:
        raise refusals.refuse_game(hand, dict(VARIANTS.values()))
    refusals.refuse_events(hand, ())
    refusals.refuse_house_stakes(hand)
    refusals.refuse_reruns(hand)
    refusals.refuse_protection(hand)
    refusals.require_draws(hand)
    assert replay is not None  # only a cancelled hand has none
    for player in replay.table.players:
        capped = 0 < hand.stakes.cap < hand.seats[player.index].stack
        if player.all_in and (player.stack > 0 or capped):
            raise CannotHold("a player who is all-in with chips left, as at a cap")
        if not player.dealt_in and player.net:
            raise CannotHold("a post by a player who is not dealt in")
    chips.name_wagers(hand)
    deal_to_everyone(hand, replay.table.first)
    _state_bring_in(hand)
    amount = _amount_writer(hand, replay)
    actions = _actions(hand, replay, amount)
    for inference in actions.inferences:
        hand.infer(inference)
    seating = actions.seating
    if any(event.kind == ev.DEAD_BLIND for event in hand.events):
        hand.infer(DEAD_BLINDS_AS_ANTES)
    fields = {
        **_stakes(hand, seating),
        "starting_stacks": list(map(Money, seating.stacks)),
        "actions": actions.lines,
        **_labels(hand, seating, heading),
        **_payout(hand, replay, seating),
        "_handaudit": note_of(
            hand,
            {},
            site=site_name(hand.site),
            hand_id="",
            currency=hand.currency if _is_iso(hand.currency) else CHIPS,
        ),
    }
    return "".join(f"{key} = {_toml(value, amount)}\n" for key, value in fields.items())


def _state_bring_in(hand: Hand) -> None:
    """Site text gives no size but the one posted. Where that was a whole bet, any less will do."""
    stakes = hand.stakes
    if hand.game in STUD_GAMES and not stakes.bring_in:
        posted = [event.amount for event in hand.events if event.kind == ev.BRING_IN]
        less = [amount for amount in posted if 0 < amount < stakes.small_bet]
        stakes.bring_in = less[0] if less else stakes.small_bet // 2
        hand.infer(BRING_IN_AS_POSTED)


def _amount_writer(hand: Hand, replay: PotReplay) -> Callable[[int], str]:
    """Parsers split whole numbers in whole chips, so one fraction gives every amount a point."""
    amounts = [event.amount for event in hand.events] + [seat.stack for seat in hand.seats]
    amounts += [player.won for player in replay.table.players] + [hand.stakes.bring_in]
    point = ".00" if any(amount % UNIT for amount in amounts if amount > 0) else ""

    def text(amount: int) -> str:
        if amount == BOTTOMLESS:
            return "inf"
        return money_text(amount) + ("" if amount % UNIT else point)

    return text


def _actions(hand: Hand, replay: PotReplay, amount: Callable[[int], str]) -> Actions:
    refused: list[str] = []  # the errors themselves would hold the hand in a cycle
    for seating in seatings(hand, replay.table.first):
        try:
            return Actions(replay.table, seating, amount)
        except CannotHold as refusal:
            refused.append(str(refusal))
    raise CannotHold(refused[0])


def _stakes(hand: Hand, seating: Seating) -> Fields:
    step = -1 if len(seating.players) == 2 else 1  # heads-up, the standard lists p2's first
    stakes = hand.stakes
    fields: Fields = {
        "variant": _CODES[hand.game, hand.limit],
        "ante_trimming_status": not seating.dead_antes,
        "antes": list(map(Money, seating.antes[::step])),
    }
    if hand.game in STUD_GAMES:
        fields["bring_in"] = Money(stakes.bring_in)
    else:
        fields["blinds_or_straddles"] = list(map(Money, seating.blinds[::step]))
    if hand.limit == FIXED_LIMIT:
        return fields | {"small_bet": Money(stakes.small_bet), "big_bet": Money(stakes.big_bet)}
    least = stakes.min_bet or stakes.big_blind or max(seating.antes)  # all-in from the antes
    if not least:
        raise CannotHold("a table with no least bet")
    return fields | {"min_bet": Money(least)}


def _labels(hand: Hand, seating: Seating, heading: Heading) -> Fields:
    seats = [hand.seats[player] for player in seating.players]
    fields: Fields = {
        "venue": "" if hand.site == _NO_VENUE else site_title(hand.site),
        "event": hand.tournament,
        "table": hand.table,
        "hand": hand.hand_id,
        "seats": [seat.number for seat in seats],
        "seat_count": heading.size if heading.size >= hand.seats[-1].number else 0,
        "players": [seat.name for seat in seats],
        "currency": hand.currency if _is_iso(hand.currency) else "",
    }
    if hand.started_at is not None:
        at = datetime.fromtimestamp(hand.started_at, UTC)
        fields |= {"year": at.year, "month": at.month, "day": at.day, "time": at.time()}
        fields["time_zone"] = "UTC"
    return {key: value for key, value in fields.items() if value}


def _is_iso(currency: str) -> bool:
    return len(currency) == 3


def _payout(hand: Hand, replay: PotReplay, seating: Seating) -> Fields:
    """The format has no rake. `winnings` is how it says that the stacks need not balance."""
    if not hand.records & AWARDS:
        return {}
    players = [replay.table.players[player] for player in seating.players]
    fields: Fields = {}
    if BOTTOMLESS not in seating.stacks:
        closing = [stack + one.net for stack, one in zip(seating.stacks, players, strict=True)]
        fields["finishing_stacks"] = list(map(Money, closing))
    if replay.rake or replay.fees or not chips.is_rake_known(hand) or not fields:
        fields["winnings"] = [Money(max(player.won, 0)) for player in players]
    return fields


def _toml(value: object, amount: Callable[[int], str]) -> str:
    if isinstance(value, Money):
        return amount(value.amount)
    if isinstance(value, list):
        return "[" + ", ".join(_toml(item, amount) for item in value) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(one, amount)}" for key, one in value.items()) + "}"
    if isinstance(value, time):
        return value.isoformat()
    if isinstance(value, str) and value.isprintable() and "'" not in value:
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
