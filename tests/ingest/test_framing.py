import json
import random
from itertools import pairwise

import pytest

from ingest import limits
from ingest.chunks import chunks, hand_texts
from ingest.framing.leftovers import HEADLESS
from ingest.read import hand_texts_in, hand_texts_of
from ingest.sources import InMemory
from tests.ingest.stars_hands import DRAW, HOLDEM, STUD
from tests.ingest.support import BANNER, FOOTER, corpus_hand_texts, manifest
from tests.outside import CORPUS, needs_corpus

LOG = {"format": "table-log/1", "hand_id": "1", "seats": [{"player": '}{"'}], "events": [{"a": 1}]}
GAME = '<game gamecode="{}">\n<round no="0"><action no="1"/></round>\n</game>\n'
SESSION = '<session sessioncode="1"><general><gametype>{}</gametype></general>'
PHH = "ante_trimming_status = true\nvariant = 'NT'\nactions = [\n  'p1 f',\n]\n"


def frames(text):
    """Each hand text's line, with its form or the reason why it has none."""
    return [
        (hand_text.line, hand_text.form or hand_text.context) for hand_text in hand_texts_of(text)
    ]


@needs_corpus
def test_every_hand_in_the_manifest_is_found():
    for row in manifest():
        found = [
            hand_text for hand_text in hand_texts_in([str(CORPUS / row["path"])]) if hand_text.form
        ]
        assert len(found) == int(row["hands"]), row["path"]


@needs_corpus
def test_every_site_in_one_file_gives_the_same_hands():
    hands = [p for p in corpus_hand_texts("*/*/[!p]*") if p.form and p.form != "phh"]
    hands = random.Random(3).sample(hands, 1500)
    text = "\n\n".join(f"{p.context}\n{p.text}" for p in hands)
    found = [(p.form, p.text.strip()) for p in hand_texts_of(text)]
    assert found == [(p.form, p.text.strip()) for p in hands]


def test_where_chunks_and_blocks_are_cut_changes_nothing():
    unit = BANNER + HOLDEM + "\n" + json.dumps(LOG, indent=1) + "\n" + STUD[:200] + DRAW + "\n"
    source = InMemory("x", (unit * 2500).replace("\n", "\r\n").encode())
    lines = unit.count("\n")
    once = [(p.line, p.text) for p in hand_texts_of(unit * 2)][:4]
    expected = [(line + lines * n, text) for n in range(2500) for line, text in once]
    for size in (5000, 1 << 20):
        assert [(p.line, p.text) for c in chunks(source, size) for p in hand_texts(c)] == expected


def test_a_header_may_start_where_the_hand_before_was_cut():
    cut = HOLDEM[: HOLDEM.index("lls $2")]
    assert [hand_text.text for hand_text in hand_texts_of(cut + STUD)] == [cut, STUD]


@pytest.mark.parametrize("chat", ['bo said, "{}"', "bo: {}"])
def test_chat_that_imitates_a_header_splits_nothing(chat):
    for header in (STUD.partition("\n")[0], "#12: Limit Razz - 1/2", GAME[:20], '{"ohh": 1}'):
        text = HOLDEM.replace("bo: folds\n", f"bo: folds\n{chat.format(header)}\n")
        assert frames(text) == [(1, "pokerstars")]


def test_banners_are_passed_over():
    prose = "*** Forwarded message ***\nThis shows who wins, and the bets you asked about.\n"
    text = prose + BANNER + HOLDEM + "\n******* Hand #2 *******\n" + STUD + FOOTER + prose
    assert [hand_text.text for hand_text in hand_texts_of(text)] == [HOLDEM, STUD]


@pytest.mark.parametrize("gap", ["", "\n\n"])
def test_a_hand_with_a_damaged_header_is_not_lost_in_its_neighbour(gap):
    headless = STUD.replace("PokerStars Hand", "Pokxxxx")
    found = list(hand_texts_of(headless + gap + HOLDEM + gap + headless + gap + DRAW))
    assert [p.form or p.context for p in found] == [HEADLESS, "pokerstars"] * 2
    assert found[1].text == HOLDEM


def test_a_tournament_summary_among_hands_is_named():
    text = HOLDEM + "\nPokerStars Tournament #7, No Limit Hold'em\nBuy-In: $1\n\n" + STUD
    assert "tournament summary" in frames(text)[1][1]


