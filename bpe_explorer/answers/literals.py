"""Python and JSON values, as programs print them. They are parsed, and never run."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

Value: TypeAlias = "str | bytes | int | float | Group | None"

_STRING_OR_BRACKET = r"""\\.|(?<!\w)b?(?:'(?:\\.|[^'\\\n])*+'|"(?:\\.|[^"\\\n])*+")|[\[\](){}]"""
_DEEPEST = 20


@dataclass(frozen=True)
class Group:
    """A list, tuple or set; with `keys`, a dict. Its order is as written, and repeats stay."""

    items: list[Value]
    keys: list[Value] | None
    lines: list[int]  # of each item

    def get(self, *names: str) -> Value:
        entries = zip(self.keys or (), self.items, strict=False)
        return next((item for key, item in entries if key in names), None)


class Block(NamedTuple):
    """A line, or the lines that one value spreads over."""

    lines: list[tuple[int, str]]
    value: Value = None
    label: str = ""  # what stands before the value, such as `merges =`


def blocks(lines: list[tuple[int, str]]) -> Iterator[Block]:
    """Cut a text into values and other lines. No line is parsed twice."""
    last_lines = _last_lines(lines)
    index = 0
    while index < len(lines):
        spread = lines[index : last_lines.get(index, index) + 1]
        index += len(spread)
        text = "\n".join(line for _, line in spread).strip()
        if not re.search(r"[\])}]", text):
            yield from (Block([line]) for line in spread)
            continue
        label = re.match(r"(?:Out ?\[\d*\]:\s*)?(?:[^\W\d_][\w .]{0,60}[:=]\s*)?", text)
        start = label.end() if label else 0
        value = None
        if re.match(r"[\w.]{0,40}[\[({]", text[start : start + 41]):
            value = read_literal(text[start:], spread[0][0] + text.count("\n", 0, start))
        if isinstance(value, Group):
            yield Block(spread, value, text[:start].strip())
        else:
            yield from (Block([line]) for line in spread)


def _last_lines(lines: list[tuple[int, str]]) -> dict[int, int]:
    """For each line that opens a bracket, the last line to close one of its brackets."""
    opened, last_lines = [], {}
    for index, (_, line) in enumerate(lines):
        for found in re.findall(_STRING_OR_BRACKET, line):
            if found in "[({":
                opened.append(index)
            elif found in "])}" and opened:
                last_lines[opened.pop()] = index
    return last_lines


def read_literal(text: str, first_line: int = 1) -> Value:
    """The value, without wrappers such as `Counter(...)`. None if the text is no literal.

    >>> read_literal("tensor([[1, -2]], device='cuda:0')").items[0].items
    [1, -2]
    """
    text = re.sub(r"(?<=\()<(?:class|function) [^\n]{1,80}?>(?=,)", "None", text)
    try:
        return _value(ast.parse(text.strip(), mode="eval").body, first_line - 1, 0)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # the last two: deep nesting
        return None


def _value(node: ast.expr | None, offset: int, depth: int) -> Value:
    def group(items: list[ast.expr], keys: list[Value] | None = None) -> Group:
        values = [_value(item, offset, depth + 1) for item in items]
        return Group(values, keys, [offset + item.lineno for item in items])

    match node:
        case _ if depth > _DEEPEST:
            pass
        case ast.Constant(value=bool() | None) | ast.Name(id="null" | "true" | "false"):
            return None
        case ast.Constant(value=str(text)):  # JSON writes an emoji as two surrogates
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
        case ast.Constant(value=bytes() | int() | float() as constant):
            str(constant)  # a number too long to print is refused here, not on the page
            return constant
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
            return -int(str(number))
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            return group(items)
        case ast.Dict(keys=keys, values=items):
            return group(items, [_value(key, offset, depth + 1) for key in keys])
        case ast.Call(func=ast.Attribute(attr="Size"), args=[size]):
            return group([size], ["shape"])
        case ast.Call(args=[], keywords=named):
            return group([each.value for each in named], [each.arg for each in named])
        case ast.Call(func=ast.Name(id="defaultdict"), args=[_, inner]) | ast.Call(args=[inner]):
            return _value(inner, offset, depth + 1)
    raise ValueError("not a literal")
