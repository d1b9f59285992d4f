"""The one reader of tables: CSV, pasted cells, Markdown, or what pandas prints."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from bpe.errors import InputError
from bpe.text.reading import with_lf_line_ends
from bpe_explorer.answers.reading import Reading, without_emphasis

ROWS_ABOVE_HEADER = 20
SEARCHED_FOR_HEADER = 20_000  # characters
_BLANK = r"\|[\s|:-]*|(?=.*--)[\s|:-]*|[\s,;]*|```\w*"  # or Markdown's rule or fence


class TableLine(NamedTuple):
    number: int  # as a spreadsheet counts, which is the line unless a cell holds a line break
    written: str
    cells: list[str]


def find_table(
    text: str, is_header: Callable[[list[str], str], bool], quoted: str
) -> tuple[list[TableLine], TableLine, list[TableLine]] | None:
    """Return the rows above the first header, the header, and the rows under it.

    `is_header` gets a row's cells and their delimiter. Between the delimiters in `quoted`,
    quotation marks enclose a cell.
    """
    text = with_lf_line_ends(text.removeprefix("\ufeff"))
    opening = text[:SEARCHED_FOR_HEADER]
    headers = [
        (row.number, -len(row.cells), delimiter)
        for delimiter in ",;\t| "
        for row in islice(_rows(opening, delimiter, quoted, strict=False), ROWS_ABOVE_HEADER)
        if is_header(row.cells, delimiter)
    ]
    if not headers:
        return None
    number, _, delimiter = min(headers)
    rows = list(_rows(text, delimiter, quoted, strict=True))
    at = [row.number for row in rows].index(number)
    return rows[:at], rows[at], rows[at + 1 :]


def read_columns(
    text: str, roles: Mapping[str, str], is_enough: Callable[[set[str]], bool], reading: Reading
) -> list[tuple[TableLine, dict[str, str]]] | None:
    """Return each row of a pasted table with its cells by their roles, if there is such a table.

    `roles` has a regular expression for each column's names. A row that does not fit gets no cells.
    """

    def columns_in(header: list[str]) -> dict[str, int]:
        named = ((role, at, name) for role in roles for at, name in enumerate(header))
        return {role: at for role, at, name in named if re.fullmatch(roles[role], name.lower())}

    def is_header(cells: list[str], delimiter: str) -> bool:
        named = set(columns_in(cells))  # any sentence has spaces, so there each word must be a name
        return is_enough(named) and (delimiter != " " or len(named) == len(cells))

    # Pasted cells have no quotes of their own, so one there is a token.
    if not (table := find_table(text, is_header, quoted=",;")):
        return None
    above, header, rows = table
    for row in [*above, header]:
        reading.skip(row.number, row.written, "the header" if row is header else "a title")
    columns, width = columns_in(header.cells), len(header.cells)

    def by_role(row: TableLine) -> dict[str, str]:
        is_indexed = header.written.startswith(" ") and row.cells[0].isdecimal()  # by pandas
        cells = row.cells[is_indexed and len(row.cells) > width :]
        return {role: cells[at] for role, at in columns.items() if len(cells) == width}

    return [(row, by_role(row)) for row in rows]


def _rows(text: str, delimiter: str, quoted: str, strict: bool) -> Iterator[TableLine]:
    """Yield the rows that hold something."""
    records = (
        _csv_records(text, delimiter, strict)
        if delimiter in quoted
        else ((line, _cells(line, delimiter)) for line in text.split("\n"))
    )
    for number, (written, cells) in enumerate(records, start=1):
        if not re.fullmatch(_BLANK, written):
            yield TableLine(number, written, [cell.strip() or cell for cell in cells])


def _csv_records(text: str, delimiter: str, strict: bool) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    try:
        yield from ((delimiter.join(cells), cells) for cells in reader)
    except csv.Error:
        raise InputError(
            f"Line {reader.line_num:,} cannot be read as CSV. A quotation mark on it or before it "
            "may be out of place."
        ) from None


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter != "|":
        return line.split(None if delimiter == " " else delimiter)
    cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
    return [re.sub(r"\\([^\w\s]|_)", r"\1", without_emphasis(cell).strip()) for cell in cells]
