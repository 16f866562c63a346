"""Writes small programs in the subset, by filling in the holes of typed templates.

`<int>` is a hole for an expression. `$i` is a new variable, whose sort its letter gives, and
`<int i>` may read it. `<block>` is a hole for statements, and `<loop>` for the body of a loop.
"""

import re
from itertools import count
from random import Random
from textwrap import indent

from hypothesis import strategies as st

from tests.derive.comparing import HEADER, program

LETTERS = {"i": "int", "j": "int", "q": "bool", "n": "word", "m": "maybe", "c": "card"}
LETTERS |= {"t": "ints", "s": "seat", "d": "table", "k": "cards", "u": "words", "v": "nums"}
LETTERS |= {"x": "any", "g": "grid"}
SIZED = ("ints", "list", "nums", "words", "cards", "table")
GIVEN = {"a": "int", "b": "int", "p": "bool", "w": "maybe", "seat": "seat"}
GIVEN |= {"nums": "nums", "words": "words", "cards": "cards"}
LEAVES = {
    "int": "0; 1; 2; 3; (-1); a; b",
    "bool": "True; False; (a > 0); (b == 1); (w == 'red'); (a < b)",
    "word": "'red'; 'blue'; 'green'; (w or 'green')",
    "maybe": "None; 'red'",
    "card": "Card(1); Card(2, 1); Card(b, 1); Card(a)",
    "ints": "nums; (); (2, 0, 1); (a, b); (1,); nums",
    "list": "[]; [1, 0]; [b, a]",
    "iter": "iter((1, 2)); (z for z in nums)",
    "nums": "(); (0, 1, 1)",
    "words": "(); ('blue', 'red', 'red')",
    "cards": "(); (Card(1), Card(1, 1))",
    "seat": "Seat(1); Seat(b, 'blue')",
    "table": "WORTH; {}; {'red': a}",
    "grid": "(Cell(()), Cell(cards, w), Cell((Card(2),), 'red'))",
    "any": "None; 0; True; 1; 'red'; (); a; p; w",
}
EXPRESSIONS = {
    "int": """
        (<int> + <int>); (<int> - <int>); (<int> * b); (<int> * -2); (<int> // 2); (<int> % 3)
        (b // <int>); (-<int>); abs(<int>); int(<bool>); (<bool> + <int>); (<bool> * <int>)
        (<int> if <bool> else <int>); (<int> or <int>); (<int> and <int>); (b & <int>)
        (True & <int>); (<int> | <bool>)
        min(<int>, <int>); max(<int>, <int>, *<ints>); max(<ints>, default=<int>); min(<iter>)
        max(<list>, key=lambda $i: <int i>, default=0); min(<ints>, key=abs, default=1)
        len(<ints>); len(<words>); len(<cards>); len(<table>); len(<list>); len(out)
        sum(<ints>); sum(<nums>); sum(<iter>, <int>); sum(<int c> for $c in <cards>)
        sum(<bool n> for $n in <words>); <ints>[<int>]; (*<ints>, 0)[-1]; (3, a, b)[<int> % 3]
        next(<iter>, <int>); next(<iter>); <ints>.count(<any>); <words>.count(<maybe>)
        <ints>.index(<int>); <cards>.count(<card>); <card>.value; <card>.points; <card>[1]
        <seat>.score; <table>.get(<maybe>, <int>); <table>[<word>]; seen.get(<word>, 0)
        getattr(<any>, 'score', 2); helper(<int>, <maybe>, tell); max(<nums>, default=0)
    """,
    "bool": """
        (<int> < <int>); (<int> >= <int>); (<int> == <int>); (<int> <= <int> < <int>)
        (<any> == <any>); (<any> != <any>); (<maybe> is None); (<any> is True); (not <any>)
        (<bool> and <bool>); (<bool> or <bool>); (<bool> & <bool>); (<bool> | <bool>); bool(<any>)
        (<bool> if <any> else <bool>); (<bool> == <bool>); (<bool> ^ <bool>); (<word> < <word>)
        (<any> in <ints>); (<maybe> in <words>); (<card> not in <cards>); (<maybe> in <table>)
        (<int> in range(<int>)); (<int> in <iter>); (<maybe> in {'red', None})
        (<ints> == <ints>); (<nums> == <nums>); (<words> != <words>); (<cards> == <cards>)
        (<ints> < <ints>); (<list> >= <list>); (<card> <= <card>); (<seat> == <seat>)
        (<table> == <table>); any(<bool i> for $i in <ints>); all(<bool c> for $c in <cards>)
        all(<list>); isinstance(<any>, int); isinstance(<any>, (tuple, bool)); <seat>.beats(<seat>)
        <seat>.beats(by=<int>, other=seat); (Take(<card>) in each(Take, <cards>))
        (type(<any>) is int); bool(each(Take, <words>))
    """,
    "word": """
        (<word> if <bool> else <word>); (<maybe> or <word>); ('red', 'green', 'blue')[<int>]
        (*<words>, 'red')[0]; max(<words>, default='blue'); next(iter(<table>), 'red')
        min(WORTH, key=lambda $n: <int n>); f'{w}'; f'{w or b!s:.4}'; <word>.lower()
    """,
    "maybe": """
        <word>; (<maybe> if <bool> else <maybe>); <seat>.colour; (<maybe> and <maybe>)
        next(($n for $n in <words> if <bool n>), None); <grid>[b].owner
    """,
    "card": """
        Card(<int>, <int>); Card(marks=<int>, value=b); (<card> if <bool> else <card>)
        <cards>[<int>]; (*<cards>, Card(0))[0]; flipped(<card>); <card>._replace(marks=<int>)
        max(<cards>, default=<card>); min(<cards>, key=lambda $c: <int c>, default=Card(1))
    """,
    "ints": """
        <nums>; (<int>, <int>); (<int>, *<ints>); (<ints> + <ints>); (<ints> * b)
        (<ints> if <bool> else <ints>); (<ints> or <ints>); tuple(<list>); tuple(<iter>)
        <ints>[<int>:]; <ints>[:<int>]; <ints>[<int>:<int>]; <ints>[::-1]; tuple(out)
        put(<ints>, <int>, <int>); put((0, 1, a), b, <int>); steps(<int>, <maybe>); tuple(<card>)
        minus((*<ints>, b), b); tuple(<table>.values()); tuple(dict.fromkeys(<ints>))
    """,
    "list": """
        list(<ints>); [<int>, *<iter>]; [<int i> for $i in <ints> if <bool i>]; (<list> + <list>)
        [<int i j> for $i in <ints> for $j in range(b) if <bool i j>]; sorted(<ints>)
        [<int i j> for $i, $j in enumerate(<ints>, <int>)]; sorted(<iter>, reverse=True)
        [<int i j> for $i, $j in zip(<ints>, <ints>)]; sorted(<ints>, key=lambda $i: $i % 2)
        [<int i j> for $i, $j in zip(<ints>, <ints>, strict=True)]; <list>[1:]
        [<int c> for $c in sorted(<cards>)]; [<int n i> for $n, $i in <table>.items()]
        sorted(<ints>, key=abs, reverse=True); (<list> if <bool> else <list>)
        sorted(<int c> for $c in <cards>); list(range(<int>, <int>))
        [$c.marks for $c in sorted(<cards>, key=lambda $c: (<int c>, <bool c>))]
    """,
    "iter": """
        iter([<int i> for $i in <ints> if <bool i>]); map(abs, <ints>); reversed(<ints>)
        some(<ints>, <int>); map(WORTH.get, <words>); (z + 1 for z in <ints> if z != 1)
        (2 // z for z in <ints>); map(lambda z: z % 2, <list>); iter(<ints>)
    """,
    "nums": """
        plus(<nums>, <int>); plus(<nums>, *<ints>); minus(<nums>, <int>); tuple(sorted(<ints>))
        (<nums> if <bool> else <nums>); minus(plus(<nums>, a, 1), 1); <nums>[:<int>]
        plus(<nums>, *[$c.value for $c in <cards>])
    """,
    "words": """
        plus(<words>, <word>); plus(<words>, *<words>); minus(<words>, <word>); <seat>.hand
        (<words> if <bool> else <words>); (minus(words, w) if w in words else <words>)
        tuple($n for $n in <words> if <bool n>); FrozenDict({'red': b, 'blue': <bool>}).pile()
        tuple(z.thing for z in each(Take, <words>))
        tuple(z.colour for z in plus((Face('red', 1),), Face(<word>, b)))
    """,
    "cards": """
        plus(<cards>, <card>); plus(<cards>, *<cards>); minus(<cards>, <card>); <seat>.cards
        (<cards> if <bool> else <cards>); <cards>[:<int>]; <cards>[<int>:]; <grid>[<int>].cards
        (minus($k, $k[b % len($k)]) if ($k := <cards>) else ())
        minus(plus(<cards>, Card(b)), Card(b))
        plus((), *[<card c> for $c in <cards> if <bool c>]); (<card>, <card>)
        tuple(sorted(plus(<cards>), key=lambda $c: <int c>)); without_last(<cards>, <int>)
    """,
    "seat": """
        Seat(<int>, <maybe>, <words>, <cards>); Seat(<int>, cards=<cards>)
        (<seat> if <bool> else <seat>); evolve(<seat>, score=<int>); evolve(<seat>, hand=<words>)
        evolve(<seat>, colour=<maybe>, cards=<cards>); (seat, <seat>, Seat(0))[<int>]
        put((seat, <seat>, Seat(0)), b, <seat>)[<int>]
    """,
    "table": """
        {<word>: <int>, <word>: <int>}; {$n: <int n> for $n in <words> if <bool n>}; dict(seen)
        (<table> if <bool> else <table>); (<table> | <table>); dict.fromkeys(<words>, <int>)
        FrozenDict(<table>); dict(zip(<words>, <ints>))
    """,
    "grid": """
        put(<grid>, <int>, Cell(<cards>, <maybe>)); (<grid> if <bool> else <grid>)
        put(<grid>, b, Cell(plus(<grid>[b].cards, <card>)))
        put_within((<grid>, <grid>), p, b, Cell(<cards>))[<bool>]
    """,
    "any": """
        <int>; <bool>; <maybe>; <ints>; <list>; <card>; <cards>; <words>; <seat>; <table>; <grid>
        (<any> if <bool> else <any>); (<any> or <any>); (<any> and <any>); (<any>, <any>)
        (<any>, <any>, <any>)[b]; Take(<any>); max(<int>, <bool>); Cell(<cards>, <maybe>)
    """,
}
SIMPLE = """
    $i = <int>; $q = <bool>; $m = <maybe>; $c = <card>; $t = <ints>; $s = <seat>; $d = <table>
    $k = <cards>; $u = <words>; $v = <nums>; $x = <any>; $g = <grid>; $i, $j = <card>
    $i, $n = <int>, <word>; $i, $j = <ints>; $i, *_, $j = (*<ints>, b); a = <int>; a += <int>
    a -= <bool>; p = <bool>; w = <maybe>; nums = <nums>; words = <words>; cards = <cards>
    seat = <seat>; a, p = <int>, <bool>; out.append(<int>); out.append(<int>); out += <ints>
    out[<int>] = <int>; seen[<word>] = <int>; seen[<word>] += 1; assert <bool> or <bool>
"""
TELLING = ("tell(Said, 'rule', None, <any>)", "tell(Said, <word>, seat=<int>, what=<any>)")
COMPOUND = (
    "if <bool>:\n<block>",
    "if <any>:\n<block>\nelse:\n<block>",
    "if <bool>:\n<block>\nelif <bool>:\n<block>\nelse:\n<block>",
    "if <bool> and ($i := <int>) > 0:\n<block i>",
    "if <bool> or not (a := <int>):\n<block>",
    "if <bool>:\n    late = <any>",
    "for $i in <ints>:\n<loop i>",
    "for $i in <iter>:\n<loop i>",
    "for $i in range(<int> % 3):\n<loop i>",
    "for $i, $n in enumerate(<words>):\n<loop i n>",
    "for $c in <cards>:\n<loop c>",
    "for late in <ints>:\n<loop>",
    "$z = <int> % 3\nwhile $z > 0 and <bool>:\n    $z -= 1\n<loop>",
    "match <maybe>:\n    case 'red' | None:\n<arm>\n    case $n if <bool n>:\n<arm n>",
    "match <any>:\n    case True:\n<arm>\n    case 0 | 1:\n<arm>\n    case int():\n<arm>\n"
    "    case Card($i, 0) | Card(1, $i) | Seat(score=$i):\n<arm i>\n    case _:\n<arm>",
    "match <seat>:\n    case Seat(1, None) as $s:\n<arm s>\n"
    "    case Seat(hand=$u) if <bool u>:\n<arm u>",
)
YIELDING = ("yield <int>", "yield from <ints>")
RESULT = "return <any>, <int>, a, p, w, nums, words, cards, seat, out, seen, len(nums)"
TOP = 3
"""The depth of a function's body. Blocks within it have less."""
PRELUDE = "out = [b]\nseen = {'red': 0}\n"
HOLE = re.compile(r"<([a-z]+)((?: [a-z])*)>")


