"""What pagers say, in many languages."""

import re

from taskpilot_api.pages.forms.folding import folded


def _one_of(*phrases: str) -> str:
    """A pattern for folded text."""
    pattern = re.sub(r"[^-|?()\[\]+ ]+", lambda word: folded(word[0]), "|".join(phrases))
    return f"({pattern})".replace("(", "(?:")


_NEXT = _one_of(
    "next|nxt|forward|weiter|nächste[rns]?|vor(wärts)?|folgende|weiterblättern",
    "suiv(ante?s?)?|siguientes?|sig|próxim[ao]s?|seguintes?|avançar|següent|successiv[aeio]",
    "prossim[aio]|avanti|volgende|verder|nästa|neste|næste|seuraava[a]?|następn[aey]|dalej",
    "další|ďalšia|ďalej|nasledujúca|následující|következő|tovább|următoare(a)?|următorul|înainte",
    "sonraki|ileri|sljedeća|sledeća|naslednja|naprej|kitas|toliau|nākamā|järgmine|επόμεν[ηοα]",
    "след(ующ(ая|ие|ий))?|далее|дальше|вперед|туда|наступна|далі|следваща|напред|следећа",
    "التالي(ة)?|بعدی|بعد|اگلا|הבא|अगला|आगे|পরবর্তী|ถัดไป|ต่อไป|tiếp( theo)?|sau|kế tiếp",
    "berikutnya|selanjutnya|seterusnya|susunod|次へ|次のページへ?|次ページへ?|次|つぎへ",
    "下一页|下一頁|下页|下頁|后页|后一页|다음|다음 ?페이지",
)
_OLDER = _one_of(
    "older|ältere|(plus )?ancien(ne)?s|(más )?antigu[ao]s|(mais )?antig[ao]s|(più )?vecchi",
    "meno recenti|oudere?|äldre|starsze|старые|раньше",
)
_PREVIOUS = _one_of(
    "prev(ious)?|back|newer|zurück|vorherige[rn]?|précédente?|anterior(es)?|precedente|indietro",
    "vorige|föregående|forrige|edellinen|poprzedni[ae]|předchozí|előző|önceki|назад",
    "пред(ыдущая)?|السابق|הקודם|前へ|前のページへ?|上一页|上一頁|이전",
)
_FIRST = _one_of(
    "first|start|erste|anfang|premi[eè]re?|début|primer[ao]|primeira|prima|eerste|första|pierwsza",
    "первая|в начало|最初へ?|首页|首頁|처음",
)
_LAST = _one_of(
    "last|end|letzte|ende|derni[eè]re?|fin|últim[ao]|laatste|sista|ostatnia|последняя|в конец",
    "最後へ?|末页|尾页|마지막",
)
_PAGE = _one_of(
    "pages?|pg|p|seiten?|p[aá]gin[ae]|sidan?|side|sivu|stron[ay]|stran(k)?a|oldal|sayfa|σελίδα",
    "стр(аница)?|сторінка|الصفحة|صفحه|עמוד|halaman|trang|หน้า",
)
_FILLER = _one_of(
    "go|to|the|show|view|load|see|of|set|zur|la|a|à|ir|aller|vai|alla|para|naar|ga|на",
    "results?|posts?|entries|items|articles|stories|products|rows|records|listings|jobs",
    "ergebnisse|beiträge|einträge|artikel|résultats|resultados|entradas|postagens|risultati",
    "articoli|berichten|записи",
)
_FETCH = _one_of("load|show|view|see|display|get|fetch|browse|click to load")
_MORE_ELSEWHERE = _one_of(
    "(mehr|weitere)( [a-z]+)? (laden|anzeigen|zeigen)|mehr",
    "(voir|afficher|charger) (plus|davantage)",
    "plus de résultats|(cargar|ver|mostrar) más|(carregar|ver|mostrar) mais",
    "(carica|mostra|vedi) (altr[ieo]|di più)|(laad|toon) meer|meer( [a-z]+)? (laden|tonen)",
    "(visa|ladda|vis|last) (fler|mer|flere|mere)",
    "(näytä|lataa) lisää|(pokaż|załaduj|wczytaj) więcej",
    "(načíst|zobrazit) (další|více)|daha fazla|(показать|загрузить) (еще|больше)|показати ще",
    "عرض المزيد|تحميل المزيد|טען עוד|もっと見る|さらに表示|さらに読み込む",
    "加载更多|載入更多|查看更多|显示更多",
    "더 ?보기|xem thêm|(muat|tampilkan) lebih",
)
_NO_ROWS = _one_of(
    "info(rmation)?|details?|options|filters?|about|actions|categories|settings|text"
)


