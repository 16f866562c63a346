"""Says what is wrong with a line that is not TOML, and how it was probably meant."""

import json
import re
from collections.abc import Callable, Iterator

from mermaid_rules.core.names import quoted
from mermaid_rules.core.text import Text

_QUOTES = "\"“”＂「」『』'‘’＇"
_STRAIGHT = str.maketrans("“”＂「」『』‘’＇", '"""""""' + "'''")
_PAIR = re.compile(r"([^=＝]+?)\s*[=＝]\s*(.*)")
_NO_EQUALS = re.compile(r"([^\s:：\[]+)\s*[:：\s]\s*(.+)")
_ITEM = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s,，、;；\[\]]+)""")
_LONGEST_LINE = 400

_QUOTED_TWICE = Text(
    "quotation marks inside text must differ from those around it", "文字内部的引号须与两端的不同"
)
_UNQUOTED = Text("text needs quotation marks", "文字须加引号")
_UNCLOSED = Text("a quotation mark is not closed", "引号没有闭合")
_BACKSLASH = Text(
    "text with a backslash goes in single quotation marks", "含反斜杠的文字须用单引号"
)
_LIST = Text(
    "a list goes in square brackets, with commas between its items and its text in quotation marks",
    "列表须写在方括号里，各项以逗号分隔，文字加引号",
)
_TABLE = Text(
    "a table goes in braces, as { key = value, key = value }",
    "表须写在花括号里，形如 { 键 = 值, 键 = 值 }",
)
_CAUSES = {
    "Cannot declare": Text(
        "this heading is given twice; one that repeats has double brackets, as in [[round]]",
        "这个标题写了两次；可重复的标题用双层方括号，如 [[轮]]",
    ),
    "Cannot|Duplicate": Text(
        "this key is given twice; delete one, or add the heading that is missing above it",
        "这个键写了两次；请删去一个，或补上它上方缺少的标题",
    ),
    "Unclosed array": Text(
        "a comma or a closing ] is missing, on this line or the one before",
        "此行或上一行缺少逗号或 ]",
    ),
    "Unclosed inline": Text("a comma or a closing } is missing", "缺少逗号或 }"),
    "Illegal character|Found invalid": Text("delete its control character", "请删去其中的控制字符"),
    "Expected '='|Invalid statement": Text(
        "write key = value, or put # before a comment", "应写成 键 = 值；注释前须加 #"
    ),
}
_OTHERWISE = Text(
    'not valid TOML; a value is a number, "text" or a [list]',
    'TOML 格式有误；值应为数字、"文字" 或 [列表]',
)


def mend(line: str, is_toml: Callable[[str], bool]) -> Text | None:
    """The slip in a line, with the line as it should be, if a likely mend makes it TOML."""
    line = line.strip()
    if len(line) > _LONGEST_LINE or is_toml(line):
        return None
    for cause, mended in _mends(re.sub(rf"\s+#[^{_QUOTES}]*$", "", line)):
        if mended.isprintable() and is_toml(mended):
            advice = Text("{cause}; write {line}", "{cause}；应写成 {line}")
            return advice.format(cause=cause, line=mended)
    return None


def explain(line: str, complaint: str) -> Text:
    """`tomllib`'s complaint about a line, in our words."""
    cause = next(
        (text for start, text in _CAUSES.items() if re.match(start, complaint)), _OTHERWISE
    )
    return Text("{line}: {cause}", "{line}：{cause}").format(line=quoted(line.strip()), cause=cause)


def _mends(line: str) -> Iterator[tuple[Text, str]]:
    if line.startswith("["):
        depth = 2 if line.startswith("[[") or line.endswith("]]") else 1
        if re.fullmatch(r"[^\W\d][\w.]*", name := line.strip("[] ")):
            brackets = Text("a heading's brackets do not match", "标题的方括号不成对")
            yield brackets, "[" * depth + name + "]" * depth
    elif line.startswith(("//", ";", "--")):
        yield Text("a comment starts with #", "注释以 # 开头"), "# " + line.lstrip("/;- ")
    elif (pair := _NO_EQUALS.fullmatch(line)) and not re.search("(?<![=<>!])[=＝](?!=)", line):
        values = [pair[2], *(value for _, value in _values(pair[2]))]
        is_setting = (
            re.match(r"[^\s:：]+\s*[:：]", line)
            or len(pair[1]) == 1
            or pair[2][0] in f"{_QUOTES}[0123456789"
        )
        for value in values if is_setting else ():
            yield Text("a key is followed by =", "键的后面须写 ="), f"{pair[1]} = {value}"
    elif pair := _PAIR.fullmatch(line):
        key = re.sub(r"\s+", "_", pair[1])
        yield Text("a key has no spaces", "键中不能有空格"), f"{key} = {pair[2]}"
        for cause, value in _values(pair[2]):
            yield cause, f"{key} = {value}"


def _values(value: str) -> Iterator[tuple[Text, str]]:
    """What a value may have been meant as, likeliest first."""
    straight = value.translate(_STRAIGHT)
    if not value or value.startswith(('"""', "'''")):
        return
    if value[-1] in ",，;；。":
        yield Text("nothing may follow a value", "值的后面不能再有别的内容"), value[:-1]
    if re.fullmatch("0[0-9]+", value):
        yield Text("a number has no leading zero", "数字不能以 0 开头"), str(int(value))
    if value.lower() in ("true", "false"):
        yield Text("true and false are in lower case", "true 和 false 须小写"), value.lower()
    if value[0] == "{":
        entries = (
            re.split("[=:：]", entry, maxsplit=1) for entry in straight.strip("{}").split(",")
        )
        pairs = [f"{e[0].strip()} = {_item(e[1].strip())}" for e in entries if e[1:]]
        if pairs and value.endswith("}"):
            yield _TABLE, f"{{ {', '.join(pairs)} }}"
    elif value[0] == "[" or re.fullmatch(
        r'("[^"]*"|[0-9]+)(\s*[,，、]\s*("[^"]*"|[0-9]+))+', straight
    ):
        inner = straight.removeprefix("[").removesuffix("]")
        if inner and "[" not in inner and "{" not in inner and not straight.endswith(","):
            items = _ITEM.findall(inner) if '"' in inner or "," not in inner else inner.split(",")
            yield _LIST, f"[{', '.join(_item(item.strip()) for item in items if item.strip())}]"
    elif straight[0] not in "\"'":
        lone = straight.count('"') == 1 and straight.endswith('"')
        if not re.search(r"\w *=[^=]", straight):  # That would be two settings on one line.
            yield _UNQUOTED, _text(straight.removesuffix('"') if lone else straight)
    elif straight.count(straight[0]) == 1:
        yield _UNCLOSED, _text(straight[1:].rstrip("\"'"))
    elif straight[-1] == straight[0] and straight[0] in straight[1:-1]:
        if straight.count(straight[0]) % 2 == 0 or straight[0] == "'":
            yield _QUOTED_TWICE, _text(straight[1:-1])
    elif "\\" in value:
        yield _BACKSLASH, f"'{straight[1:-1]}'"


def _item(item: str) -> str:
    return item if item.isdigit() else _text(item.strip("\"'"))


def _text(words: str) -> str:
    if '"' in words and "'" not in words:
        return f"'{words}'"
    return json.dumps(words, ensure_ascii=False)
