"""How each hand came out against the house, as far as the record's cards tell."""

from audit.engine.state import Player
from audit.result import NO_EVENT
from audit.ultimate.layout import FULL_BOARD, HOLE_CARDS, NEVER, SHOWDOWN, Box, Layout
from audit.ultimate.payouts import FOLDED, LOST, NOT_DEALT, TIED, WON, Result, qualifies
from audit.ultimate.paytable import pay_line
from audit.ultimate_settings import HANDS
from ingest.cards import UNKNOWN
from poker.ranking.high import best_high
from poker.ranking.names import describe_high, describe_with_kickers


class Showdown:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        # A duplicate in the house's hand or on the board is marked on every player.
        in_doubt = all([box.player.cards_in_doubt for box in layout.boxes if box.in_hand()])
        self.house_score = 0 if in_doubt else self.score(layout.house)

    def score(self, holder: Player) -> int:
        """His best five of seven, or 0 if a card is hidden or a faulty deal leaves doubt."""
        hole, board = holder.down + holder.up, self.layout.board
        if holder.cards_in_doubt or len(hole) != HOLE_CARDS or len(board) != FULL_BOARD:
            return 0
        cards = hole + board
        return 0 if UNKNOWN in cards else best_high(cards)

    def results(self, box: Box) -> list[Result]:
        """Every result by which the house may rightly have settled, the likeliest first."""
        if not box.in_hand():
            return [Result(NOT_DEALT, False, "")]
        score = self.score(box.player)
        lines = [pay_line(score)] if score else list(HANDS)
        if self.house_score:
            qualifying = [qualifies(self.layout.terms, pay_line(self.house_score))]
        else:
            qualifying = [True, False]
        return [
            Result(fate, house_qualifies, line)
            for fate in self._fates(box, score)
            for house_qualifies in qualifying
            for line in lines
        ]

    def _fates(self, box: Box, score: int) -> list[int]:
        if box.folded_on != NEVER:
            return [FOLDED]
        if box.player.mucked_at != NO_EVENT:
            return [LOST, FOLDED]
        if score and self.house_score:
            fates = [
                WON if score > self.house_score else LOST if score < self.house_score else TIED
            ]
        else:
            fates = [WON, TIED, LOST]
        # After a missed decision or deal, no rule says whether the hand is live.
        if box.played_on == NEVER or box.played_on == SHOWDOWN:
            fates.insert(0, FOLDED)
        if box.dealt_at is None:
            fates.insert(0, NOT_DEALT)
        return fates

    def against_house(self, box: Box) -> str:
        """Why his Ante, Blind and Play bet come out as they do."""
        name, score = box.player.name, self.score(box.player)
        if not box.in_hand():
            return f"{name} was not dealt in"
        if box.folded_on != NEVER:
            return f"{name} folded"
        if box.player.mucked_at != NO_EVENT:
            return f"{name} mucked"
        if not (score and self.house_score):
            return "whatever the cards were"
        his, its = describe_high(score), describe_high(self.house_score)
        if his == its and score != self.house_score:
            his, its = describe_with_kickers(score), describe_with_kickers(self.house_score)
        if score == self.house_score:
            story = f"{name} tied with the house on {his}"
        else:
            verb = "beat" if score > self.house_score else "lost to"
            story = f"{name}, with {his}, {verb} the house's {its.removeprefix('a ')}"
        if not qualifies(self.layout.terms, pay_line(self.house_score)):
            story += ", which does not qualify"
        return story

    def for_trips(self, box: Box) -> str:
        """Why his Trips bet comes out as it does."""
        score = self.score(box.player)
        forfeited = box.folded_on != NEVER and self.layout.terms.fold_forfeits_trips
        if not box.in_hand() or forfeited:
            return self.against_house(box)
        if not score:
            return "whatever the cards were"
        fold = ", and a fold does not forfeit Trips" if box.folded_on != NEVER else ""
        return f"{box.player.name} held {describe_high(score)}{fold}"
