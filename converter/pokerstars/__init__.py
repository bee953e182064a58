"""A hand as PokerStars text, which every tracker reads."""

import json
from typing import Final

from audit.engine.pot_replay import PotReplay
from converter import chips, refusals
from converter.cards import drop_assumed_shows, join_boards, known
from converter.pokerstars.heading import labels
from converter.pokerstars.history import History
from converter.pokerstars.words import LIMIT_NAMES
from converter.refusals import CannotHold
from converter.tables import Heading, table_size
from ingest import events as ev
from ingest.cards import UNKNOWN
from ingest.conversion_note import note_of
from ingest.events import NOBODY, Event
from ingest.model import Hand
from ingest.readers.pokerstars.reader import NOTE
from poker.games import GAMES, STUD

_GAMES: Final = [name for name, game in GAMES.items() if game.site_titles]


def write(hand: Hand, replay: PotReplay | None, heading: Heading) -> str:
    if hand.game not in _GAMES or hand.limit not in LIMIT_NAMES:
        raise refusals.refuse_game(hand, _GAMES)
    refusals.refuse_events(hand, (ev.FORFEIT, ev.CASH_OUT, ev.CANCEL))
    refusals.refuse_early_forfeit(hand)
    refusals.refuse_house_stakes(hand)
    refusals.refuse_reruns(hand, boards=False)
    refusals.require_money(hand)
    refusals.require_draws(hand)
    if not all(seat.name.isprintable() and seat.name == seat.name.lstrip() for seat in hand.seats):
        raise CannotHold("a name with a line break, a control character or a space before it")
    chips.name_wagers(hand)
    drop_assumed_shows(hand)
    join_boards(hand)
    _drop_half_known_deals(hand)
    if replay is not None:
        _require_up_cards(hand, replay)
        chips.separate_awards(hand, replay)
        chips.state_returns(hand, replay)
        chips.state_rake(hand, replay)
        if replay.table.showdown:
            _announce_showdown(hand)
    text = History(hand, heading._replace(size=table_size(hand, heading))).text()
    if note := note_of(hand, {"ante": 0, "bring_in": 0}, **labels(hand), hero=_evident_hero(hand)):
        text += NOTE + json.dumps(note).replace("#", "\\u0023") + "\n"  # no id may seem a header
    return text + "\n\n\n"


def _drop_half_known_deals(hand: Hand) -> None:
    """The text has no sign for an unknown card, so the rest would read as a short deal."""
    for event in hand.events:
        if event.kind == ev.DEAL and UNKNOWN in event.cards:
            event.cards = (UNKNOWN,) * len(event.cards)


def _require_up_cards(hand: Hand, replay: PotReplay) -> None:
    if GAMES[hand.game].family == STUD:
        seen = {event.player for event in hand.events if known(event.up)}
        if any(player.dealt_in and player.index not in seen for player in replay.table.players):
            raise CannotHold("stud in which some up-cards are not known")


def _announce_showdown(hand: Hand) -> None:
    if not any(event.kind == ev.STREET and event.name == "showdown" for event in hand.events):
        play = [
            at for at, one in enumerate(hand.events) if one.kind < ev.SHOW or one.kind == ev.RETURN
        ]
        showdown = Event(ev.STREET, NOBODY, 0, hand.line)
        showdown.name = "showdown"
        hand.events.insert(play[-1] + 1, showdown)


def _evident_hero(hand: Hand) -> int | None:
    """The seat of the one player whose down cards are named as they are dealt."""
    named = {one.player for one in hand.events if one.kind == ev.DEAL and known(one.cards)}
    return hand.seats[hand.hero].number if named == {hand.hero} else None
