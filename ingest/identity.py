"""When two records are the same hand."""

import struct
from hashlib import blake2b
from typing import Final

from ingest import events as ev
from ingest.cards import UNKNOWN, Cards
from ingest.events import BOARD, BURN, CANCEL, DEAD_BLIND, DEAL, DISCARD, FOLD, LOOK, SHOW, TIMEOUT
from ingest.model import CHIPS, TOURNAMENT_CHIPS, Hand

_NUMERALS: Final = [str(card) for card in (*range(52), UNKNOWN)]


def play_digest(hand: Hand) -> str:
    """A digest of the play and the money: only what every player at the table saw.

    Names are left out, because some sites call each player Hero in his own copy.
    """
    numbers = [hand.button, hand.carried_in, hand.stated_pot, len(hand.seats)]
    words = [hand.game, hand.limit, hand.currency]
    stakes = hand.stakes
    numbers += [stakes.ante, stakes.small_blind, stakes.big_blind, stakes.small_bet, stakes.big_bet]
    for seat in hand.seats:
        numbers.append(seat.number)
        numbers.append(seat.stack)
    for event in hand.events:
        kind = event.kind
        if kind == DEAL:
            if not event.up:
                continue
        elif kind == BURN or kind == LOOK:  # noqa: SIM109
            continue
        # Negative, so that no amount or card is mistaken for the start of an event.
        numbers.append(-1000 - kind - 64 * (event.player + 2 + 256 * (event.backer + 1)))
        numbers.append(event.amount)
        if kind == DEAL:
            numbers.extend(event.up)
        elif kind == BOARD:
            numbers.append(event.run)
            numbers.extend(event.cards)
        elif kind == SHOW:
            numbers.extend(sorted(event.cards))
        elif kind == DISCARD:
            numbers.append(len(event.cards))
        elif event.name and kind != CANCEL:
            words.append(event.name)
    data = struct.pack(f"<{len(numbers)}q", *numbers)
    data += " ".join(words).encode("utf-8", "replace")
    return blake2b(data, digest_size=16).hexdigest()


def same_play(one: Hand, other: Hand) -> bool:
    """Whether two records tell the same play, although their formats or readers may differ.

    Formats word the payout in different ways, so compare the audited nets as well.
    """
    shown, also_shown = _shown(one), _shown(other)
    return _play(one) == _play(other) and all(
        [cards == also_shown.get(seat, cards) for seat, cards in shown.items()]
    )


def _play(hand: Hand) -> list[object]:
    """The game, each turn and open card in order, and each player's stack and forced bets."""
    chips = hand.currency == TOURNAMENT_CHIPS  # not every format says that it is a tournament
    play: list[object] = [hand.game, hand.limit, CHIPS if chips else hand.currency]
    posted = {player: 0 for player, seat in enumerate(hand.seats) if seat.dealt_in}
    open_cards: dict[int, list[int]] = {}
    boards: dict[int, list[int]] = {}  # by run, since formats part and place its cards differently
    for event in hand.events:
        if event.kind <= TIMEOUT:
            folds = event.kind == FOLD or event.name == "fold"
            play.append((hand.seats[event.player].number, folds, event.amount))
        elif event.kind <= DEAD_BLIND:
            posted[event.player] = posted.get(event.player, 0) + event.amount
        elif event.kind == BOARD:
            boards.setdefault(event.run, []).extend(event.cards)
        elif event.up and event.player >= 0 and UNKNOWN not in event.up:
            open_cards.setdefault(hand.seats[event.player].number, []).extend(event.up)
    seats, stacks = hand.seats, opening_stacks(hand)
    play += [{run: sorted(cards[:3]) + cards[3:] for run, cards in boards.items()}, open_cards]
    return [*play, {seats[at].number: (stacks[at], paid) for at, paid in posted.items()}]


def opening_stacks(hand: Hand) -> list[int]:
    """With what was bought before the play, as formats that have no buy-ins give them."""
    stacks = [seat.stack for seat in hand.seats]
    for event in hand.events:
        if event.kind < ev.BUY_IN:
            break
        if event.kind == ev.LEAVE:
            stacks[event.player] -= event.amount
        elif event.kind == ev.BUY_IN or (event.kind >= ev.JACKPOT and event.name != ev.TO_ACCOUNT):
            stacks[event.player] += event.amount
    return stacks


def _shown(hand: Hand) -> dict[int, list[int]]:
    return {hand.seats[e.player].number: sorted(e.cards) for e in hand.events if e.kind == SHOW}


def _as_tuple(cards: Cards) -> str:
    """What `str` makes of them, but quicker."""
    return "(" + ", ".join([_NUMERALS[card] for card in cards]) + (",)" if len(cards) == 1 else ")")


def play_id(hand: Hand, *distinguishing: str) -> str:
    """An id for a hand whose format has no unique one.

    Two hands can be played alike, so names, hole cards, table and time count here, along with
    anything else that the format offers, such as a hand number that repeats.
    """
    parts = [play_digest(hand), hand.table, str(hand.started_at), *distinguishing]
    parts += [seat.name for seat in hand.seats]
    parts += [_as_tuple(event.cards) for event in hand.events if event.kind == DEAL]
    return blake2b("\n".join(parts).encode("utf-8", "replace"), digest_size=10).hexdigest()
