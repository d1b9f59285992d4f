"""Tables as files that a spreadsheet opens unchanged."""

import csv
import io
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


def to_csv(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    """Quoted, so that `;` splits no cell, and with a BOM, without which Excel misreads UTF-8."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows([columns, *rows])
    return file.getvalue().encode("utf-8-sig")


def table_to_csv(table: "pd.DataFrame") -> bytes:
    """Write a table with its missing values blank, and no text that passes for a formula."""

    def written(cell: object) -> object:
        return re.sub(r"^(?=\s*[-=+@])", "'", cell) if isinstance(cell, str) else cell

    cells = table.astype(object).where(table.notna(), "")
    return to_csv(table.columns, (map(written, row) for row in cells.itertuples(index=False)))
