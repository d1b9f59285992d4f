"""The texts in a data file, by their field: a column of a table, or a key in JSON."""

import csv
import io
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import islice

from bpe.errors import InputError
from bpe_explorer.server.limits import CORPUS_BYTES

Fields = dict[str, list[str]]

MOST_FIELDS = 100
csv.field_size_limit(CORPUS_BYTES)  # one cell may hold a book
_ONE_COLUMN = "\0"  # as a delimiter
_NOT_SPACE = re.compile(r"\S")


def json_fields(text: str) -> Fields:
    """Collect the strings of one JSON value or of many, each under the nearest key.

    >>> dict(json_fields('{"id": 1, "chat": [{"role": "user", "content": "Hi"}]} {"role": "bot"}'))
    {'role': ['user', 'bot'], 'content': ['Hi']}
    """
    fields: Fields = defaultdict(list)
    decoder, end = json.JSONDecoder(strict=False, parse_int=float), 0
    try:
        while start := _NOT_SPACE.search(text, end):
            record, end = decoder.raw_decode(text, start.start())
            _collect(record, "", fields)
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno:,} is not valid JSON.") from None
    except RecursionError:
        raise InputError("This JSON is nested too deeply.") from None
    return fields


def _collect(value: object, field: str, fields: Fields) -> None:
    if isinstance(value, str):
        fields[field].append(value)
    elif isinstance(value, list):
        for item in value:
            _collect(item, field, fields)
    elif isinstance(value, dict):
        for key, item in value.items():
            is_id = key.isdecimal() or len(value) > MOST_FIELDS  # as pandas writes its rows
            is_part_of_message = (field, key) == ("content", "text")
            _collect(item, field if is_id or is_part_of_message else key, fields)


def table_fields(text: str, delimiters: str) -> Fields:
    """Collect the cells of a table under their headings. A title above those is skipped."""
    delimiter = _delimiter(text, delimiters)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = list(reader)
    except csv.Error:
        if delimiters != "\t":
            raise InputError(
                f"Line {reader.line_num:,} is not valid CSV. A quotation mark may be out of place."
            ) from None
        rows = [line.split(delimiter) for line in text.split("\n")]  # TSV is often written unquoted
    header: list[str] = []
    fields: Fields = defaultdict(list)
    for number, row in enumerate(rows, start=1):
        if not header:
            header = row if any(row if delimiter == _ONE_COLUMN else row[1:]) else []
        elif any(row[len(header) :]):
            raise InputError(f"Row {number:,} has more cells than there are headings.")
        else:
            for heading, cell in zip(header, row, strict=False):
                fields[heading].append(cell)
    return fields


def _delimiter(text: str, delimiters: str) -> str:
    """Return the delimiter that cuts the most of the first rows into the same number of cells."""
    layouts = []
    for delimiter in delimiters:
        reader = csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
        widths = [len(row) for row in islice(reader, 200) if row] or [1]
        width, rows = Counter(widths).most_common(1)[0]
        if width > 1:
            layouts.append((rows / len(widths), width, delimiter))
    return max(layouts)[-1] if layouts else _ONE_COLUMN


# By a file's ending
READERS: dict[str, Callable[[str], Fields]] = {
    ".json": json_fields,
    ".jsonl": json_fields,
    ".ndjson": json_fields,
    ".csv": partial(table_fields, delimiters=",;\t|"),
    ".tsv": partial(table_fields, delimiters="\t"),
}
