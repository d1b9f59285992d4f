"""Tables as files that a spreadsheet opens unchanged."""

import csv

import pandas as pd


def to_csv(table: pd.DataFrame) -> bytes:
    """Quoted, so that `;` splits no cell, and with a BOM, without which Excel misreads UTF-8."""
    return table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC).encode("utf-8-sig")