def choices(text):
    return [each.strip() for each in re.split(r"[;\n]", text) if each.strip()]


class Writer:
    """Writes one function. It may call those that are `callable_`."""

    def __init__(self, one_of, ending="return", callable_=()):
        self._one_of, self._ending, self._callable = one_of, ending, callable_
        self._numbers = count()

    def fill(self, template, known, depth, in_loop=False, is_quiet=False):
        """Gives the text, and the variables that the template itself sets."""
        number = next(self._numbers)
        own = {x: f"{x}{number}" for x in re.findall(r"\$([a-z])", template)}

        def hole(match):
            sort, letters = match[1], match[2].split()
            inner = known | {own[letter]: LETTERS[letter] for letter in letters}
            if sort in ("block", "loop", "arm"):
                text = self.block(inner, depth - 1, in_loop or sort == "loop")
                return indent(text, "    " * (1 + (sort == "arm")))
            is_inner = is_quiet or " for " in template or "lambda" in template
            return self.expression(sort, inner, 2 if depth is None else depth - 1, is_inner)

        text = HOLE.sub(hole, re.sub(r"\$([a-z])", lambda match: own[match[1]], template))
        return text, {name: LETTERS[x] for x, name in own.items() if x in LETTERS}

    def expression(self, sort, known, depth, is_quiet):
        """One that `is_quiet` tells no event and sets no variable."""
        if depth <= 0 or not self._one_of(range(4)):
            names = [name for name, own in known.items() if own == sort]
            leaves = choices(LEAVES[sort])
            return self._one_of(self._one_of((names, names, leaves)) or leaves)
        banned = [f"{name}(" for name in ("helper", "some") if name not in self._callable]
        banned += [":=", "tell"] if is_quiet else []
        options = [
            each for each in choices(EXPRESSIONS[sort]) if not any(word in each for word in banned)
        ]
        return self.fill(self._one_of(options), known, depth, is_quiet=is_quiet)[0]

    def block(self, known, depth, in_loop=False):
        lines = []
        for _ in range(self._one_of((1, 2, 3) if depth > 1 else (1, 2))):
            if depth > 1 and self._one_of((False, True)):
                lines.append(self.fill(self._one_of(COMPOUND), known, depth, in_loop)[0])
            else:
                effects = TELLING if self._ending.startswith("return") else YIELDING
                template = self._one_of(self._one_of((choices(SIMPLE), choices(SIMPLE), effects)))
                text, new = self.fill(template, known, None)
                lines.append(text)
                known = known | new
        leaves = ["break", "continue"] * 2 * in_loop + [self._ending] * 2 + ["raise ValueError"]
        last = self._one_of([None] * (len(leaves) + 3) + leaves) if depth < TOP else self._ending
        if last:
            lines.append(self.fill(last, known, None)[0])
        return "\n".join(lines)


