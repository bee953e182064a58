"""One invented hand, as the PokerStars client words it in each language."""

import re

import pytest

from ingest.identity import play_digest
from ingest.read import hand_texts_in, read_hand_text
from tests.ingest.support import assert_same_however_saved, audit, changed, errors, fuzz, read
from tests.outside import FIELD, needs_field

ENGLISH = """\
PokerStars Hand #9004:  Hold'em No Limit (€1/€2 EUR) - 2021/07/04 12:00:05 ET
Table 'Pino' 6-max Seat #1 is the button
Seat 1: ana (€100 in chips)
Seat 2: bo (€10 in chips)
Seat 3: cy (€100 in chips)
bo: posts small blind €1
cy: posts big blind €2
*** HOLE CARDS ***
Dealt to ana [Ah Kh]
ana: raises €4 to €6
bo: raises €4 to €10 and is all-in
cy: calls €8
ana: calls €4
*** FLOP *** [Kd 7c 2s]
cy: checks
ana: bets €20
cy: folds
Uncalled bet (€20) returned to ana
*** TURN *** [Kd 7c 2s] [9h]
*** RIVER *** [Kd 7c 2s 9h] [3d]
*** SHOW DOWN ***
bo: shows [Qc Qd]
ana: shows [Ah Kh]
ana collected €28.50 from pot
*** SUMMARY ***
Total pot €30 | Rake €1.50
Board [Kd 7c 2s 9h 3d]
Seat 1: ana showed [Ah Kh] and won (€28.50)
Seat 2: bo showed [Qc Qd] and lost
Seat 3: cy folded on the Flop
"""
SPANISH = """\
Mano n.º 9004 de PokerStars:  Hold'em No Limit (1\xa0€/2\xa0€) - 04-07-2021 12:00:05 ET
Mesa "Pino" 6-max El asiento n.º 1 es el botón
Asiento 1: ana (100 € en fichas)
Asiento 2: bo (10 € en fichas)
Asiento 3: cy (100 € en fichas)
bo: pone la ciega pequeña 1 €
cy: pone la ciega grande 2 €
*** CARTAS DE MANO ***
Repartidas a ana [Ah Kh]
ana: sube 4 € a 6 €
bo: sube 4 € a 10 € y está all-in
cy: iguala 8 €
ana: iguala 4 €
*** FLOP *** [Kd 7c 2s]
cy: pasa
ana: apuesta 20 €
cy: se retira
La apuesta no igualada (20 €) ha sido devuelta a ana
*** TURN *** [Kd 7c 2s] [9h]
*** RIVER *** [Kd 7c 2s 9h] [3d]
*** SHOW DOWN ***
bo: muestra [Qc Qd]
ana: muestra [Ah Kh]
ana se lleva 28.50 € del bote principal
*** RESUMEN ***
Bote total 30 € | Comisión 1.50 €
Comunitarias [Kd 7c 2s 9h 3d]
Asiento 1: ana muestra [Ah Kh] y ganó (28.50 €)
Asiento 2: bo muestra [Qc Qd] y perdió
Asiento 3: cy se retiró en el Flop
"""
PORTUGUESE = """\
Mão PokerStars #9004:  Hold'em No Limit (€ 1/€ 2 EUR) - 2021/07/04 12:00:05 ET
Mesa 'Pino' 6-max Lugar #1 é o botão
Lugar 1: ana (€ 100 em fichas)
Lugar 2: bo (€ 10 em fichas)
Lugar 3: cy (€ 100 em fichas)
bo: paga o small blind € 1
cy: paga o big blind € 2
*** CARTAS DA MÃO ***
ana recebe [Ah Kh]
ana: aumenta € 4 para € 6
bo: aumenta € 4 para € 10 e está all-in
cy: iguala € 8
ana: iguala € 4
*** FLOP *** [Kd 7c 2s]
cy: passa
ana: aposta € 20
cy: desiste
Aposta não-igualada (€ 20) voltou para ana
*** TURN *** [Kd 7c 2s] [9h]
*** RIVER *** [Kd 7c 2s 9h] [3d]
*** SHOW DOWN ***
bo: mostra [Qc Qd]
ana: mostra [Ah Kh]
ana recebeu € 28.50 do pote
*** SUMÁRIO ***
Total pote € 30 | comissão € 1.50
Mesa [Kd 7c 2s 9h 3d]
Lugar 1: ana mostrou [Ah Kh] e ganhou (€ 28.50)
Lugar 2: bo mostrou [Qc Qd] e perdeu
Lugar 3: cy desistiu no Flop
"""
RUSSIAN = """\
Раздача PokerStars №9004:  Холдем Безлимитный (€1/€2 EUR) - 04.07.2021 12:00:05 ВВ
Стол 'Pino' 6-max Баттон на месте №1
Место 1: ana (€100 фишек)
Место 2: bo (€10 фишек)
Место 3: cy (€100 фишек)
bo: ставит малый блайнд €1
cy: ставит большой блайнд €2
*** ЗАКРЫТЫЕ КАРТЫ ***
Карты ana [Ah Kh]
ana: делает рейз €4 €6
bo: делает рейз €4 €10 и олл-ин
cy: делает колл €8
ana: делает колл €4
*** ФЛОП *** [Kd 7c 2s]
cy: делает чек
ana: делает бет €20
cy: делает фолд
Неуравненная ставка (€20) возвращается игроку ana
*** ТЕРН *** [Kd 7c 2s] [9h]
*** РИВЕР *** [Kd 7c 2s 9h] [3d]
*** ВСКРЫТИЕ КАРТ ***
bo: открывает [Qc Qd] (пару [дамы])
ana: открывает [Ah Kh] (пару [короли])
ana получил €28.50 ( банк)
*** ИТОГ ***
Общий банк €30 | Доля €1.50
Борд [Kd 7c 2s 9h 3d]
Место 1: ana открыл [Ah Kh] и выиграл (€28.50) , собрав пару [короли]
Место 2: bo открыл [Qc Qd] и проиграл , собрав пару [дамы]
Место 3: cy сделал фолд на Флоп
"""
each_language = pytest.mark.parametrize(
    "text", [SPANISH, PORTUGUESE, RUSSIAN], ids=["es", "pt", "ru"]
)


