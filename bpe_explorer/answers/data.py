"""Answers that a program wrote: a Python or JSON literal, or a table with a header."""

import ast
import csv
import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from bpe_explorer.answers.reading import Reading

Lines = list[tuple[int, str]]

_PROMPT = r"(?:>>>.*\n|In \[\d+\]:.*\n)*\s*(?:Out\[\d+\]:|[\w\"' .]{1,40}[=:])?\s*"
_WRAPPER = r"(?:Counter|OrderedDict|dict_items|defaultdict)\((?:<class '\w+'>, |int, )?(.*)\)"


def read_literal(text: str) -> object:
    """Return the value of a literal without running it, or None if the text is not one."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    # The last two come from deep nesting.
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return ast.literal_eval(text)
    return None


def literal_in(lines: Lines) -> object:
    """Return the one list or dict that the lines print, after any prompt or name."""
    text = "\n".join(line for _, line in lines).strip()
    text = re.sub(rf"\A{_PROMPT}(?=[\[{{]|\w+\()", "", text)
    text = re.sub(rf"(?s)\A{_WRAPPER}\Z", r"\1", text)
    # Python refuses to print a number of thousands of digits, which hex could spell.
    is_plain = text.startswith(("[", "{")) and not re.search(r"\b0[xXoObB]\w{40}", text)
    return read_literal(text) if is_plain else None


def without_emphasis(text: str) -> str:
    return re.sub(r"\*\*(\S(?:.{0,200}?\S)?)\*\*|`([^`]{1,200})`", r"\1\2", text)


class Table(NamedTuple):
    header: list[str]  # in lower case
    rows: list[tuple[int, str, dict[str, str]]]  # each line, with its cells by their roles
    outside: Lines


def find_table(
    lines: Lines, roles: Mapping[str, str], is_enough: Callable[[set[str]], bool], reading: Reading
) -> Table | None:
    """Find a table in CSV, pasted cells or Markdown, by a header that names enough columns.

    `roles` has, for each column that is wanted, a regular expression for its names. A row with
    the wrong number of cells gets none.
    """
    for at, (number, line) in enumerate(lines[:50]):
        delimiter = next((each for each in "\t|;," if each in line), " ")
        header = [cell.lower() for cell in _cells(line, delimiter)]
        columns = {
            role: column
            for role, names in roles.items()
            for column, name in enumerate(header)
            if re.fullmatch(names, name)
        }
        if not is_enough(set(columns)) or (delimiter == " " and len(columns) < len(header)):
            continue
        reading.skip(number, line, "the header")
        table = Table(header, [], lines[:at])
        for number, line in lines[at + 1 :]:
            cells = _cells(line, delimiter)
            if delimiter == " " and len(cells) == len(header) + 1 > 2:  # pandas prints an index
                del cells[0]
            if delimiter in "\t|" and delimiter not in line:
                table.outside.append((number, line))
            elif not re.fullmatch(r"\|[\s|:-]*|(?=.*--)[\s|:-]*|[\s,;]*", line):
                found = {role: cells[i] for role, i in columns.items() if len(cells) == len(header)}
                table.rows.append((number, line, found))
        return table
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line.split()
    if delimiter == "|":
        cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
        return [re.sub(r"\\([^\w\s]|_)", r"\1", without_emphasis(cell).strip()) for cell in cells]
    # Pasted cells have no quotes of their own, so one there is a token.
    try:
        cells = (
            line.split("\t") if delimiter == "\t" else next(csv.reader([line], delimiter=delimiter))
        )
    except csv.Error:
        return []
    return [cell.strip() or cell for cell in cells]