def drawing(draw):
    return lambda options: options[draw(st.integers(0, len(options) - 1))]


@st.composite
def programs(draw):
    """A module with a function `f`, and sometimes a function and a generator that it may call."""
    parts, callable_ = [], set()
    others = {
        "some": ("def some(nums, a):", "b, p, w = a % 3, a > 0, None", "yield b"),
        "helper": ("def helper(a, w, tell):", "b, p, nums = a % 3, not w, (a, 1)", "return <int>"),
    }
    for name, (header, start, ending) in others.items():
        if draw(st.integers(0, 2)) == 2:
            start += "\nwords, cards, seat = ('red',) * b, (Card(b),), Seat(a, w)\n"
            body = Writer(drawing(draw), ending, callable_.copy()).block(GIVEN, TOP)
            parts.append(header + "\n" + indent(start + PRELUDE + body, "    "))
            callable_.add(name)
    ending = draw(st.sampled_from((RESULT, RESULT, RESULT, "return <any> if p else late, out")))
    body = Writer(drawing(draw), ending, callable_).block(GIVEN, TOP)
    return "\n".join([*parts, HEADER, indent(PRELUDE + body, "    "), ""])


@st.composite
def expressions(draw):
    """A module whose `f` returns one deep expression."""
    sort = draw(st.sampled_from(list(EXPRESSIONS)))
    return returning(Writer(drawing(draw)).expression(sort, GIVEN, 4, False), sort)


def each_form(sort, times):
    """Modules that return each expression of a sort, so many times with simple operands."""
    writer = Writer(Random(sort).choice)
    for template in choices(EXPRESSIONS[sort]) * times:
        if "helper(" not in template and "some(" not in template:
            yield returning(writer.fill(template, GIVEN, 1)[0], sort)


def returning(expression, sort):
    """A pile keeps its size apart from its cards, so both are returned."""
    result = "x, len(x)" if sort in SIZED else "tuple(x)" if sort == "iter" else "x"
    return program(f"{PRELUDE}x = {expression}\nreturn {result}")