def _among_fillers(word: str) -> re.Pattern[str]:
    filler = rf"(?:{_FILLER}|{_PAGE}|\d++)"
    return re.compile(rf"(?:{filler} ?){{0,4}}{word}(?: ?{filler}){{0,4}}")


NEXT = _among_fillers(rf"(?:{_NEXT}|次の \d+ 件へ?)")
OLDER = _among_fillers(_OLDER)
PREVIOUS = _among_fillers(_PREVIOUS)
FIRST = _among_fillers(_FIRST)
LAST = _among_fillers(_LAST)
STARTS_WITH_NEXT = re.compile(rf"{_NEXT} (?!(?:day|week|month|quarter|year|season|step|slide)\b).+")
EARLIER = re.compile(rf"{_FETCH} (?:earlier|older|previous)(?: \w+)?")
MORE = re.compile(
    rf"(?!.*\b{_NO_ROWS}\b)(?:(?:{_FETCH} (?:me )?(?:\d+ )?)?more|\d+ more|{_FETCH} all(?= \d|$)"
    rf"|{_FETCH} (?:the )?(?:older|next|another)"
    rf"|{_MORE_ELSEWHERE})(?: \w+){{0,4}}"
)
PAGE_NUMBER = re.compile(rf"(?:(?:go to )?{_PAGE} ?|第 ?)?(\d{{1,6}})(?: ?[页頁])?")

_OF = r"(?:of|von|sur|de|di|van|av|af|z|из|з|/)"
_FIGURE = r"\d+(?:[,.' \u202f]\d{3}(?!\d))*"
PAGE_OF = re.compile(rf"(?i)(?:\b{_PAGE}|p[aá]gina|第)\W* (\d+) ?{_OF} ?({_FIGURE})(?![\d+])")
ROWS_OF = re.compile(
    rf"(?i)({_FIGURE}) ?(?:[-–—]|to|bis|à|al?|tot|до|по) ?({_FIGURE})(?: [^\W\d]+){{0,2}}? "
    rf"(?:out )?{_OF} ({_FIGURE})(?![\d+])"
)
SOME_OF = re.compile(
    rf"(?i)\b(?:showing|viewed|displaying|loaded) ({_FIGURE})(?: [^\W\d]+){{0,2}}? of ({_FIGURE})"
)


ONE_OF = re.compile(rf"\W*(\d+) ?{_OF} ?(\d+)\W*")
TOTAL = re.compile(
    rf"(?i)(?<![\w,.-])({_FIGURE}) (?:results|matches|records|entries|listings)\b(?! per)"
)
NOTHING_FOUND = re.compile(
    r"(?i)\bno (?:more |further |matching )?"
    r"(?:results|items|entries|records|rows|data|products|posts)\b"
    r"|nothing (?:was )?found|keine (?:ergebnisse|treffer)|aucun résultat|sin resultados"
)


def reads_as_pager(text: str) -> bool:
    """The text is nothing but a pager's controls."""
    said = folded(text)
    numbers = re.findall(r"\d+", said)
    rest = re.sub(rf"\b(?:{_NEXT}|{_PREVIOUS}|{_FIRST}|{_LAST}|{_PAGE}|of|\d+)\b", "", said)
    is_only_numbers = not re.search(r"[^\d ]", said)
    counts_up = len(numbers) > 1 and int(numbers[-1][:9]) == int(numbers[-2][:9]) + 1
    if said and not rest.strip():
        return counts_up if is_only_numbers else True
    return bool(re.match(rf"{_FETCH} .*more", said) and MORE.fullmatch(said)) or said == "loading"
