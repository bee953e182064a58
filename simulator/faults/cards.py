"""Faults in the deal, and in the cards shown."""

from typing import Final

from ingest import events as ev
from ingest.events import NOBODY, Event
from poker.games import DRAW, STUD, ULTIMATE
from simulator.dealer import Dealer, with_cards
from simulator.faults.fault import DEAL, SHOWS, Fault, of_kind
from simulator.plan import TablePlan
from simulator.styles import HERO

COUNT: Final = "deal-wrong-count"
ORDER: Final = "deal-out-of-order"
TWICE: Final = "duplicate-card"
# With fewer cards left than this, a reshuffle or a common card could excuse a fault.
AMPLE_DECK: Final = 14


def faults(plan: TablePlan) -> list[Fault]:
    family = plan.game.family
    found = [
        Fault(COUNT, DEAL, _extra_card, "a player gets a card too many"),
        Fault(COUNT, DEAL, _missing_card, "a player gets a card too few"),
        Fault(TWICE, DEAL, _dealt_twice, "one card goes to two players", family == STUD),
        Fault(ORDER, DEAL, _swapped, "two players get their cards in the wrong order", False),
        Fault(ORDER, DEAL, _wrong_start, "the deal starts one seat late", False),
        Fault("card-wrong-face", DEAL, _exposed, "a down card is dealt face up", False),
        Fault("shown-cards-differ", SHOWS, _other_card, "a card is shown that was not dealt"),
        Fault("shown-cards-differ", SHOWS, _other_suit, "a card is shown in another suit"),
    ]
    if family != DRAW:
        found += [
            Fault(TWICE, DEAL, _seen_again, "a card from an earlier street comes again"),
            Fault(TWICE, DEAL, _burn_dealt, "a burnt card is dealt", False),
            Fault("burn-missing", DEAL, _no_burn, "a street is dealt with no burn", False),
            Fault("burn-missing", DEAL, _late_burn, "the burn follows the street's cards", False),
        ]
    if family == STUD:
        found += [
            Fault(COUNT, DEAL, _dealt_after_fold, "a player who is out gets a card"),
            Fault("card-wrong-face", DEAL, _hidden, "an up-card is dealt face down", False),
        ]
    elif family != DRAW:
        found.append(Fault(COUNT, DEAL, _extra_board_card, "the board gets a card too many"))
    if family == ULTIMATE:
        found.append(Fault(ORDER, DEAL, _house_first, "the house is dealt to first"))
    return found


def is_seen(dealer: Dealer, event: Event) -> bool:
    """Whether the record will hold this event's cards. A site's history hides most."""
    if not dealer.plan.as_text or event.kind == ev.BOARD or event.up:
        return True
    return event.player >= 0 and dealer.hand.seats[event.player].name == HERO


def _deals(dealer: Dealer, planned: list[Event]) -> list[Event]:
    if len(dealer.deck.cards) < AMPLE_DECK:
        return []
    return [e for e in of_kind(planned, ev.DEAL) if e.player >= 0 and is_seen(dealer, e)]


def _last_to_someone(dealer: Dealer, planned: list[Event]) -> Event | None:
    deals = _deals(dealer, planned)
    if not deals:
        return None
    player = dealer.dice.pick(deals).player
    return next(event for event in reversed(deals) if event.player == player)


def _extra_card(dealer: Dealer, planned: list[Event]) -> int | None:
    deal = _last_to_someone(dealer, planned)
    if deal is None:
        return None
    if deal.up:
        deal.up += dealer.deck.take(1)
    else:
        deal.cards += dealer.deck.take(1)
    return deal.player


def _missing_card(dealer: Dealer, planned: list[Event]) -> int | None:
    deal = _last_to_someone(dealer, planned)
    if deal is None or (dealer.plan.as_text and dealer.street.name == "seventh"):
        return None
    dealer.deck.cards.append((deal.cards + deal.up)[-1])
    deal.cards = deal.cards[:-1]
    if not deal.cards:
        planned.remove(deal)
    return deal.player


def _dealt_after_fold(dealer: Dealer, planned: list[Event]) -> int | None:
    out = [player for player in dealer.table.players if player.dealt_in and player.folded]
    if not (out and dealer.street.up and _deals(dealer, planned)):
        return None
    index = dealer.dice.pick(out).index
    place = 1 + sum([0 <= event.player < index for event in planned])
    planned.insert(place, with_cards(ev.DEAL, index, (), dealer.deck.take(1)))
    return index


