"""A hand's play as PHH actions."""

from collections.abc import Callable, Iterable

from audit.engine.pot_table import PotTable
from converter.cards import by_street, known
from converter.phh.betting import Betting
from converter.phh.seating import Seating
from converter.refusals import CannotHold
from ingest import events as ev
from ingest.cards import UNKNOWN, Cards, card_text
from ingest.events import Event
from ingest.inference import Inference
from ingest.inferences.shown_from_deal import SHOWN_FROM_DEAL
from ingest.inferences.unshown_hand import UNSHOWN_HAND
from poker.games import FLOP, STUD, Street


class Actions:
    """Raises CannotHold. Every player must have one deal a street, as `deal_to_everyone` gives."""

    def __init__(self, table: PotTable, seating: Seating, amount: Callable[[int], str]) -> None:
        self.table, self.hand, self.game = table, table.hand, table.game
        self.seating = seating
        self.amount = amount
        self.place = {player: place for place, player in enumerate(seating.players)}
        self.betting = Betting(self.hand, seating.stacks, seating.antes, seating.blinds)
        self.held: list[list[int]] = [[] for _ in seating.players]
        self.up: list[list[int]] = [[] for _ in seating.players]
        self.shown: set[int] = set()
        self.lines: list[str] = []
        self.inferences: list[Inference] = []
        parts = [part for part in by_street(self.hand.events)[1:] if part[0].name != "showdown"]
        for street in self.game.streets:
            if len(self.betting.live) > 1:
                self._play(
                    street, parts.pop(0) if parts and parts[0][0].name == street.name else []
                )
        if len(self.betting.live) > 1:
            self._show_down()
        self._compare_stakes()

    def _play(self, street: Street, events: list[Event]) -> None:
        if street.board and self.betting.is_over() and self.lines:
            self._show_all_ins()
        if street.drawing:
            self._discard([event for event in events if event.kind == ev.DISCARD])
        self._deal(street, events)
        turns = [event for event in events if event.kind <= ev.TIMEOUT]
        if street.drawing:
            if turns:
                raise CannotHold("a fold during a draw")
            return
        first = street is self.game.streets[0]
        self.betting.begin(street, self._opener(first), first and self.game.family == STUD)
        for event in turns:
            if event.player not in self.place:
                raise CannotHold("a turn by a player who was not dealt in")
            word, total = self.betting.act(self.place[event.player], event)
            if word:
                self._add(
                    self.place[event.player], word, self.amount(total) if total else "", event
                )
        for place in self.betting.end():
            self._add(place, "cc")

    def _opener(self, first: bool) -> int:
        live, ranking = self.betting.live, self.game.ranking
        if self.game.family != STUD:
            blinds, bets = self.seating.blinds, self.betting.bets
            sizes = [bet if blind > 0 else -bet for bet, blind in zip(bets, blinds, strict=True)]
            return max(range(len(sizes)), key=lambda place: (sizes[place], place)) + 1
        if not first:
            return max(live, key=lambda place: ranking.showing(self.up[place]))
        if ranking.lowball:
            return max(live, key=lambda place: ranking.place(self.up[place][0]))
        return min(live, key=lambda place: self.up[place][0])

    def _discard(self, discards: list[Event]) -> None:
        if [self.place.get(event.player) for event in discards] != self.betting.live:
            raise CannotHold("a draw that is not in its own order of play")
        for event in discards:
            place = self.place[event.player]
            for card in event.cards:
                if card not in self.held[place]:
                    raise CannotHold("a discard that is not among the cards dealt")
                self.held[place].remove(card)
            self._add(place, "sd", _text(event.cards))

    def _deal(self, street: Street, events: list[Event]) -> None:
        board = [card for event in events if event.kind == ev.BOARD for card in event.cards]
        if board and self.game.family == STUD:
            raise CannotHold("a common card in stud")
        deals = {self.place.get(one.player): one for one in events if one.kind == ev.DEAL}
        counts = {place: (len(one.cards), len(one.up)) for place, one in deals.items()}
        due = {place: (street.down, street.up) for place in self.betting.live}
        if street.drawing:
            due = {place: (self.game.cards - len(self.held[place]), 0) for place in due}
        if len(board) != street.board or counts != {at: n for at, n in due.items() if any(n)}:
            raise CannotHold("a street with the wrong number of cards")
        if UNKNOWN in board or any(UNKNOWN in event.up for event in deals.values()):
            raise CannotHold("face-up cards that are not known")
        for place in self.betting.live:
            if place in deals:
                cards = self._best_known(deals[place]) + deals[place].up
                self.held[place] += cards
                self.up[place] += deals[place].up
                self.lines.append(f"d dh p{place + 1} {_text(cards)}")
        if board:
            self.lines.append(f"d db {_text(board)}")

    def _best_known(self, deal: Event) -> Cards:
        """A muck names no cards, so hole cards that the record gives only then go in the deal."""
        later = self._revealed(deal.player, (ev.SHOW, ev.MUCK))
        fits = self.game.family == FLOP and len(later) == len(deal.cards)
        return later if fits and not known(deal.cards) else deal.cards

    def _revealed(self, player: int, kinds: tuple[int, ...]) -> Cards:
        events = [one for one in self.hand.events if one.player == player and one.kind in kinds]
        return tuple(dict.fromkeys(card for event in events for card in known(event.cards)))

    def _show_all_ins(self) -> None:
        """The standard has them shown before the rest of the board is dealt."""
        for place in self.betting.live:
            player = self.table.players[self.seating.players[place]]
            whole = len(self._revealed(player.index, (ev.SHOW,))) == len(self.held[place])
            if whole and player.mucked_at < 0 and place not in self.shown:
                self._show(place)

    def _show_down(self) -> None:
        turned = [event.player for event in self.hand.events if event.kind in (ev.SHOW, ev.MUCK)]
        places = [self.place[player] for player in turned if player in self.place]
        for place in dict.fromkeys(places + self.betting.live):
            if place in self.betting.live and place not in self.shown:
                self._show(place)

    def _show(self, place: int) -> None:
        """A parser gives a pot only to a hand that is shown, whole, or to the last one left."""
        self.shown.add(place)
        player = self.table.players[self.seating.players[place]]
        own = [event for event in self.hand.events if event.player == player.index]
        shown, held = self._revealed(player.index, (ev.SHOW,)), tuple(self.held[place])
        cards = shown if len(shown) == len(held) else tuple(dict.fromkeys(known(held) + shown))
        if player.mucked_at >= 0:
            self._add(place, "sm", "", next((one for one in own if one.kind == ev.MUCK), None))
        elif len(cards) >= len(held) and shown:
            self._add(place, "sm", _text(cards), next(one for one in own if one.kind == ev.SHOW))
        elif len(cards) == len(held):
            self._assume(place, _text(cards), SHOWN_FROM_DEAL)
        elif player.won <= 0:
            self._assume(place, "", UNSHOWN_HAND)
        elif sum(other.won > 0 for other in self.table.players) > 1 or any(
            other.showed and other.mucked_at < 0 and not other.folded and other is not player
            for other in self.table.players
        ):
            raise CannotHold("a showdown that is won by cards that are not known")
        else:
            self._add(place, "sm", _text(cards + (UNKNOWN,) * (len(held) - len(cards))))

    def _assume(self, place: int, cards: str, inference: Inference) -> None:
        self.inferences.append(inference)
        self._add(place, "sm", cards)
        self.lines[-1] += f" # inferred: {inference.name}"

    def _add(self, place: int, word: str, detail: str = "", event: Event | None = None) -> None:
        mark = f" # inferred: {event.inferred}" if event and event.inferred else ""
        self.lines.append(f"p{place + 1} {word} {detail}".rstrip() + mark)

    def _compare_stakes(self) -> None:
        for place, index in enumerate(self.seating.players):
            player = self.table.players[index]
            put_in = self.seating.stacks[place] - self.betting.stacks[place]
            if not 0 <= put_in - player.staked - player.dead <= player.anted:
                raise CannotHold(
                    "a check or call that does not match the bet, as over a short blind"
                )


def _text(cards: Iterable[int]) -> str:
    return "".join(card_text(card) for card in cards)
