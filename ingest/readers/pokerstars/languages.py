"""PokerStars' words in each language that is read. A table knows words, and no rules of play."""

from typing import Final, NamedTuple


class Language(NamedTuple):
    """Each key is a pattern, and its value the English. Earlier words are replaced first."""

    seat: str  # the word that opens a seat's line
    lines: dict[str, str]  # whole lines that hold a name, other than at their start
    words: dict[str, str]  # all else; never applied to a name


SPANISH: Final = Language(
    "Asiento",
    {
        r"Mesa ([\"'].*[\"'].*?) El asiento n\.?\s?º\s?(\d+) es el botón":
            r"Table \1 Seat #\2 is the button",
        r"Mesa ([\"'].*)": r"Table \1",
        r"Repartidas? a (.+)": r"Dealt to \1",
        r"La apuesta no igualada (\(.+?\)) ha sido devuelta a (.+)":
            r"Uncalled bet \1 returned to \2",
        r"(.+) se (?:une a|sienta en) la mesa\b.*": r"\1 joins the table at seat",
    },
    {
        r"Torneo n\.?\s?º\s?(\d+)": r"Tournament #\1",
        "[Ss]in [Ll]ímite": "No Limit", "[Ll]ímite de(?:l)? bote": "Pot Limit",
        "(?:[Cc]on )?[Ll]ímite": "Limit", "[Tt]ope": "Cap",
        r"Omaha de (\d) cartas": r"\1 Card Omaha",
        "CARTAS DE MANO": "HOLE CARDS", "RESUMEN": "SUMMARY",
        "PRIMER[OA]?": "FIRST", "SEGUND[OA]": "SECOND",
        "en fichas": "in chips", "está ausente": "is sitting out", "se ausenta": "sits out",
        "pone el ante": "posts the ante", "pone la ciega pequeña": "posts small blind",
        "pone la ciega grande": "posts big blind",
        "pone las? ciegas? pequeña y (?:la )?(?:ciega )?grande": "posts small & big blinds",
        "se retira": "folds", "pasa": "checks", "iguala": "calls", "apuesta": "bets",
        "sube (.+?) a": r"raises \1 to", "y está all-in": "and is all-in",
        "descarta su mano(?: sin mostrar)?": "mucks hand", "no muestra su mano": "doesn't show",
        "descartó(?: sin mostrar)?": "mucked", "muestra": "shows", "mostró": "showed",
        r"se lleva (.+?) del bote.*": r"collected \1 from pot",
        "Bote total": "Total pot", "Bote principal": "Main pot", r"Bote \w+": "Side pot",
        "Comisión": "Rake", "Comunitarias": "Board",
        "se retiró": "folded", "ganó": "won", "gana": "wins", "perdió": "lost",
        "recaudó": "collected",
        "no tiene conexión": "is disconnected", "tiene conexión": "is connected",
        "ha agotado su tiempo": "has timed out", "ha (?:vuelto|regresado)": "has returned",
        "(?:deja|abandona) la mesa": "leaves the table",
        "ha finalizado el torneo": "finished the tournament",
        "Mano cancelada": "Hand cancelled",
    },
)  # fmt: skip

