"""All-ins before the deal, in formats that do not say which ante or blind they pay."""

from typing import Final

from ingest.events import ANTE, BIG_BLIND, POST, SMALL_BLIND, Event
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder
from poker.games import STUD_GAMES

ALL_IN_POSTS: Final = Inference(
    "all-in-posts", "an all-in before the deal is taken for the ante or blind that was owed"
)


def name_all_in_posts(builder: HandBuilder, all_ins: list[Event]) -> None:
    """Call before the first street, with those recorded as antes: each is the post still owed."""
    for event in all_ins:
        event.inferred = builder.hand.infer(ALL_IN_POSTS)
    if not all_ins or builder.hand.game in STUD_GAMES:
        return
    events = builder.hand.events
    anted = [event.player for event in events if event.kind == ANTE and event not in all_ins]
    blinds = [event for event in all_ins if not anted or event.player in anted]
    for event in blinds:
        kinds = [other.kind for other in events]
        big_follows = BIG_BLIND in kinds[events.index(event) :] or event is not blinds[-1]
        if SMALL_BLIND not in kinds and big_follows:
            event.kind = SMALL_BLIND
        else:
            event.kind = POST if BIG_BLIND in kinds else BIG_BLIND
        builder.states[event.player].bet += event.amount
        builder.standing = max(builder.standing, builder.states[event.player].bet)
