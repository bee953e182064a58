"""Cheats who work in pairs. Once either has folded, the other plays honestly."""

from typing import Final

from audit.engine.state import Option, Player
from ingest import events as ev
from ingest.events import Event
from simulator.cheats.cheat import POT_GAMES, Cheat, worth
from simulator.dealer import Dealer
from simulator.strategy import give_up, stay_in, wager, wagers_made

PLAYS: Final = (ev.CHECK, ev.CALL, ev.BET, ev.RAISE)
STRONG: Final = 0.9
BOLDER: Final = 0.1  # what it adds to a hand to know that one opponent is no threat


class Pair(Cheat):
    takes = 2
    families = POT_GAMES

    def partner(self, dealer: Dealer, player: Player) -> Player | None:
        return next((other for other in self.still_in(dealer) if other is not player), None)


class CardSharing(Pair):
    name = "card-sharing"
    what = "they know each other's cards: the worse hand gives way, or raises for a strong one"

    def judge(self, dealer: Dealer, player: Player, read: float) -> float:
        partner = self.partner(dealer, player)
        if partner is None:
            return read
        theirs = worth(dealer, partner)
        if worth(dealer, player) >= theirs:
            return read + BOLDER
        builds_pot = theirs > STRONG and dealer.pot_table.round_number and len(dealer.live()) > 2
        return 1.0 if builds_pot else 0.0


class SoftPlay(Pair):
    name = "soft-play"
    what = "they never raise each other, and check a hand down once they are alone in it"

    def act(self, dealer: Dealer, player: Player, options: list[Option], action: Event) -> Event:
        partner = self.partner(dealer, player)
        if partner is None or action.kind not in (ev.BET, ev.RAISE):
            return action
        faces_partner = partner.bet > 0 and wagers_made(dealer)[-1:] == [partner.index]
        return stay_in(player, options) if faces_partner or len(dealer.live()) == 2 else action


class ChipDumping(Pair):
    name = "chip-dumping"
    what = "if nobody else plays, the first builds a pot with any cards and folds it to the second"
    rate = 0.6

    def act(self, dealer: Dealer, player: Player, options: list[Option], action: Event) -> Event:
        if self.partner(dealer, player) is None or len(options) < 2 or options[0].action != "fold":
            return action
        if self._is_contested(dealer):
            return action
        table = dealer.pot_table
        if player.name == self.names[0]:
            # All-in he could not fold, and might win.
            if dealer.street is dealer.game.streets[-1] or 2 * options[1].low > player.stack:
                return give_up(player, options)
            raises = table.round.bets < 2
        else:
            raises = table.round.bets < 3
        if raises and len(options) > 2:
            return wager(dealer, player, options[2:])
        return stay_in(player, options)

    def _is_contested(self, dealer: Dealer) -> bool:
        """Someone else has chosen to play, and might win what is meant for the partner."""
        outsiders = [player.index for player in dealer.live() if player.name not in self.names]
        return any([e.kind in PLAYS and e.player in outsiders for e in dealer.hand.events])
