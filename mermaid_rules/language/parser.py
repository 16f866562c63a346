"""Checks an expression against a whitelist and a vocabulary, and gives its term."""

import ast
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Final, Literal, NamedTuple, NoReturn, TypeAlias

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import is_typo, lookup, nearest, quoted, tidy, unknown
from mermaid_rules.core.text import Text
from mermaid_rules.language.keywords import EVERYONE, FUNCTIONS, VARIABLES, simplified
from mermaid_rules.language.lexicon import Lexicon, Names, lexicon_of, spellings, word_in_chinese
from mermaid_rules.language.source import Source
from mermaid_rules.language.terms import ALWAYS, Term, constant
from mermaid_rules.language.vocabulary import NUMBER, PLAYER, TRUTH, Name, Type, Vocabulary

BARE: Final = "p"
"""The player variable that needs no `for`."""
MOST_INTEGER: Final = 10**9
MOST_WORK: Final = 20_000
"""A bound on an expression's size, when each `for` repeats what it encloses for seven players."""

Defer: TypeAlias = Literal["none", "all", "all but typos"]
"""Of the unknown names that an edition may add, those that are left `pending`, and not refused."""

_OVER_PLAYERS = ("any", "all", "sum", "max", "min")
_OVER_TIME = ("ever", "count")
_QUOTED = Type(Text("text in quotes", "带引号的文字"))
_A_FIELD = Text(
    "unknown name {name}; did you mean {near}?", "未知的名称 {name}；是不是想写 {near}？"
)
_FORBIDDEN = Text(
    "not part of the claim language, which has and, or, not, comparisons, +, -, in (...), "
    "any, all, sum, max, min, ever, count and fired",
    "不属于断言语言；可用的只有：且、或、非、比较、+、-、属于 (...)、"
    "存在、所有、总和、最大、最小、曾经、次数、生效",
)


class _Typed(NamedTuple):
    term: Term
    type: Type
    node: ast.expr


def parse(text: str, vocabulary: Vocabulary, wanted: Type, defer: Defer = "none") -> Term:
    """The term of an expression of the wanted type. Raises `BadInput`, pointing at any fault."""
    parser = _Parser(text, vocabulary, defer)
    return parser.expect(parser.tree, wanted)


def named_parts(text: str, vocabulary: Vocabulary) -> tuple[str, dict[tuple[int, int], str]]:
    """An expression in Python's signs, and the Chinese for each name and quoted word, by its span.

    It may be of any type, and have any of the usual variables free.
    """
    parser = _Parser(text, vocabulary, "all", parts={})
    parser.variables += [name for name in VARIABLES if name not in (BARE, *vocabulary.names)]
    parser.work_per_variable = 1
    parser.read(parser.tree)
    return parser.source.line, parser.parts or {}


