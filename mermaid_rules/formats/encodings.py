"""Turns the bytes of a user's file into text, or names the encoding that it will not guess at.

Unicode marks itself, but most text in another code page is also valid GBK, and reads as nonsense.
So each code page's reading is given a cost: roughly, the bits of surprise in its characters. GBK
is believed unless another reading is clearly less surprising.
"""

import codecs
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Final, NamedTuple

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.files import shipped
from mermaid_rules.core.names import quoted
from mermaid_rules.core.text import Text

_NOT_TEXT = Text("not text; save it as UTF-8", "不是文本，请另存为 UTF-8")
_FOREIGN = Text(
    "line {n}: the file seems to be in {name}, where this line reads {line}; save it as UTF-8",
    "第 {n} 行：文件似乎是 {name} 编码，此行读作 {line}；请另存为 UTF-8",
)
_DAMAGED = Text(
    "line {n}: the file seems to be in {name}, but part of {line} is not; type it again",
    "第 {n} 行：文件似乎是 {name} 编码，但 {line} 有一部分不是；请重新输入",
)
_RUN = re.compile(r"[^\x00-\x7f]+")
_PLAIN_UTF8 = re.compile(r"[\x80-\u017f\u0370-\u03ff]|[^\W\dA-Z][^\x00-\x7f]")
"""An accent, a Greek letter, or the inside of a word."""
_EVERYDAY: Final = (("gb2312", 0xB0A1, 0xD7F9), ("big5", 0xA440, 0xC67E))
"""Where two standards keep their everyday characters."""
_SAMPLE_BYTES = 20_000

_COMMON_HANZI: Final = frozenset(
    "的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也你对生能而子那得于着下自之年过"
    "发后作里用道行所然家种事成方多经么去法学如都同现当没动面起看定天分还进好小部其些主样理心她本"
    "前开但因只从想实日者意无力它与长把机十第公此已工使情明性知全三又关点正业外将两高间由问很最重"
    "并物手应向头文体美相见被利什二等或新己制身果加西月话合回特代内信表化老给世位次度门任常先海通"
    "教儿原东声提立及比员解水名真论处走义各入几口认条平系气题活更别打女变四神总何电数安少报才结反"
    "受目太量再感建务做接必场件计管期直资命山金指许统区保至形便空决展马科五基眼书非则听白却界达光"
    "放强即像难且权思王象完设式色路记南品住告类求据程北边死张该交规万取拉格望觉术领共确传师观清今"
    "切让识候带导争运笑飞风步改收根干造言联持组每车亲极林服快办议往元英士证近失转令准布始怎呢存未"
    "远叫台单影具字爱击流备连调深商算质团集百需价花石级整离况请技约示复息究线似断满视消越容照须九"
    "增写称八功吗包片除号列选游戏玩牌局轮岛船卡赢输胜负测试注释版房例午晚周朋友哈谢错误哥姐弟妹爸档"
    "這個們來為國說時會對於著過發後裡種經麼學現當沒動還進樣開從實無與長機關點業將兩間問並應頭體見"
    "話內給門兒東聲員論處義幾認條氣題別變總電數報結務場計資許統區決馬書則聽卻達強難權設記類據邊張"
    "該規萬覺術領確傳師觀讓識帶導爭運飛風聯組車親極辦議證轉遠單愛擊備連調質團價級離況請約線斷滿視"
    "須寫稱嗎號選遊戲輪島贏輸勝負測試註釋週謝錯誤媽"
)
_COMMON_HANGUL: Final = frozenset(
    "이다는의에을가고하지한로은서기사도를리자어대있나인수시아그게적해정일들으부것라전보니상만주과제"
    "구스장요여면우없었내소거마성무않국했비위신화원경드동문세습할개방모연중안미되계오조관생실러간유"
    "합입임카규칙섬작용름검색트류파설행재버출및또될된됩때음식함못않줄번두첫물말람같런더각분점"
    "체통표현결단당록목료명발법변본불속알약양업역영예왜운월저종진참처최치크타터특페프플할항형확후"
)
_PUNCTUATION: Final = frozenset("\u3000、。·・—…‘’“”《》「」『』【】～")
_WESTERN_SIGNS: Final = frozenset("‘’“”–—…•\xa0")


