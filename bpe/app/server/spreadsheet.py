"""Tables as files that a spreadsheet opens unchanged."""

import csv
import io
from collections.abc import Iterable


def to_csv(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    """Quoted, so that `;` splits no cell, and with a BOM, without which Excel misreads UTF-8."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows([columns, *rows])
    return file.getvalue().encode("utf-8-sig")