PORTUGUESE: Final = Language(
    "Lugar",
    {
        r"Mesa ([\"'].*[\"'].*?) Lugar #(\d+) é o botão": r"Table \1 Seat #\2 is the button",
        r"Mesa ([\"'].*)": r"Table \1",
        r"(.+?) recebe (\[.*\])": r"Dealt to \1 \2",
        r"Aposta não-igualada (\(.+?\)) voltou para (.+)": r"Uncalled bet \1 returned to \2",
        r"(.+) (?:entra|entrou|senta-se|junta-se) (?:na|à) mesa\b.*": r"\1 joins the table at seat",
    },
    {
        "Torneio": "Tournament", "[Ss]em [Ll]imite": "No Limit", "Limite": "Limit",
        r"Omaha de (\d) [Cc]artas": r"\1 Card Omaha",
        "CARTAS DA MÃO": "HOLE CARDS", "SUMÁRIO": "SUMMARY",
        "PRIMEIR[OA]": "FIRST", "SEGUND[OA]": "SECOND",
        "em fichas": "in chips", "está sit out": "is sitting out", "Fora da mão": "out of hand",
        "(?:paga|coloca)(?: os?)? small (?:blind )?[e&] (?:o )?big blinds?":
            "posts small & big blinds",
        "(?:paga|coloca)(?: o)? (ante|small blind|big blind)": r"posts \1",
        "desiste": "folds", "passa": "checks", "iguala": "calls", "aposta": "bets",
        "aumenta (.+?) para": r"raises \1 to", "e está all-in": "and is all-in",
        "esconde a mão": "mucks hand", "não mostra a mão": "doesn't show",
        "escondeu as cartas": "mucked", "mostra": "shows", "mostrou": "showed",
        r"recebeu (.+?) do (?:\w+ )?pote.*": r"collected \1 from pot",
        "Total pote": "Total pot", "Principal pote": "Main pot", "Secundário pote": "Side pot",
        "comissão": "Rake", r"Mesa(?= \[)": "Board",
        "desistiu": "folded", "ganhou": "won", "ganha": "wins", "perdeu": "lost",
        r"recebeu(?= \()": "collected", "recebeu": "received",
        "está sem ligação": "is disconnected", "está ligado": "is connected",
        "gastou o tempo": "has timed out", "voltou$": "has returned",
        "(?:sai|saiu) da mesa|(?:deixa|deixou|abandona) a mesa": "leaves the table",
        "poderá jogar depois do botão": "will be allowed to play after the button",
        "(?:terminou|[Aa]cabou) o torneio": "finished the tournament",
        "Mão cancelada": "Hand cancelled",
    },
)  # fmt: skip

RUSSIAN: Final = Language(
    "Место",
    {
        r"Стол ([\"'].*[\"'].*?) Баттон на месте №\s?(\d+)": r"Table \1 Seat #\2 is the button",
        r"Стол ([\"'].*)": r"Table \1",
        r"Карты (.+\])": r"Dealt to \1",
        r"Неуравненная ставка (\(.+?\)) возвращается игроку (.+)":
            r"Uncalled bet \1 returned to \2",
        r"(.+) садится за стол\b.*": r"\1 joins the table at seat",
    },
    {
        r"Турнир №\s?(\d+)": r"Tournament #\1", "ВВ": "ET",
        r"(\d)-карточная Омаха": r"\1 Card Omaha", "Холдем": "Hold'em", "Омаха": "Omaha",
        "[Хх]ай[-/][Лл]оу?": "Hi/Lo", r"[Бб]езлимитн\w+": "No Limit",
        r"[Пп]от-[Лл]имит\w*": "Pot Limit", r"[Лл]имит\w*": "Limit",
        "ЗАКРЫТЫЕ КАРТЫ": "HOLE CARDS", "ФЛОП": "FLOP", "Т[ЕЁ]РН": "TURN", "РИВЕР": "RIVER",
        "ВСКРЫТИЕ КАРТ": "SHOW DOWN", "ИТОГ": "SUMMARY",
        r"ПЕРВ\w\w": "FIRST", r"ВТОР\w\w": "SECOND",
        "фишек": "in chips", r"пропускает(?: \w+)?|вне игры": "is sitting out",
        "ставит анте": "posts the ante", "ставит малый блайнд": "posts small blind",
        "ставит большой блайнд": "posts big blind",
        "ставит малый (?:блайнд )?[и&] большой блайнды?": "posts small & big blinds",
        "делает фолд": "folds", "делает чек": "checks", "делает колл": "calls",
        "делает бет": "bets", "и олл-ин": "and is all-in",
        r"делает рейз (\S+(?:\s€)?) (?=\S*\d)(\S+)": r"raises \1 to \2",
        "не показывает руку": "doesn't show", "сбрасывает (?:руку|карты)": "mucks hand",
        "сбросил": "mucked", "открывает": "shows", "открыл": "showed",
        r"получил (.+?) \([^()]*банк.*": r"collected \1 from pot",
        "Общий банк": "Total pot", "(?:Основной|Главный) банк": "Main pot",
        r"[А-Я]\w+ банк": "Side pot", "Доля": "Rake", "Борд": "Board",
        "сделал фолд": "folded", "выиграл": "won", "выигрывает": "wins", "проиграл": "lost",
        "собрал": "collected", "покидает стол": "leaves the table",
    },
)  # fmt: skip

LANGUAGES: Final = {"pokerstars-es": SPANISH, "pokerstars-pt": PORTUGUESE, "pokerstars-ru": RUSSIAN}
