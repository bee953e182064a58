"""Builds a Hand as a reader tells it what each line says: streets and cards, on top of money."""

from typing import Final

from ingest.cards import UNKNOWN, Cards, cards_text
from ingest.events import BOARD, DEAL, DISCARD, MUCK, NOBODY, SHOW, STREET, Event
from ingest.inferences.late_posts import sort_out_blinds
from ingest.inferences.unshown_hand import UNSHOWN_HAND
from ingest.model import Hand
from ingest.readers.shared.card_lists import known
from ingest.readers.shared.money_builder import MoneyBuilder
from poker.games import GAMES

MAX_RUNS: Final = 3


class HandBuilder(MoneyBuilder):
    def __init__(self, site: str, line: int) -> None:
        super().__init__(site, line)
        self.street_name = ""
        self.boards: list[Cards] = [()]  # each run's whole board
        self._unshown: list[Event] = []
        self._seen = 0  # players whose own cards the text names as they are dealt

    def street(self, name: str) -> None:
        """The first street comes after the antes and blinds, which stay live in it."""
        self.end_draw()
        if self.street_name:
            self._new_round()
        elif self.odd_blinds:
            for dead in sort_out_blinds(self.hand):
                self.states[dead.player].bet -= dead.amount
        self.street_name = name
        self.add(STREET).name = name

    def _new_round(self) -> None:
        self.standing = 0
        for state in self.states:
            state.bet = 0

    def end_draw(self) -> None:
        """Call before each betting action of a draw game: no text marks the end of a draw."""
        if self.street_name == "draw":
            self.street_name = "postdraw"
            self.add(STREET).name = "postdraw"

    def deal(self, player: int, cards: Cards) -> Event:
        """Face-down cards: hole cards, or the new ones after a draw."""
        state = self.states[player]
        if not state.cards and known(cards):
            self._note_hero(player)
        state.cards = state.cards + cards if state.cards else cards
        event = self.add(DEAL, player)
        event.cards = cards
        return event

    def _note_hero(self, player: int) -> None:
        self._seen += 1
        self.hand.hero = player if self._seen == 1 else NOBODY

    def deal_stud(self, player: int, repeated: Cards, new: Cards) -> Event:
        """One stud deal line: the cards that it repeats from earlier streets, and the new ones.

        On the first street the last new card is the door card, and a lone one gets unknown
        down cards.
        """
        state = self.states[player]
        event = self.add(DEAL, player)
        first = GAMES[self.hand.game].streets[0]
        if self.street_name == first.name:
            new = repeated + new
            event.cards = new[:-1] or (UNKNOWN,) * first.down
            event.up = new[-1:]
            if known(event.cards):
                self._note_hero(player)
        else:
            self.check_held(player, repeated)
            if self.street_name == "seventh":
                event.cards = new
            else:
                event.up = new
        state.cards += event.cards + event.up
        return event

    def check_held(self, player: int, repeated: Cards) -> None:
        """Cards that a line repeats must be those he has, though it may reveal hidden ones."""
        held = self.states[player].cards
        if not repeated or not held or repeated == held:
            return
        strangers = [card for card in known(repeated) if card not in held]
        missing = [card for card in known(held) if card not in repeated]
        if len(strangers) > held.count(UNKNOWN) or (strangers and missing):
            self.contradict(
                f"{self.states[player].seat.name}'s cards are repeated as "
                f"{cards_text(repeated)}, but he was dealt {cards_text(held)}"
            )

    def discard(self, player: int, count: int, cards: Cards = ()) -> Event:
        """A count of 0 stands pat. Opens the draw if the text has no header for it."""
        if count > 52:
            raise ValueError("more cards are discarded than a deck holds")
        if self.street_name == "predraw":
            self.street("draw")
        if cards and len(cards) != count:
            self.contradict(f"{count} cards are said to be discarded, but {len(cards)} are named")
        state = self.states[player]
        state.cards = tuple([card for card in state.cards if card not in cards])
        event = self.add(DISCARD, player)
        event.cards = cards or (UNKNOWN,) * count
        return event

    def board(self, new: Cards, repeated: Cards = (), run: int = 0) -> None:
        """New community cards. A later run's first line may repeat the cards that it shares."""
        if not 0 <= run <= min(len(self.boards), MAX_RUNS - 1):
            raise ValueError("the boards are not run in order")
        if run == len(self.boards):
            self.boards.append(self.boards[0][: len(repeated)])
        if repeated and not _same_board(repeated, self.boards[run]):
            self.contradict(
                f"the board is repeated as {cards_text(repeated)}, "
                f"but {cards_text(self.boards[run]) or 'none'} was dealt"
            )
        self.boards[run] += new
        event = self.add(BOARD)
        event.cards = new
        event.run = run

    def check_board(self, cards: Cards, run: int = 0) -> None:
        """A summary's board. For a later run it may leave out the shared cards."""
        dealt = self.boards[run] if run < len(self.boards) else ()
        if not _same_board(cards, dealt) and not (run and cards and _ends_alike(cards, dealt)):
            self.contradict(
                f"the summary's board is {cards_text(cards) or 'empty'}, "
                f"but {cards_text(dealt) or 'none'} was dealt"
            )

    def show(self, player: int, cards: Cards) -> None:
        """Showing the same cards again, as for a second board, is no new event."""
        cards = known(cards)
        state = self.states[player]
        if cards and cards != state.shown:
            state.shown = cards
            self.add(SHOW, player).cards = cards

    def check_shown(self, player: int, cards: Cards) -> None:
        """A summary's account of what a player showed; it stands in if the play had none."""
        state = self.states[player]
        if not state.shown:
            self.show(player, cards)
        elif cards != state.shown and sorted(known(cards)) != sorted(state.shown):
            self.contradict(
                f"the summary says that {state.seat.name} showed {cards_text(cards)}, "
                f"but he showed {cards_text(state.shown)}"
            )

    def reveal(self, player: int, cards: Cards, wording: str) -> None:
        """Cards that a summary gives for a player: shown, unless it or the play says mucked."""
        gave_up = self.states[player].muck is not None and " showed" not in wording
        if gave_up or " muck" in wording:
            self.muck(player, cards)
        elif cards:
            self.check_shown(player, cards)

    def muck(self, player: int, cards: Cards = ()) -> None:
        """A muck in the play, or the summary revealing its cards; the two make one event."""
        state = self.states[player]
        event = state.muck
        if event is None:
            if not self._has_claim(player):
                return
            event = state.muck = self.add(MUCK, player)
        if cards:
            event.cards = known(cards)

    def does_not_show(self, player: int) -> None:
        """A muck only if the pot was contested and he turns out to have won none of it."""
        state = self.states[player]
        if state.muck is None and not state.won and not state.shown and self._has_claim(player):
            event = state.muck = self.add(MUCK, player)
            self._unshown.append(event)

    def _has_claim(self, player: int) -> bool:
        """Whether he is still in a pot that somebody else contests."""
        return not self.states[player].folded and self.still_in() > 1

    def read_note(self, written: object) -> None:
        """What `convert` added to a hand, if anything. Few have one, and its import is slow."""
        if written is not None:
            from ingest.conversion_note import read_note

            read_note(self.hand, written)

    def finish(self) -> Hand:
        """Whoever took part was dealt in, whatever the seat list said."""
        for event in self._unshown:
            if self.states[event.player].won:
                self.hand.events.remove(event)
            elif not event.cards:
                event.inferred = self.hand.infer(UNSHOWN_HAND)
        for state in self.states:
            if state.took_part:
                state.seat.dealt_in = True
        return self.hand


def _same_board(cards: Cards, dealt: Cards) -> bool:
    """Some sites repeat the flop in another order."""
    return cards == dealt or (cards[3:] == dealt[3:] and sorted(cards[:3]) == sorted(dealt[:3]))


def _ends_alike(cards: Cards, dealt: Cards) -> bool:
    shorter = min(len(cards), len(dealt))
    return shorter > 0 and cards[-shorter:] == dealt[-shorter:]
