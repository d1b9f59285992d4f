"""Rows of Markdown, LaTeX, CSV and spreadsheet tables."""

import csv
import re
from collections.abc import Callable
from typing import NamedTuple

import regex

from bpe_explorer.answers.markup import undress

DELIMITERS = "\t|&;,"
LONGEST_HEADER = 400


class Header(NamedTuple):
    delimiter: str
    roles: list[str]  # of each column; "" for one that does not matter
    ignored: list[str]  # the names of those

    def read(self, line: str) -> dict[str, str] | None:
        """A row's cells by role. None if the line has other columns."""
        found = cells(line, self.delimiter)
        if len(found) != len(self.roles):
            return None
        return dict(reversed(list(zip(self.roles, found, strict=True))))  # the first of a role


def cells(line: str, delimiter: str) -> list[str]:
    r"""
    >>> cells('"a,b",5', ","), cells(r"| **a** | \| |", "|")
    (['a,b', '5'], ['a', '|'])
    """
    if delimiter in "|&":
        if delimiter == "|":
            line = re.sub(r"^\||(?<!\\)\|$", "", line.replace("│", "|").strip())
        parts = regex.split(rf"(?<!\\)\{delimiter}(?![a-z]{{2,4}};)", line)
        return [undress(part.replace(f"\\{delimiter}", delimiter)).strip() for part in parts]
    try:
        found = next(csv.reader([line], delimiter=delimiter, strict=True), [])
    except csv.Error:  # a quotation mark that is a token, and opens no field
        found = line.split(delimiter)
    return [cell.strip() or cell for cell in found]


def read_header(line: str, role_of: Callable[[str], str], needed: list[set[str]]) -> Header | None:
    """The line as a header, if its columns include one of the `needed` sets of roles."""
    for delimiter in DELIMITERS:
        if len(line) < LONGEST_HEADER and delimiter in line.replace("│", "|"):
            names = [undress(cell).lower() for cell in cells(line, delimiter)]
            if not any(len(name) > 60 or name.isdigit() for name in names):
                roles = list(map(role_of, names))
                if len(roles) > 1 and any(each <= set(roles) for each in needed):
                    ignored = [name for name in names if name and not role_of(name)]
                    return Header(delimiter, roles, ignored)
    return None


def are_indexed(lines: list[str], rest: str) -> bool:
    """Whether each line is its own number, from 0 or 1, and then matches `rest`."""
    firsts = [found[1] for line in lines if (found := re.fullmatch(rf"(\d+)\s++{rest}", line))]
    return firsts in ([str(start + at) for at in range(len(lines))] for start in (0, 1))


def without_borders(line: str) -> str:
    """A row of a table with no header, with tabs between its cells."""
    line = line.replace("│", "|").strip()
    if line.startswith("|") or (
        " | " in line and not re.search(r"\+|^\S+ \S+ \|.*\| \S+ \S+$", line)
    ):
        return "\t".join(cells(line, "|"))
    if " & " in line and (line.count("&") > 1 or "\\\\" in line):
        return "\t".join(cells(line, "&"))
    return undress(line)
