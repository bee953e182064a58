"""When two records are the same hand."""

import struct
from hashlib import blake2b

from ingest.events import BOARD, BURN, CANCEL, DEAL, DISCARD, LOOK, SHOW
from ingest.model import Hand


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


def play_id(hand: Hand, *distinguishing: str) -> str:
    """An id for a hand whose format has no unique one.

    Two hands can be played alike, so names, hole cards, table and time count here, along with
    anything else that the format offers, such as a hand number that repeats.
    """
    parts = [play_digest(hand), hand.table, str(hand.started_at), *distinguishing]
    parts += [seat.name for seat in hand.seats]
    parts += [str(event.cards) for event in hand.events if event.kind == DEAL]
    return blake2b("\n".join(parts).encode("utf-8", "replace"), digest_size=10).hexdigest()
