"""What every reader's tests share: judging text, saving it other ways, tampering and fuzzing."""

import csv
import gzip
import io
import random
import zipfile
from functools import cache

from audit.auditor import Auditor
from audit.rulebooks import load_rulebooks
from ingest.identity import play_digest
from ingest.model import Hand
from ingest.read import INTERNAL_ERROR, hand_texts_in, hand_texts_of, read_hand_text
from tests.outside import CORPUS

BANNER = (
    "From: support@cardroom.example\nSubject: Your hand history request\n\n"
    "Transcript for your last 20 games requested by you\n\n*********** # 1 **************\n"
)
FOOTER = "\n\nIf you have any questions, please write to support@cardroom.example\n"
_GARBLE = [*"0123456789 .,:$€[]()<>{}\"'-#*/\\=xé中²", "", "  ", "9" * 30, "folds", "-1", "1e9"]


@cache
def auditor():
    return Auditor(load_rulebooks([]))


def manifest():
    with open(CORPUS / "MANIFEST.tsv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def corpus_hand_texts(pattern):
    """The hand texts of the real files that match a glob, such as `winamax/*/*`."""
    files = sorted(str(path) for path in CORPUS.glob(pattern) if path.is_file())
    assert files, f"nothing matches {pattern}"
    return list(hand_texts_in(files))


def text_of(hand_text):
    """A hand text as a file of its own."""
    return f"{hand_text.context}\n{hand_text.text}" if hand_text.context else hand_text.text


def read(text):
    """The one Hand or SetAside in some text."""
    (hand_text,) = hand_texts_of(text)
    return read_hand_text(hand_text)


def audit_all(data):
    return [auditor().audit(hand_text) for hand_text in hand_texts_of(data)]


def audit(text):
    (outcome,) = audit_all(text)
    return outcome


def errors(outcome):
    """Each error as (rule, player, line)."""
    return [(f.rule, f.player, f.line) for f in outcome.findings if f.severity == "error"]


def inferred(outcome):
    return [inference.name for inference in outcome.hand.inferences]


def changed(text, old, new):
    """The text with its first `old` replaced, and the number of the line where that was."""
    at = text.index(old)
    return text[:at] + new + text[at + len(old) :], text.count("\n", 0, at) + 1


def swapped(text, first, second):
    """The text with two of its lines, numbered from 1, in each other's place."""
    lines = text.split("\n")
    lines[first - 1], lines[second - 1] = lines[second - 1], lines[first - 1]
    return "\n".join(lines)


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def saved_other_ways(text):
    """The same text as other programs would save it: (how, bytes)."""
    yield "CRLF", text.replace("\n", "\r\n").encode()
    yield "CR", text.replace("\n", "\r").encode()
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
        yield encoding, text.encode(encoding)
    if text.encode("cp1252", "replace").decode("cp1252") == text:
        yield "cp1252", text.encode("cp1252")
    yield "no last line end", text.rstrip("\n").encode()
    yield "blank lines", ("\n\n" + text.replace("\n", "\n\n")).encode()
    yield "trailing spaces", text.replace("\n", " \n").encode()
    yield "indented", (" " + text.replace("\n", "\n ")).encode()
    yield "mailed", (BANNER + text + FOOTER).encode()
    yield "gzip", gzip.compress(text.encode())
    yield "zip", zipped({"hands.dat": text.encode()})


def verdicts(data):
    """All that must not depend on how the hands were saved."""
    results = []
    for hand_text in hand_texts_of(data):
        hand, outcome = read_hand_text(hand_text), auditor().audit(hand_text)
        identity = (hand.hand_id, play_digest(hand)) if isinstance(hand, Hand) else None
        results.append((outcome.verdict, identity, [(f.rule, f.player) for f in outcome.findings]))
    return results


def assert_same_however_saved(text):
    expected = verdicts(text)
    for how, data in saved_other_ways(text):
        assert verdicts(data) == expected, how


def damaged(text, rng):
    """The text cut short, or with a line or two dropped, repeated, swapped or garbled."""
    lines = text.split("\n")
    for _ in range(rng.choice((1, 1, 2, 3))):
        at, other = rng.randrange(len(lines)), rng.randrange(len(lines))
        column = rng.randrange(len(lines[at]) + 1)
        how = rng.randrange(7)
        if how == 0:
            lines[at:] = [lines[at][:column]]
        elif how == 1:
            lines[at] = lines[at][: rng.choice((0, column))]
        elif how == 2:
            lines.insert(rng.choice((at, other)), lines[at])
        elif how == 3:
            lines[at], lines[other] = lines[other], lines[at]
        elif how == 4:
            lines[at] = lines[at][:column] + lines[other][column:]
        else:
            rest = lines[at][column + rng.randrange(3) :]
            lines[at] = lines[at][:column] + rng.choice(_GARBLE) + rest
    return "\n".join(lines)


def fuzz(texts, rounds, seed=1):
    """Damage hands at random: each must get a verdict, and never by way of a crash."""
    rng = random.Random(seed)
    for _ in range(rounds):
        text = damaged(rng.choice(texts), rng)
        outcomes = audit_all(text)
        assert outcomes, text
        for outcome in outcomes:
            assert INTERNAL_ERROR not in outcome.reason.lower(), f"{outcome.reason}\n{text}"
