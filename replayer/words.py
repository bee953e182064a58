"""One sentence for each event. Only cards that the whole table saw are named."""

from collections.abc import Callable
from typing import Final

from audit.rules.wording import count_cards
from ingest import events as ev
from ingest.cards import UNKNOWN, cards_text
from ingest.events import Event
from ingest.model import Hand
from replayer.model import Award, Share, Taken

_PLAIN: Final = {
    ev.ANTE: "{who} antes {amount}",
    ev.SMALL_BLIND: "{who} posts the small blind of {amount}",
    ev.BIG_BLIND: "{who} posts the big blind of {amount}",
    ev.POST: "{who} posts {amount} to be dealt in",
    ev.STRADDLE: "{who} straddles for {amount}",
    ev.DEAD_BLIND: "{who} posts a dead {amount}",
    ev.BURN: "A card is burnt",
    ev.LOOK: "{who} looks at the cards",
    ev.SHOW: "{who} shows {cards}",
    ev.MUCK: "{who} mucks",
    ev.FORFEIT: "{who} forfeits the hand",
    ev.BUY_IN: "{who} buys in for {amount}",
    ev.RETURN: "{who} takes back an uncalled {amount}",
    ev.AWARD: "{who} is awarded {amount}",
    ev.RAKE: "The house rakes {amount}",
    ev.FEE: "The house takes a fee of {amount}",
    ev.CARRY: "{amount} stays for the next hand",
    ev.HOUSE_MONEY: "The house adds {amount} to the pot",
    ev.CASH_OUT: "{who} cashes out for {amount}",
    ev.SIDE_PAYMENT: "{who} gets {amount} from the house, outside the pot",
    ev.LEAVE: "{who} leaves the table with {amount}",
    ev.JACKPOT: "{who} is paid a jackpot of {amount}",
    ev.PROMOTION: "{who} is paid {amount} from a promotion",
    ev.CANCEL: "The hand is cancelled, and every stake goes back",
}
_ACTIONS: Final = {
    "fold": "folds",
    "check": "checks",
    "call": "calls {amount}",
    "bring_in": "brings in for {amount}",
    "bet": "bets {amount}",
    "complete": "completes to {total}",
    "raise": "raises to {total}",
    "play": "makes a Play bet of {amount}",
    "look": "looks at the cards",
}
_TIMEOUTS: Final = {"all_in": "is treated as all-in", "fold": "is folded", "check": "is checked"}
_STREETS: Final = {
    "preflop": "Before the flop",
    "predraw": "The deal",
    "draw": "The draw",
    "postdraw": "After the draw",
    "flop": "The flop",
    "turn": "The turn",
    "river": "The river",
    "showdown": "Showdown",
}


Writer = Callable[[int], str]  # of an amount


class Words:
    def __init__(self, hand: Hand, money: Writer) -> None:
        self.hand = hand
        self.money = money

    def event(self, event: Event, taken: Taken | None = None, went_all_in: bool = False) -> str:
        who = self.hand.seats[event.player].name if event.player >= 0 else "The house"
        words = f"{who} {self._action(event, taken)}" if taken else self._event_words(event, who)
        return words + (" and is all-in." if went_all_in and event.kind != ev.TIMEOUT else ".")

    def unprinted(self, event: Event) -> str:
        if event.kind == ev.CASH_OUT:
            won = self.money(event.amount)
            return f"The house takes the {won} won by hands that were cashed out."
        return self.event(event)

    def award(self, award: Award, pots: int, holdings: tuple[str, ...]) -> str:
        """`holdings` are what his cards make on each board, if the table has seen them."""
        amount = self.money(award.amount)
        if award.uncalled and award.uncalled == award.amount:
            return f"{award.player} takes back an uncalled {amount}, which is paid as an award."
        halves: dict[Share, list[str]] = {}
        for share in award.shares:
            halves.setdefault(share._replace(half=""), []).append(share.half)
        parts = [_share_words(share, won, pots) for share, won in halves.items()]
        runs = {share.run for share in award.shares}
        hands = [name for run, name in enumerate(holdings, 1) if runs & {run, None}]
        words = f"{award.player} is awarded {amount}"
        words += f" from {' and '.join(parts)}" if parts else ""
        words += f", with {' and '.join(hands)}." if hands else "."
        uncalled = f" That includes an uncalled bet of {self.money(award.uncalled)}."
        return words + uncalled if award.uncalled else words

    def _action(self, event: Event, taken: Taken) -> str:
        if event.kind == ev.TIMEOUT:
            return f"runs out of time and {_TIMEOUTS.get(event.name, 'loses the turn')}"
        if event.kind == ev.DISCARD:
            return f"discards {count_cards(taken.amount)}" if taken.amount else "stands pat"
        total = self.money(taken.bet_before + taken.amount)
        return _ACTIONS[taken.action].format(amount=self.money(taken.amount), total=total)

    def _event_words(self, event: Event, who: str) -> str:
        kind = event.kind
        if kind == ev.STREET:
            return _STREETS.get(event.name, f"{event.name.capitalize()} street")
        if kind == ev.DEAL:
            return f"{who} is dealt {_dealt(event)}"
        if kind == ev.BOARD:
            board = f"Board {event.run + 1}" if event.run else "The board"
            return f"{board} gets {cards_text(event.cards)}"
        if kind in (ev.STAKE, ev.SETTLE):
            return self._spot_words(event, who)
        known = cards_text([card for card in event.cards if card != UNKNOWN]) or "no cards"
        words = _PLAIN[kind].format(who=who, amount=self.money(event.amount), cards=known)
        return f"{words}, to the account" if kind >= ev.JACKPOT and event.name else words

    def _spot_words(self, event: Event, who: str) -> str:
        backer = self.hand.seats[event.backer].name if event.backer >= 0 else event.backer_name
        spot, amount = event.name.capitalize(), self.money(abs(event.amount))
        if event.kind == ev.STAKE:
            if backer:
                return f"{backer} puts {amount} on {who}'s {spot}"
            return f"{who} puts {amount} on {spot}"
        bet = f"{backer}'s stake on {who}'s {spot}" if backer else f"{who}'s {spot}"
        if not event.amount:
            return f"{bet} is a push"
        return f"{bet} {'wins' if event.amount > 0 else 'loses'} {amount}"


def _share_words(share: Share, halves: list[str], pots: int) -> str:
    if share.pot:
        words = f"side pot {share.pot}" if pots > 2 else "the side pot"
    else:
        words = "the main pot" if pots > 1 else "the pot"
    if any(halves):
        words = f"{'both halves' if len(halves) > 1 else f'the {halves[0]} half'} of {words}"
    return f"{words} on board {share.run}" if share.run else words


def _dealt(event: Event) -> str:
    parts = [f"{count_cards(len(event.cards))} face down"] if event.cards else []
    if event.up:
        named = count_cards(len(event.up)) if UNKNOWN in event.up else cards_text(event.up)
        parts.append(f"{named} face up")
    return " and ".join(parts) or "nothing"