class _Parser:
    def __init__(
        self,
        text: str,
        vocabulary: Vocabulary,
        defer: Defer,
        parts: dict[tuple[int, int], str] | None = None,
    ) -> None:
        self.source = Source(text, lambda: lexicon_of(vocabulary).words)
        self.tree = self.source.tree()
        self.parts = parts
        """If the Chinese is wanted: that of each name and word so far, by its span."""
        self.guessed: dict[ast.expr, Text] = {}
        """Each unknown name that was taken for an alias, with the error if it cannot be one."""
        self.vocabulary, self.defer = vocabulary, defer
        self.variables = [BARE] if vocabulary.fields else []
        self.work, self.work_per_variable = 0, 7

    @property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.vocabulary)

    def note(self, node: ast.expr, chinese: Callable[[], str], last: int | None = None) -> None:
        """Keep the Chinese for a part, or for its `last` so many characters, if that is wanted."""
        if self.parts is not None:
            start, end = self.source.span(node)
            self.parts[start if last is None else end - last, end] = chinese()

    def own_word(self, english: str, chinese: str) -> str:
        """The Chinese for one of the language's own names, unless the game has taken it."""
        return english if chinese in self.lexicon.own else chinese

    def variable(self, name: str) -> str:
        """`p` for 玩家, and so on; unless the expression has the two as different variables."""
        if name.isascii() or name in self.vocabulary.names:
            return name
        meant = next((key for key, its in VARIABLES.items() if its == simplified(name)), name)
        named = [each for each in ast.walk(self.tree) if isinstance(each, ast.Name)]
        is_bound = any(each.id == name and isinstance(each.ctx, ast.Store) for each in named)
        is_taken = meant in self.vocabulary.names or any(each.id == meant for each in named)
        return name if is_bound and is_taken else meant

    def note_variable(self, node: ast.expr, name: str) -> None:
        self.note(node, lambda: self.own_word(name, VARIABLES.get(name, name)))

    def fail(self, node: ast.expr, cause: Text) -> NoReturn:
        self.source.fail(node, self.guessed.get(node, cause))

    def expect(self, node: ast.expr, wanted: Type) -> Term:
        found = self.read(node)
        if found.type is not wanted:
            as_number = self.vocabulary.as_number
            if wanted is NUMBER and as_number and (counted := as_number(found.term, found.type)):
                return counted
            wrong = Text(
                "wrong type: expected {wanted}, found {found}",
                "类型不对：应为{wanted}，实为{found}",
            )
            self.fail(node, wrong.format(wanted=wanted.name, found=found.type.name))
        return found.term

    def read(self, node: ast.expr) -> _Typed:
        self.work += self.work_per_variable ** len(self.variables)
        if self.work > 7 * MOST_WORK:
            self.fail(node, Text("too much is nested in `for`", "“其中”里嵌套的内容太多"))
        found = _Typed(*self._read(node), node)
        if found.term.size > MOST_WORK:
            self.fail(node, Text("too much is nested in comparisons", "比较里嵌套的内容太多"))
        return found

    def _read(self, node: ast.expr) -> tuple[Term, Type]:
        match node:
            case ast.Constant(value=bool(value)):
                return constant(value), TRUTH
            case ast.Constant(value=int(value)):
                if value > MOST_INTEGER:
                    self.fail(node, Text("the number is too large", "这个数太大了"))
                return constant(value), NUMBER
            case ast.Constant(value=str(value)):
                self.note(node, lambda: self.source.line[slice(*self.source.span(node))])
                return constant(value), _QUOTED
            case ast.Name(id=name):
                return self._name(node, name)
            case ast.Attribute(value=owner, attr=name):
                player, fields = self.expect(owner, PLAYER), self.vocabulary.fields
                written, name = name, self._unaliased(name, fields)
                name = name if name in fields else self.lexicon.fields.id_of(name)
                self.note(node, lambda: self.lexicon.fields.printed(name), len(written))
                if name not in fields:
                    who = BARE if name.isascii() else VARIABLES[BARE]
                    cause = unknown(f"{who}.{name}", Text("name", "名称"), self._fields())
                    return self._alias(node, name, fields, cause, player)
                return Term("field", (player,), name), fields[name].type
            case ast.BoolOp(op=op, values=values):
                parts = tuple(self.expect(value, TRUTH) for value in values)
                return Term("and" if isinstance(op, ast.And) else "or", parts), TRUTH
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return ~self.expect(operand, TRUTH), TRUTH
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as op, operand=operand):
                number = self.expect(operand, NUMBER)
                return -number if isinstance(op, ast.USub) else number, NUMBER
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as op, right=right):
                a, b = self.expect(left, NUMBER), self.expect(right, NUMBER)
                return Term("add", (a, b if isinstance(op, ast.Add) else -b)), NUMBER
            case ast.Compare():
                return self._chain(node), TRUTH
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self._call(node, name)
        self.fail(node, _FORBIDDEN)

    def _name(self, node: ast.expr, name: str) -> tuple[Term, Type]:
        names, fields = self.vocabulary.names, self.vocabulary.fields
        if (variable := self.variable(name)) in self.variables:
            self.note_variable(node, variable)
            return Term("player", label=variable), PLAYER
        name = self._unaliased(name, names)
        name = name if name in names else self.lexicon.names.id_of(name)
        self.note(node, lambda: self.lexicon.names.printed(name))
        if name in names:
            return Term("name", label=name), names[name].type
        new = self.vocabulary.new_numbers
        if new and new.fullmatch(simplified(name)) and self._is_deferred(name, names):
            return Term("pending", label=name), NUMBER
        if _is_everyone(name) and fields:
            only = Text(
                "write `for p in players` inside any, all, sum, max or min",
                "请在存在、所有、总和、最大或最小的括号里写“其中 玩家 属于 全体玩家”",
            )
            self.fail(node, only)
        types = [entry.type for entry in (*names.values(), *fields.values())]
        known = self._spellings(names, self.lexicon.names)
        known |= {s: each for each in self.variables for s in (each, VARIABLES.get(each, each))}
        known |= self._fields() | {"True": "True", "False": "False", "真": "True", "假": "False"}
        words = (pair for kind in types for pair in spellings(kind).items())
        known |= {f'"{spelt}"': f'"{word}"' for spelt, word in words}
        cause = self._unknown(name, Text("name", "名称"), known)
        if name in fields:
            self.fail(node, cause)
        if self.lexicon.fields.id_of(name) in fields:
            self.fail(
                node, _A_FIELD.format(name=quoted(name), near=quoted(f"{VARIABLES[BARE]}.{name}"))
            )
        return self._alias(node, name, names, cause)

    def _unaliased(self, name: str, known: Mapping[str, Name]) -> str:
        meant = self.vocabulary.aliases.get(name.lower(), name)
        return meant if name not in known and meant in known else name

    def _spellings(self, known: Mapping[str, Name], chinese: Names) -> dict[str, str]:
        aliases = [alias for alias, name in self.vocabulary.aliases.items() if name in known]
        return {name: name for name in (*aliases, *known)} | dict(chinese.ids)

    def _fields(self) -> dict[str, str]:
        """Each way to write a field of the bare player's."""
        known = self._spellings(self.vocabulary.fields, self.lexicon.fields)
        who = {True: BARE, False: VARIABLES[BARE]}
        return {f"{who[s.isascii()]}.{s}": f"{BARE}.{name}" for s, name in known.items()}

    def _alias(
        self, node: ast.expr, name: str, known: Mapping[str, Name], cause: Text, *parts: Term
    ) -> tuple[Term, Type]:
        """An unknown name is left pending if some edition could have it as an alias."""
        like = self.vocabulary.alias_like and known.get(self.vocabulary.alias_like(name))
        if not (like and self._is_deferred(name, known)):
            self.fail(node, cause)
        self.guessed[node] = cause
        return Term("pending", parts, name), like.type

    def _is_deferred(self, name: str, known: Iterable[str]) -> bool:
        return self.defer == "all" or (self.defer != "none" and not is_typo(name, known))

    def _unknown(self, name: str, what: Text, known: Mapping[str, str]) -> Text:
        if self.vocabulary.scope and not nearest(name, known):
            return self.vocabulary.scope.format(name=quoted(name))
        return unknown(name, what, known)

    def _chain(self, node: ast.Compare) -> Term:
        left, links = self.read(node.left), []
        for op, comparator in zip(node.ops, node.comparators, strict=True):
            if not isinstance(op, ast.In | ast.NotIn):
                right = self.read(comparator)
                links.append(self._compare(left, op, right))
                left = right
            elif len(node.ops) == 1:
                # `("otter")` is no tuple in Python, but it plainly means one.
                items = [comparator]
                if isinstance(comparator, ast.Tuple | ast.List | ast.Set):
                    items = comparator.elts
                if not items:
                    self.fail(comparator, Text("the list is empty", "列表是空的"))
                among = Term("or", tuple(self._equal(left, self.read(item)) for item in items))
                links.append(among if isinstance(op, ast.In) else ~among)
            else:
                self.fail(
                    node, Text("`in` cannot be chained; use `and`", "“属于”不能连写，请用“且”")
                )
        return Term("and", tuple(links))

    def _compare(self, left: _Typed, op: ast.cmpop, right: _Typed) -> Term:
        if isinstance(op, ast.Eq | ast.NotEq):
            return self._equal(left, right) if isinstance(op, ast.Eq) else ~self._equal(left, right)
        if isinstance(op, ast.Is | ast.IsNot):
            self.fail(right.node, Text("write == or != instead of `is`", "比较请用 == 或 ≠"))
        for side in (left, right):
            if side.type is not NUMBER:
                wrong = Text(
                    "wrong type: only numbers have an order, not {found}",
                    "类型不对：只有数能比大小，{found}不能",
                )
                self.fail(side.node, wrong.format(found=side.type.name))
        forward = isinstance(op, ast.GtE | ast.Lt)
        at_least = left.term.at_least(right.term) if forward else right.term.at_least(left.term)
        return at_least if isinstance(op, ast.GtE | ast.LtE) else ~at_least

    def _equal(self, left: _Typed, right: _Typed) -> Term:
        left, right = self._as_word(left, right.type), self._as_word(right, left.type)
        a, b = left.term, right.term
        if left.type is not right.type or left.type is _QUOTED:
            wrong = Text(
                "wrong type: cannot compare {left} with {right}",
                "类型不对：{left}不能与{right}比较",
            )
            culprit = left.node if left.node in self.guessed else right.node
            self.fail(culprit, wrong.format(left=left.type.name, right=right.type.name))
        if left.type is NUMBER:
            return a.at_least(b) & b.at_least(a)
        if left.type is TRUTH:
            return (a & b) | (~a & ~b)
        return Term("same_player" if left.type is PLAYER else "same_word", (a, b))

    def _as_word(self, side: _Typed, kind: Type) -> _Typed:
        """Quoted text must be one of the words that it is compared with, or no game could match."""
        if side.type is not _QUOTED or kind.words is None:
            return side
        text = str(side.term.label)
        try:
            word = kind.words.get(text) or lookup(text, kind.name, spellings(kind))
        except BadInput as error:
            if kind.is_open and self._is_deferred(text, kind.words):
                return _Typed(Term("pending", label=text), kind, side.node)
            self.fail(side.node, error.message)
        self.note(side.node, lambda: json.dumps(word_in_chinese(kind, word), ensure_ascii=False))
        return _Typed(constant(word), kind, side.node)

    def _call(self, node: ast.Call, name: str) -> tuple[Term, Type]:
        known = [*_OVER_TIME]
        known += _OVER_PLAYERS if self.vocabulary.fields else ()
        known += ["fired"] if self.vocabulary.rules else []
        names = {spelt: each for each in known for spelt in (each, FUNCTIONS[each])}
        if simplified(name) not in names:
            self.fail(node.func, self._unknown(name, Text("function", "函数"), names))
        name = names[simplified(name)]
        self.note(node.func, lambda: FUNCTIONS[name])
        match name, node.args:
            case "ever", [condition]:
                return Term("ever", (self.expect(condition, TRUTH),)), TRUTH
            case "count", [condition]:
                return Term("count", (self.expect(condition, TRUTH),)), NUMBER
            case "fired", [ast.Constant(value=str(text)) as written, *who] if len(who) <= 1:
                ids = {rule: rule for rule in self.vocabulary.rules}
                new = self.vocabulary.new_rules
                may_be_new = tidy(text).startswith(new) or bool(new and not text.isascii())
                is_plain = text in ids and self.parts is None
                shown = {} if is_plain else {rule: self.vocabulary.rule_name(rule) for rule in ids}
                rules = Type(Text("rule", "规则"), ids, shown, may_be_new)
                self._read(written)
                rule = self._as_word(_Typed(constant(text), _QUOTED, written), rules).term
                players = tuple(self.expect(p, PLAYER) for p in who)
                is_known = rule.operation == "constant"
                return Term("fired" if is_known else "pending", players, rule.label), TRUTH
            case _, [ast.GeneratorExp() | ast.ListComp() as loop] if name in _OVER_PLAYERS:
                term = self._loop(name, loop.elt, loop.generators)
                return term, TRUTH if name in ("any", "all") else NUMBER
        usage = {
            "fired": Text(
                'fired("rule.id"), fired("rule.id", p)', '生效("规则")、生效("规则", 玩家)'
            ),
            "ever": Text("ever(...)", "曾经(...)"),
            "count": Text("count(...)", "次数(...)"),
        }
        loop_form = Text("{it}(... for p in players)", "{it}(... 其中 玩家 属于 全体玩家)")
        form = usage.get(name) or loop_form.format(it=Text(name, FUNCTIONS[name]))
        self.fail(node, Text("write this as {form}", "应写成 {form}").format(form=form))

    def _loop(self, name: str, body: ast.expr, loops: list[ast.comprehension]) -> Term:
        """`all` is `not any(not ...)`, and `min` is `-max(-...)`."""
        if name == "all":
            return ~self._fold("any", body, loops, negated=True)[0]
        term = self._fold(name, body, loops, negated=name == "min")[0]
        return -term if name == "min" else term

    def _fold(
        self, name: str, body: ast.expr, loops: list[ast.comprehension], negated: bool
    ) -> tuple[Term, Term]:
        """The fold over these loops, and whether they run at all."""
        if not loops:
            return self._element(name, body, negated), ALWAYS
        loop = loops[0]
        if not isinstance(loop.iter, ast.Name) or not _is_everyone(loop.iter.id) or loop.is_async:
            self.fail(
                loop.iter, Text("a `for` can only run over `players`", "“其中”只能遍历“全体玩家”")
            )
        if not isinstance(loop.target, ast.Name) or loop.target.id in (
            "players",
            *self.vocabulary.names,
        ):
            self.fail(
                loop.target,
                Text("give the player a new name, such as q", "请给玩家起个新名字，比如“另一人”"),
            )
        variable = self.variable(loop.target.id)
        self.note_variable(loop.target, variable)
        self.note(loop.iter, lambda: EVERYONE)
        self.variables.append(variable)
        conditions = [self.expect(condition, TRUTH) for condition in loop.ifs]
        inner, inner_runs = self._fold(name, body, loops[1:], negated)
        self.variables.pop()
        condition = Term("and", (*conditions, inner_runs))
        runs = Term("any", (condition, ALWAYS), variable)
        if name in ("any", "sum"):
            return Term("any" if name == "any" else "sum", (condition, inner), variable), ALWAYS
        return Term("max", (condition, inner), variable), runs

    def _element(self, name: str, body: ast.expr, negated: bool) -> Term:
        if name == "any":
            return ~self.expect(body, TRUTH) if negated else self.expect(body, TRUTH)
        if name == "sum" and (found := self.read(body)).type in (TRUTH, NUMBER):
            return Term("number", (found.term,)) if found.type is TRUTH else found.term
        return -self.expect(body, NUMBER) if negated else self.expect(body, NUMBER)


def _is_everyone(name: str) -> bool:
    return simplified(name) in ("players", EVERYONE)
