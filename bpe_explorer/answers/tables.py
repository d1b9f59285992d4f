"""The one reader of tables: CSV, pasted cells, Markdown, or what pandas prints."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from bpe.errors import InputError
from bpe.text.reading import with_lf_line_ends
from bpe_explorer.answers.reading import Entry, Reading, without_emphasis

ROWS_ABOVE_HEADER = 20
SEARCHED_FOR_HEADER = 20_000  # characters
_BLANK = r"\|[\s|:-]*|(?=.*--)[\s|:-]*|[\s,;]*|```\w*"  # or Markdown's rule or fence


def find_table(
    text: str, is_header: Callable[[Sequence[str], str], bool], quoted: str
) -> tuple[list[Entry], Entry, list[Entry]] | None:
    """Return the rows above the first header, the header, and the rows under it.

    `is_header` gets a row's cells and their delimiter. Between the delimiters in `quoted`,
    quotation marks enclose a cell.
    """
    text = with_lf_line_ends(text.removeprefix("\ufeff"))
    opening = text[:SEARCHED_FOR_HEADER]
    headers = [
        (row.line, -len(row.cells), delimiter)
        for delimiter in ",;\t| "
        for row in islice(_rows(opening, delimiter, quoted, strict=False), ROWS_ABOVE_HEADER)
        if is_header(row.cells, delimiter)
    ]
    if not headers:
        return None
    number, _, delimiter = min(headers)
    rows = list(_rows(text, delimiter, quoted, strict=True))
    at = [row.line for row in rows].index(number)
    return rows[:at], rows[at], rows[at + 1 :]


def read_columns(
    text: str,
    roles: Mapping[str, str],
    is_enough: Callable[[set[str]], bool],
    read_row: Callable[[dict[str, str]], Iterable[str]],
    reading: Reading,
) -> bool:
    """Add the rows of a pasted table to `reading`, and tell whether the text is such a table.

    `roles` has a regular expression for each column's names. `read_row` gets cells by their roles.
    """

    def columns_in(header: Sequence[str]) -> dict[str, int]:
        named = ((role, at, name) for role in roles for at, name in enumerate(header))
        return {role: at for role, at, name in named if re.fullmatch(roles[role], name.lower())}

    def is_header(cells: Sequence[str], delimiter: str) -> bool:
        named = set(columns_in(cells))  # any sentence has spaces, so there each word must be a name
        return is_enough(named) and (delimiter != " " or len(named) == len(cells))

    # Pasted cells have no quotes of their own, so one there is a token.
    if not (table := find_table(text, is_header, quoted=",;")):
        return False
    above, header, rows = table
    for row in [*above, header]:
        reading.skip(row.line, row.written, "the header" if row is header else "a title")
    columns, width = columns_in(header.cells), len(header.cells)
    for row in rows:
        is_indexed = header.written.startswith(" ") and row.cells[0].isdecimal()  # by pandas
        cells = row.cells[is_indexed and len(row.cells) > width :]
        named = {role: cells[at] for role, at in columns.items() if len(cells) == width}
        reading.add(row.line, row.written, *(read_row(named) if named else ()))
    return True


def _rows(text: str, delimiter: str, quoted: str, strict: bool) -> Iterator[Entry]:
    """Yield the rows that hold something, numbered as a spreadsheet does."""
    records = (
        _csv_records(text, delimiter, strict)
        if delimiter in quoted
        else ((line, _cells(line, delimiter)) for line in text.split("\n"))
    )
    for number, (written, cells) in enumerate(records, start=1):
        if not re.fullmatch(_BLANK, written):
            yield Entry(number, written, tuple(cell.strip() or cell for cell in cells))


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