def decode(data: bytes, matters: Callable[[str], str] = str) -> str:
    """The text in Unicode or GBK. For any other encoding, `BadInput` gives its name.

    `matters` blanks out what is never read, such as comments, which may be in any encoding.
    """
    unicode = _unicode_form(data)
    text = _attempt(data, unicode)
    if "\0" in (text or "") or (text is None and (unicode != "utf-8" or b"\0" in data)):
        raise BadInput(_NOT_TEXT)
    if text is not None:
        return (unicode == "utf-8" and _gbk_in_disguise(data, text)) or text
    page = _likeliest(data)
    text = data.decode(page.codec, "replace")
    if page is _GBK and _attempt(data, page.codec):
        return text
    lines = zip(_lines(text), _lines(matters(text)), strict=True)
    for number, (line, read) in enumerate(lines, 1):
        if page in (_UTF8, _GBK) and "\ufffd" not in read:
            continue
        if not read.isascii():
            if re.search("[\x01-\x08\x0e-\x19]", text):
                raise BadInput(_NOT_TEXT)
            message = _DAMAGED if page in (_UTF8, _GBK) else _FOREIGN
            raise BadInput(message.format(n=number, name=page.name, line=quoted(line.strip())))
    return text


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def _attempt(data: bytes, codec: str) -> str | None:
    try:
        return data.decode(codec)
    except UnicodeError:
        return None


def _unicode_form(data: bytes) -> str:
    """By its byte-order mark, or else by the zero bytes of an ASCII first character."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    forms = {
        rb"[\t-~]\0\0\0": "utf-32-le",
        rb"\0\0\0[\t-~]": "utf-32-be",
        rb"[\t-~]\0": "utf-16-le",
        rb"\0[\t-~]": "utf-16-be",
    }
    return next((codec for start, codec in forms.items() if re.match(start, data)), "utf-8")


def _gbk_in_disguise(data: bytes, text: str) -> str | None:
    """A word or two of GBK may be valid UTF-8 by chance, and then reads as no language does.

    It is a jumble of scripts, or a lone letter: `小A` is a Cyrillic letter and an A.
    """
    if text.isascii() or max(text) >= "\u0800" or not (other := _attempt(data, _GBK.codec)):
        return None
    hanzi = set("".join(_RUN.findall(other)))
    if hanzi <= _in_names() and not _PLAIN_UTF8.search(text):
        return other
    is_jumble = any(len(_scripts(run)) > 1 for run in set(_RUN.findall(text)))
    return other if is_jumble and all(_within(c, *_EVERYDAY[0]) for c in hanzi) else None


def _scripts(run: str) -> set[str]:
    return {unicodedata.name(c, "?").split()[0] for c in run if c > "\xff"} - {"COMBINING"}


@cache
def _in_names() -> frozenset[str]:
    """The characters with which the games' pieces are named."""
    files = shipped("specs").glob("*/names.toml")
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    return frozenset(re.findall("[\u4e00-\u9fff]", text))


def _within(character: str, codec: str, first: int, last: int) -> bool:
    return first <= int.from_bytes(character.encode(codec, "ignore")) <= last


def _is_kana(character: str) -> bool:
    return "\u3041" <= character <= "\u30fc"


def _sign(character: str) -> int:
    """The cost of what is no letter of a script, in a code page of East Asia."""
    if character in _PUNCTUATION or "\uff01" <= character <= "\uff5e":
        return 7
    return 30 if "\ue000" <= character <= "\uf8ff" or character == "\ufffd" else 18