def _extra_board_card(dealer: Dealer, planned: list[Event]) -> int | None:
    # A site's history repeats the board on each later line, so there only the last can be wrong.
    if not dealer.street.burn or (dealer.plan.as_text and dealer.street.name != "river"):
        return None
    planned[-1].cards += dealer.deck.take(1)
    return NOBODY


def _repeat(dealer: Dealer, event: Event, card: int) -> int:
    dealer.deck.cards.append((event.cards + event.up)[-1])
    if event.up:
        event.up = (*event.up[:-1], card)
    else:
        event.cards = (*event.cards[:-1], card)
    return NOBODY


def _dealt_twice(dealer: Dealer, planned: list[Event]) -> int | None:
    deals = _deals(dealer, planned)
    if len(deals) < 2:
        return None
    first = dealer.dice.pick(deals[:-1])
    if first.player == deals[-1].player:
        return None
    return _repeat(dealer, deals[-1], (first.cards + first.up)[0])


def _seen_again(dealer: Dealer, planned: list[Event]) -> int | None:
    earlier = [
        e for e in dealer.hand.events if e.kind in (ev.DEAL, ev.BOARD) and is_seen(dealer, e)
    ]
    if not earlier or len(dealer.deck.cards) < AMPLE_DECK or not is_seen(dealer, planned[-1]):
        return None
    event = dealer.dice.pick(earlier)
    return _repeat(dealer, planned[-1], (event.cards + event.up)[0])


def _burn_dealt(dealer: Dealer, planned: list[Event]) -> int | None:
    if not dealer.street.burn or len(dealer.deck.cards) < AMPLE_DECK:
        return None
    return _repeat(dealer, planned[-1], planned[0].cards[0])


def _no_burn(dealer: Dealer, planned: list[Event]) -> int | None:
    if not dealer.street.burn or len(dealer.deck.cards) < AMPLE_DECK:
        return None
    del planned[0]
    dealer.deck.cards.append(dealer.deck.muck.pop())
    return NOBODY


def _late_burn(dealer: Dealer, planned: list[Event]) -> int | None:
    if not dealer.street.burn or len(dealer.deck.cards) < AMPLE_DECK:
        return None
    planned.append(planned.pop(0))
    return NOBODY


def _swapped(dealer: Dealer, planned: list[Event]) -> int | None:
    deals = _deals(dealer, planned)
    # Under a rulebook with no moving button, any order that goes round the table is right.
    if len(dealer.live()) < 3 or not deals:
        return None
    place = dealer.dice.below(len(dealer.live()) - 1)
    first, second = deals[place], deals[place + 1]
    first.player, second.player = second.player, first.player
    return NOBODY


def _wrong_start(dealer: Dealer, planned: list[Event]) -> int | None:
    deals = _deals(dealer, planned)
    order = [player.index for player in dealer.from_button()]
    if not deals or (dealer.game.family == ULTIMATE and not dealer.settings.button_moves):
        return None
    for deal in deals:
        deal.player = order[(order.index(deal.player) + 1) % len(order)]
    return NOBODY


def _house_first(dealer: Dealer, planned: list[Event]) -> int | None:
    if not (dealer.street.down and dealer.settings.button_moves):
        return None
    planned.insert(0, planned.pop())
    return NOBODY


def _exposed(dealer: Dealer, planned: list[Event]) -> int | None:
    deals = [deal for deal in _deals(dealer, planned) if deal.cards]
    if not deals:
        return None
    deal = dealer.dice.pick(deals)
    deal.cards, deal.up = deal.cards[:-1], deal.cards[-1:]
    return deal.player


def _hidden(dealer: Dealer, planned: list[Event]) -> int | None:
    deals = [deal for deal in _deals(dealer, planned) if deal.up]
    if not deals:
        return None
    deal = dealer.dice.pick(deals)
    deal.cards, deal.up = deal.up, ()
    return deal.player


def _other_card(dealer: Dealer, planned: list[Event]) -> int | None:
    shows = [event for event in of_kind(planned, ev.SHOW) if is_seen(dealer, event)]
    if not (shows and dealer.deck.cards):
        return None
    show = dealer.dice.pick(shows)
    show.cards = dealer.deck.take(1) + show.cards[1:]
    return show.player


def _other_suit(dealer: Dealer, planned: list[Event]) -> int | None:
    for show in of_kind(planned, ev.SHOW):
        for card in dealer.deck.cards:
            if card >> 2 == show.cards[0] >> 2 and is_seen(dealer, show):
                show.cards = (card, *show.cards[1:])
                return show.player
    return None
