"""Merges as programs and tables hold them: in literals, and in columns with names."""

import re

import regex

from bpe_explorer.answers.literals import Group, Value
from bpe_explorer.answers.merge_grammar import Stated, UnreadableError
from bpe_explorer.answers.merge_line import read_as_it_stands, read_merges
from bpe_explorer.answers.spelling import MadeSoFar, as_cell, unquoted
from bpe_explorer.answers.tables import Header, read_header

_PAIR = ("left", "right")
# The first that fits a column's name gives its role.
_ROLES = {
    "left id": r"left.?id",
    "right id": r"right.?id",
    "": r"corpus|vocab|(?<!token )after|before|words|size|note|comment|why|runner"
    r"|\bties?\b|(?<!merged )tokens$",
    "left": r"^(?:left|first|lhs)(?:.(?:token|symbol|part))?$|^(?:token|symbol|sym).?[1a]$|^a$",
    "right": r"^(?:right|second|rhs)(?:.(?:token|symbol|part))?$|^(?:token|symbol|sym).?[2b]$|^b$",
    "count": r"^(?!(?:most|best).*pair).*(?:count|freq(?!uent)|occurr|times)|^(?:n|f|score)$",
    "step": r"^(?:step|iter|round|no\b|nr\b|#|order|merge.?(?:#|no|num))",
    "number": r"\b(?:id|rank|index)\b|_id$",
    "pair": r"pair|bigram|^(?:merges?|merge.rule|rules?|best|merged tokens)$",
    "token": r"token|result|new|merged|symbol|output|becomes|gives",
}


def role_of(name: str) -> str:
    return next((role for role, names in _ROLES.items() if regex.search(names, name)), "")


def header_of(line: str) -> Header | None:
    header = read_header(line, role_of, [{"left", "right"}, {"pair"}, {"step", "token"}])
    if not header or "+" in line:
        return None
    first, *others = roles = header.roles
    if header.delimiter in ",;" and (roles.count("") * 2 >= len(roles) or re.search("[(:]", line)):
        return None  # a sentence with a comma
    # In `Merge | Pair`, the first column numbers the rows.
    is_step = first == "pair" and {"pair", "left"} & {*others}
    return header._replace(roles=["step", *others]) if is_step else header


def from_columns(cells: dict[str, str], made: MadeSoFar) -> Stated:
    if "left id" in cells:  # our merges.csv, which guards cells against spreadsheets
        cells = {role: cell.removeprefix("'") or cell for role, cell in cells.items()}
        merge = Stated(cells.get("left", ""), cells.get("right", ""), cells.get("token", ""))
    else:
        merge = _pair_in(cells, made)
        made.add(merge.left, merge.right)
        merge.state_result(_token_in(cells.get("token", "").strip(), made))
    if count := cells.get("count", "").strip():
        number = re.search(r"(?:^|=)\s*+[x×]?([0-9][0-9,]*+)(?:\.0)?[^=0-9]*+$", count)
        if not number:
            raise UnreadableError
        merge.state("count", number[1].replace(",", ""))
    merge.state("number", cells.get("number", "").strip())
    if step := re.search(r"[0-9]{1,6}", cells.get("step", "")):
        merge.step, merge.is_announced = int(step[0]), True
    if not (merge.left and merge.right):
        raise UnreadableError
    return merge


def _token_in(cell: str, made: MadeSoFar) -> str:
    """Quotes may be a token's own."""
    if not cell.strip():
        return "␣" * len(cell)
    return cell if cell in made else unquoted(cell)


def _pair_in(cells: dict[str, str], made: MadeSoFar) -> Stated:
    if "left" in cells and "right" in cells:
        return Stated(_token_in(cells["left"], made), _token_in(cells["right"], made))
    pair = cells.get("pair", cells.get("token", ""))
    if merge := read_as_it_stands(pair, made):
        return merge
    merges = read_merges(f"1. {pair}", made) or read_merges(pair, made, joined=True)
    if not merges or len(merges) > 1:
        raise UnreadableError
    merges[0].step, merges[0].is_announced = None, False
    return merges[0]


def from_literal(value: Group, first_line: int) -> list[tuple[int, Stated]]:
    """The merges in a list or a dict, each with its line."""
    if isinstance(inner := value.get("model", "merges"), Group):
        return from_literal(inner, first_line)
    try:
        return [(first_line, _merge([value]))]
    except UnreadableError:
        keys = value.keys or [None] * len(value.items)
        entries = zip(value.lines, keys, value.items, strict=True)
        return [
            (line, _merge([key, item] if value.keys else [item])) for line, key, item in entries
        ]


def _merge(parts: list[Value]) -> Stated:
    """A pair, and beside it a result or a number."""
    match parts:
        case [Group(keys=None, items=items)]:
            return _merge(items)
        case [Group(keys=[*keys], items=items)]:
            named = {role_of(str(key).lower()): item for key, item in zip(keys, items, strict=True)}
            merge = _merge([named["pair"]] if "pair" in named else [*map(named.get, _PAIR)])
            for role in named.keys() & {"token", "count", "number"}:
                if named[role] is not None:
                    merge.state(role, _cell(named[role]))
            return merge
        case [Group(keys=None, items=[left, right]), *details]:
            merge = Stated(_cell(left), _cell(right))
        case [int(), Group(keys=None, items=[left, right]), detail]:  # after the step's number
            merge, details = Stated(_cell(left), _cell(right)), [detail]
        case [detail, Group(keys=None, items=[left, right])]:
            merge, details = Stated(_cell(left), _cell(right)), [detail]
            merge.is_token_first = not isinstance(detail, int)
        case [str(both), *details] if _is_spaced_pair(both) and not any(
            isinstance(each, str) and each != both.replace(" ", "") for each in details
        ):
            first, second = map(as_cell, both.split(" "))
            merge = Stated(first, second)
        case [left, right, *details] if type(left) is type(right) and not (
            _is_spaced_pair(left) and _is_spaced_pair(right)
        ):
            merge = Stated(_cell(left), _cell(right))
        case _:
            raise UnreadableError
    if len(details) > 2:
        raise UnreadableError
    for detail in details:
        merge.state("number" if isinstance(detail, int) else "token", _cell(detail))
    return merge


def _is_spaced_pair(value: Value) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"[^ ]++ [^ ]++", value))


def _cell(value: Value) -> str:
    if not isinstance(value, str | bytes | int) or value in ("", b""):
        raise UnreadableError
    return as_cell(value)
