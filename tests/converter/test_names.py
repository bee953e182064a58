"""Names stay text, or are hidden everywhere."""

import pytest

from converter.aliases import Aliases
from converter.formats import FORMATS
from tests.api.support import ODD_NAMES, renamed
from tests.converter.support import audited, converted, written
from tests.ingest.stars_hands import HOLDEM
from tests.warehouse.support import hand

each_format = pytest.mark.parametrize("to", FORMATS)
LIKE_SYNTAX = ["a'b\"c\\", "x: folds", "[1]", "ana: bets 3", "*** FLOP ***", "{a}", "\x7f"]


@each_format
@pytest.mark.parametrize("name", ODD_NAMES + LIKE_SYNTAX)
def test_an_odd_name_reads_back_as_it_was(name, to):
    log = renamed(hand(name, site=name, table=name), "bo", name)
    if to == "pokerstars" and not name.isprintable():
        assert "cannot hold a name with" in converted(log, to).reason
        log = hand(name, site=name, table=name)
    again = audited(written(log, to))
    assert (again.net, again.site, again.hand_id) == (audited(log).net, name, name)
    assert again.hand.table == name


@each_format
def test_hidden_names_are_nowhere(to):
    stars = HOLDEM.replace("bo: folds", 'bo: folds\nQuill said, "hi Zorba"\nYeti joins the table')
    stars = stars.replace("cy", "Zorba").replace("Larch", "Yeti's game")
    log = renamed(hand("Zorba-7", site="Yeti's club", table="Quill's"), "bo", "Zorba")
    log["events"][0]["row_id"] = "Zorba/1"
    for text in (written(stars, to, Aliases()), written(log, to, Aliases())):
        assert not [name for name in ("Zorba", "Quill", "Yeti") if name in text]
        assert sorted(audited(text).net)[:2] == ["Anon1", "Anon2"]


def test_a_player_keeps_his_alias_and_a_namesake_elsewhere_has_another():
    aliases = Aliases()
    logs = [hand(1), renamed(hand(2), "ana", "cy"), hand(3, site="other"), hand(4)]
    seated = [audited(written(log, "ohh", aliases)).hand.seats for log in logs]
    assert [[seat.name for seat in seats] for seats in seated] == [
        ["Anon1", "Anon2"], ["Anon3", "Anon2"], ["Anon4", "Anon5"], ["Anon1", "Anon2"],
    ]  # fmt: skip
