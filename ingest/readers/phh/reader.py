"""A PHH hand's actions and payout. No action names a street, so streets are counted."""

from decimal import Decimal
from typing import Final

from ingest.cards import UNKNOWN, Cards, parse_card, spelt
from ingest.events import BET, BRING_IN, CALL, CHECK, FOLD, NOBODY, RAISE
from ingest.hand_text import HandText
from ingest.identity import play_id
from ingest.inferences.all_in_from_play import all_ins_from_play
from ingest.inferences.full_call import FULL_CALL
from ingest.inferences.rounded_figures import make_up_rounding
from ingest.inferences.unseen_winner import concede_to_unseen_winner
from ingest.model import (
    AWARDS,
    DEALS,
    IMPLIED_CALLS,
    RAKE_STATED,
    SILENT_RETURNS,
    UNSTATED,
    UP_CARDS,
    Hand,
)
from ingest.readers.phh import table
from ingest.readers.phh.document import BadToml, action_offsets, key_offset, load_fields
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.dealing import (
    deal_stud_in_order,
    first_street,
)
from ingest.readers.shared.document_reader import DocumentReader, Fields, list_of, money_of, text_of
from poker.games import DRAW_GAMES, GAMES, STUD_GAMES

_NOT_UNDERSTOOD: Final = "this action is not understood"
_FLOAT_LENGTH: Final = 16
_MOST_USUAL: Final = 14  # characters, in a run of cards
_LABELS: Final = {f"p{place + 1}": place for place in range(100)}