@pytest.mark.parametrize(
    ("filler", "reason"),
    [
        ('bo said, "' + "#" * limits.MAX_LINE + '"\n', limits.LINE_TOO_LONG),
        ("bo: checks\n" * 300_000, limits.HAND_TOO_LONG),
    ],
    ids=["line", "hand"],
)
def test_a_hand_over_a_limit_is_refused_and_the_next_is_read(filler, reason):
    text = HOLDEM.replace("bo: folds\n", filler)
    assert frames(text + STUD) == [(1, reason), (text.count("\n") + 1, "pokerstars")]


def test_a_huge_line_between_hands_costs_neither():
    found = frames(HOLDEM + "\n" + "x" * 7_000_000 + "\n" + STUD)
    assert [form for _, form in found] == ["pokerstars", limits.LINE_TOO_LONG, "pokerstars"]


@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize("sort_keys", [False, True])
def test_json_hands_are_found_in_any_layout(indent, sort_keys):
    one = json.dumps(LOG, indent=indent, sort_keys=sort_keys)
    array = json.dumps([LOG] * 3, indent=indent, sort_keys=sort_keys)
    for text in (array, "\n".join([one] * 3), one * 3, BANNER + array + FOOTER):
        assert [json.loads(hand_text.text) for hand_text in hand_texts_of(text)] == [LOG] * 3


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("joint", ["\n", "", ",\n"])
def test_a_broken_json_hand_never_takes_the_next_with_it(indent, joint):
    whole = json.dumps(LOG, indent=indent)
    for cut in range(1, len(whole)):
        found = [p.text for p in hand_texts_of(joint.join([whole, whole[:cut], whole, whole]))]
        assert found[:1] + found[2:] == [whole] * 3, cut


def test_brackets_and_quotes_in_names_never_move_the_end_of_a_json_hand():
    rng = random.Random(1)
    names = ["".join(rng.choices('{}[]"\\ aé', k=rng.randrange(5))) for _ in range(600)]
    logs = [{**LOG, "site": one, "table": other} for one, other in pairwise(names)]
    text = "".join(json.dumps(log, ensure_ascii=False) + rng.choice("\n\n ") for log in logs)
    assert [json.loads(hand_text.text) for hand_text in hand_texts_of(text)] == logs


def test_json_over_a_limit_is_refused_and_the_next_is_read():
    whole = json.dumps(LOG)
    deep = whole[:-1] + ', "x": ' + "[" * 5000 + "]" * 5000 + "}"
    long = json.dumps({**LOG, "events": [{"type": "check"}] * 200_000})
    assert frames("\n".join([deep, whole, long, whole, "rubbish", whole])) == [
        (1, limits.NESTED_TOO_DEEP),
        (2, "table-log"),
        (3, limits.HAND_TOO_LONG),
        (4, "table-log"),
        (5, "this is not a hand in a known format"),
        (6, "table-log"),
    ]


def test_each_xml_game_has_its_own_session_as_context():
    first, second = SESSION.format("Holdem"), SESSION.format("Omaha")
    text = first + GAME.format(1) + GAME.format(2)[:40] + second + GAME.format(3) + "</session>"
    assert [(p.form, p.context) for p in hand_texts_of(text)] == [
        ("ipoker", first),
        ("ipoker", first),
        ("ipoker", second),
    ]


def test_phh_is_one_document_or_one_table_a_hand():
    assert [p.text for p in hand_texts_of("# a note\n" + PHH)] == ["# a note\n" + PHH]
    tables = [f"[{n}]\n{PHH}\n" for n in range(3)]
    assert [p.text for p in hand_texts_of("".join(tables))] == tables
    assert [p.text for p in hand_texts_of(PHH + "\n" + PHH)] == [PHH + "\n", PHH]


def test_a_phh_table_with_no_variant_is_not_lost():
    text = f"[1]\n{PHH}[2]\n{PHH.replace('variant', 'v')}[3]\n{PHH}"
    assert frames(text) == [(1, "phh"), (7, HEADLESS), (13, "phh")]


@pytest.mark.parametrize(
    "text", [PHH, SESSION.format("Holdem</gametype><wins>1</wins><gametype>") + GAME.format(1)]
)
def test_documents_may_be_mailed_too(text):
    (plain,), (mailed,) = hand_texts_of(text), hand_texts_of(BANNER + text + FOOTER)
    assert (mailed.text, mailed.context) == (plain.text, plain.context)


def test_a_last_line_about_a_player_stays_in_a_double_spaced_hand():
    text = (HOLDEM + "bo takes a break\n").replace("\n", "\n\n")
    assert [hand_text.text for hand_text in hand_texts_of(text + FOOTER)] == [text[:-1]]