def _stray(run: str, before: str, after: str) -> int:
    """The cost of a letter or two of East Asia stuck to an English word. A name may end one."""
    letters = {character for character in run if character.isalpha()}
    if not (before.isalpha() and after.islower()):
        letters -= _in_names()
    return 13 if letters and len(run) <= 2 and (before.islower() or after.islower()) else 0


def _chinese(run: str, before: str, after: str) -> int:
    def cost(character: str) -> int:
        if character in _in_names():
            return 6
        if character in _COMMON_HANZI:
            return 8
        if _is_kana(character) and len(run) > 2 and all(map(_is_kana, run)):
            return 7
        if not "\u4e00" <= character <= "\u9fff":
            return _sign(character)
        if any(_within(character, *level) for level in _EVERYDAY):
            return 13
        return 17 if character.encode("gb2312", "ignore") else 21

    return sum(map(cost, run)) + _stray(run, before, after)


def _japanese(run: str, before: str, after: str) -> int:
    return _stray(run, before, after) + sum(
        7 if _is_kana(c) else 12 if _within(c, "shift_jis", 0x889F, 0x9872) else _sign(c)
        for c in run
    )


def _korean(run: str, before: str, after: str) -> int:
    spaced = 2 if len(run) > 1 and " " in (before, after) else 0
    return (
        sum(7 if c in _COMMON_HANGUL else 13 if "가" <= c <= "힣" else _sign(c) for c in run)
        - spaced
        + _stray(run, before, after)
    )


def _western(run: str, before: str, after: str) -> int:
    """Accents come in ones and twos, in words that are otherwise ASCII."""
    in_a_word = len(run) <= 2 and (before + after).lower() != (before + after).upper()

    def cost(character: str) -> int:
        if character == "\ufffd":
            return 30
        if character in _WESTERN_SIGNS:
            return 6
        if in_a_word and character.isalpha() and character >= "À":
            return 10 if after.isupper() else 8 if character.islower() or len(run) == 1 else 11
        return 9 if len(run) == 1 else 14

    return sum(map(cost, run))


def _cyrillic(run: str, before: str, after: str) -> int:
    mixed = 10 * (before.isalpha() + after.isalpha())
    return mixed + sum(5 if "\u0430" <= c <= "\u044f" else 12 for c in run)


def _any_script(run: str, before: str, after: str) -> int:
    cost = min(script(run, before, after) for script in (_chinese, _western, _cyrillic))
    return cost + 30 * run.count("\ufffd")


class _Page(NamedTuple):
    name: str
    codec: str
    cost: Callable[[str, str, str], int]
    """Of a run of characters outside ASCII, with the character on either side."""
    handicap: int
    """How much less we expect it than GBK."""


_GBK: Final = _Page("GBK", "gb18030", _chinese, 0)
_UTF8: Final = _Page("UTF-8", "utf-8", _any_script, 0)
_PAGES: Final = (
    _GBK,
    _UTF8,
    _Page("Windows-1252", "cp1252", _western, 4),
    _Page("Big5", "cp950", _chinese, 6),
    _Page("Shift-JIS", "cp932", _japanese, 8),
    _Page("EUC-JP", "euc_jp", _japanese, 14),
    _Page("EUC-KR", "cp949", _korean, 13),
    _Page("Windows-1251", "cp1251", _cyrillic, 12),
)


def _likeliest(data: bytes) -> _Page:
    if data.startswith(codecs.BOM_UTF8):
        return _UTF8
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]

    def cost(page: _Page) -> int:
        text = f" {sample.decode(page.codec, 'replace')} "
        runs = list(_RUN.finditer(text))
        plain = len(text) - sum(len(run[0]) for run in runs)  # A second byte may be ASCII.
        rest = (page.cost(run[0], text[run.start() - 1], text[run.end()]) for run in runs)
        return page.handicap + 5 * plain + sum(rest)

    return min(_PAGES, key=cost)