class PhhReader(DocumentReader):
    def __init__(self, hand_text: HandText, site: str, full_calls: bool = False) -> None:
        """With `full_calls`, a short all-in blind or bring-in is called at its full size."""
        super().__init__(hand_text, site)
        self._full_calls = full_calls
        self.called_short = False
        self._players: list[int] = []  # the seat index of p1, p2...
        self._stud = False
        self._street = 0
        self._betting = False  # somebody has acted on this street
        self._showing = False  # the last player's action was to show or muck
        self._drawn: list[int] = []  # who has discarded or stood pat in this draw
        self._owed = 0  # replacement cards still to be dealt

    def build(self) -> Hand:
        hand = self.hand
        try:
            fields = load_fields(self.hand_text.text)
        except BadToml as error:
            self.builder.line += error.offset
            raise
        table.describe(hand, fields)
        hand.records = DEALS | UP_CARDS | IMPLIED_CALLS
        self._stud = hand.game in STUD_GAMES
        self._set_table(fields)
        self._play(list_of(fields.get("actions"), "actions"))
        winnings = self._winnings(fields)
        if "finishing_stacks" in fields:
            self._pay_out(fields)
        elif self._is_showdown() and len(winnings) == 1:
            concede_to_unseen_winner(self.builder, self._players, min(winnings))
        hand.hero = NOBODY
        # Stored hands are known by this id, so nothing that is added below may count toward it.
        hand.hand_id = play_id(hand, text_of(fields.get("hand")), text_of(fields.get("event")))
        hand.started_at = table.true_time(fields, hand.started_at)
        self._collect(winnings)
        if hand.records & AWARDS and table.has_endless_fractions(fields):
            make_up_rounding(self.builder, len(self._players))
        all_ins_from_play(hand)
        self.builder.read_note(fields.get("_handaudit"))
        return self.builder.finish()

    def _point_at(self, key: str) -> None:
        self.builder.line = self.hand_text.line + key_offset(self.hand_text.text, key)

    def _set_table(self, fields: Fields) -> None:
        self._point_at("starting_stacks")
        players = self._players = table.seat_players(self.builder, fields)
        posters = players[::-1] if len(players) == 2 else players
        self._point_at("antes")
        table.post_antes(self.builder, fields, posters)
        if not self._stud:
            self._point_at("blinds_or_straddles")
            table.post_blinds(self.builder, fields, posters)

    def _play(self, actions: list[object]) -> None:
        builder = self.builder
        offsets = action_offsets(self.hand_text.text, len(actions))
        if offsets:
            builder.line = self.hand_text.line + offsets[0]
        builder.odd_blinds = False  # the format has already said which post is which
        builder.street(first_street(self.hand.game))
        for at, action in enumerate(actions):
            if not isinstance(action, str):
                raise ValueError("every action must be a string")
            builder.line = self.hand_text.line + offsets[at]
            self.reading = action
            words = (action.partition("#")[0] if "#" in action else action).split()
            if len(words) == 1 or len(words) > 4:
                raise ValueError(_NOT_UNDERSTOOD)
            if words and words[0] == "d":
                self._deal(words)
            elif words:
                self._act(self._player(words[0]), words)
        self.reading = ""
        if not self._owed and len(self._drawn) >= builder.still_in():
            builder.end_draw()

    def _player(self, label: str) -> int:
        place = _LABELS.get(label)
        if place is None or place >= len(self._players):
            raise ValueError(f"{label[:20]} is not one of the {len(self._players)} players")
        return self._players[place]

    def _deal(self, words: list[str]) -> None:
        builder = self.builder
        if words[1] == "db" and len(words) == 3:
            if self._stud or (
                self.hand.game not in DRAW_GAMES
                and (
                    self._betting or not self._street or len(builder.boards[0]) >= self._street + 2
                )
            ):
                self._next_street(GAMES[self.hand.game].street_names)
            builder.board(_cards(words[2]))
        elif words[1] == "dh" and len(words) == 4:
            player, cards = self._player(words[2]), _cards(words[3])
            if self._stud:
                state = builder.states[player]
                served = len(state.cards) >= self._street + 3
                if self._betting or (served and self._all_served()):
                    self._next_street(GAMES[self.hand.game].street_names)
                deal_stud_in_order(builder, player, cards)
            else:
                builder.deal(player, cards)
                self._owed = max(self._owed - len(cards), 0)
        else:
            raise ValueError(_NOT_UNDERSTOOD)

    def _all_served(self) -> bool:
        due = self._street + 3
        return all(state.folded or len(state.cards) >= due for state in self.builder.states)

    def _next_street(self, streets: tuple[str, ...]) -> None:
        if self._street + 1 < len(streets):
            self._street += 1
            self._betting = False
            self.builder.street(streets[self._street])

    def _act(self, player: int, words: list[str]) -> None:
        verb = words[1]
        detail = words[2] if len(words) > 2 else ""
        if len(words) > 3:
            raise ValueError(_NOT_UNDERSTOOD)
        self._showing = verb == "sm"
        if self._showing:
            self._show_or_muck(player, detail)
        elif verb == "sd":
            self._discard(player, _cards(detail))
        else:
            self._betting = True
            self.builder.end_draw()
            self._bet(player, verb, detail)

    def _bet(self, player: int, verb: str, total: str) -> None:
        builder = self.builder
        state = builder.states[player]
        if verb == "cbr" and total:
            builder.pay_to(RAISE if builder.standing else BET, player, _amount(total))
        elif total:
            raise ValueError(_NOT_UNDERSTOOD)
        elif verb == "cc":
            due, standing = self._call_total(), builder.standing
            amount = table.affordable(builder, player, due - state.bet)
            call = builder.pay(CALL if amount else CHECK, player, amount)
            if due > standing:
                call.inferred = self.hand.infer(FULL_CALL)
        elif verb == "f":
            state.folded = True
            builder.add(FOLD, player)
        elif verb == "pb" and self._stud:
            due = self.hand.stakes.bring_in
            builder.pay(BRING_IN, player, table.affordable(builder, player, due))
        else:
            raise ValueError(_NOT_UNDERSTOOD)

    def _call_total(self) -> int:
        builder, stakes = self.builder, self.hand.stakes
        standing, full = builder.standing, stakes.big_blind or stakes.bring_in
        if not 0 < standing < full or builder.street_name != first_street(self.hand.game):
            return standing
        self.called_short = True
        return full if self._full_calls else standing

    def _show_or_muck(self, player: int, cards: str) -> None:
        builder = self.builder
        if not cards:
            builder.muck(player)
        elif cards != "-":
            builder.show(player, _cards(cards))
        elif UNKNOWN not in builder.states[player].cards:
            builder.show(player, builder.states[player].cards)

    def _discard(self, player: int, cards: Cards) -> None:
        builder = self.builder
        # With everyone all-in, one draw follows another with no betting between.
        if builder.street_name != "draw" or (
            player in self._drawn and len(self._drawn) >= builder.still_in()
        ):
            builder.street("draw")
            self._drawn = []
        self._drawn.append(player)
        self._owed += len(cards)
        builder.discard(player, len(cards), cards)
        if UNKNOWN in cards:
            builder.states[player].cards = (UNKNOWN,)

    def _is_showdown(self) -> bool:
        return self._showing and self.builder.street_name in ("river", "seventh")

    def _winnings(self, fields: Fields) -> dict[int, int]:
        """The pots that each winner collected, after rake. All zeros means not recorded."""
        if "winnings" not in fields:
            return {}
        line = self.builder.line
        self._point_at("winnings")
        values = table.per_player(fields, "winnings", len(self._players))
        amounts = [money_of(value, "winnings") for value in values]
        self.builder.line = line
        return {self._players[at]: won for at, won in enumerate(amounts) if won}

    def _collect(self, winnings: dict[int, int]) -> None:
        """They are the awards, unless the finishing stacks have given those."""
        builder, paid = self.builder, self.hand.records & AWARDS
        for player, won in winnings.items():
            self._point_at("winnings")
            if not paid:
                self.hand.records |= AWARDS | SILENT_RETURNS
                builder.award(player, won)
            elif builder.states[player].won <= 0:
                name = self.hand.seats[player].name
                builder.contradict(f"{name} has winnings, but his finishing stack shows none")

    def _pay_out(self, fields: Fields) -> None:
        """What a player has beyond the chips that he kept is his award, uncalled bet included."""
        builder = self.builder
        self._point_at("finishing_stacks")
        values = table.per_player(fields, "finishing_stacks", len(self._players))
        stacks = [table.stack_of(value, "finishing_stacks") for value in values]
        if UNSTATED in stacks or any([seat.stack == UNSTATED for seat in self.hand.seats]):
            return
        self.hand.records |= AWARDS if table.may_be_raked(fields) else AWARDS | RAKE_STATED
        for at, player in enumerate(self._players):
            won = stacks[at] - builder.stack_left(player)
            if won:
                builder.award(player, won)


def _amount(text: str) -> int:
    if len(text) < _FLOAT_LENGTH or not (text.isascii() and text.replace(".", "", 1).isdigit()):
        return parse_amount(text)
    return money_of(Decimal(text), text[:30])


def _cards(text: str) -> Cards:
    """Cards run together. One whose rank or suit is `?` is unknown."""
    cards: Cards = ()
    for at in range(0, min(len(text) - 1, _MOST_USUAL), 2):
        cards += spelt(ord(text[at]), ord(text[at + 1]))
    if 2 * len(cards) == len(text):
        return cards
    text = text.replace("10", "T")
    pairs = [text[at : at + 2] for at in range(0, len(text), 2)]
    return tuple([UNKNOWN if "?" in pair else parse_card(pair) for pair in pairs])