def essentials(hand):
    seats = [seat.name for seat in hand.seats]
    about = (hand.site, hand.hand_id, hand.table, hand.started_at, hand.hero, hand.passed_over)
    return (*about, seats, play_digest(hand))


@each_language
def test_it_is_the_same_hand_as_in_english(text):
    assert essentials(read(text)) == essentials(read(ENGLISH))
    assert audit(text).verdict == "clean"
    assert_same_however_saved(text)


@each_language
@pytest.mark.parametrize("name", ["pasa", "Mesa", "se retira", "Total", "Карты", "a (1) b", "x: y"])
def test_names_are_never_translated(text, name):
    def renamed(original):
        return read(re.sub(r"\b(?:ana)\b", name, original))

    assert essentials(renamed(text)) == essentials(renamed(ENGLISH))


@each_language
def test_tampering_is_caught_at_its_own_line(text):
    assert errors(audit(re.sub(r"(?m)^(cy: \D+)8", r"\g<1>7", text)))[0][2] == 12
    assert errors(audit(re.sub(r"(?m)^ana(?= .*28.50)", "bo", text))) == [
        ("wrong-winner", "bo", 24)
    ]
    assert audit(text.replace("Qc Qd", "Qc Kd")).verdict == "violations"
    assert audit(text.replace("9h 3d]", "9h 4d]")).reason_line == 27


def test_an_unknown_line_is_quoted_as_it_was_written():
    text, line = changed(SPANISH, "cy: pasa", "cy: pasa y apuesta algo")
    aside = read(text)
    assert (aside.line, aside.reason.endswith('"cy: pasa y apuesta algo"')) == (line, True)
    chatty = read(SPANISH.replace("cy: pasa", 'bo dijo, "apuesta 5 €"\nbo bosteza\ncy: pasa'))
    assert [passed.text for passed in chatty.passed_over] == ["bo bosteza"]


def test_fuzz():
    fuzz([SPANISH, PORTUGUESE, RUSSIAN], 300)


@needs_field
def test_a_real_tournament_is_the_same_in_both_its_languages():
    own, english = (
        [play_digest(read_hand_text(one)) for one in hand_texts_in([str(FIELD / "pokerstars" / f)])]
        for f in ("pt-tournament.txt", "pt-tournament-in-english.txt")
    )
    assert own and sorted(own) == sorted(english)


@each_language
def test_no_break_spaces_in_any_line_change_nothing(text):
    for line in text.splitlines()[1:]:
        assert essentials(read(text.replace(line, line.replace(" ", "\xa0")))) == essentials(
            read(text)
        )
