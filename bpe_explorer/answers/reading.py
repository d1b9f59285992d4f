"""What every reader gives: a table of what it read, and the lines that it left out."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bpe.text.reading import with_lf_line_ends

LONGEST_QUOTE = 80  # characters
LONGEST_LINE = 2000

Lines = list[tuple[int, str]]


@dataclass(frozen=True)
class Entry:
    """One entry of an answer. A line that may hold one, but was not understood, has no cells."""

    line: int  # from 1; 0 for a row that was added to the table
    written: str
    cells: tuple[str, ...] = ()
    problem: str = ""  # why it was skipped or not understood, if that is known


@dataclass
class Reading:
    columns: tuple[str, ...]
    rows: list[Entry] = field(default_factory=list)
    skipped: list[Entry] = field(default_factory=list)

    def add(self, line: int, written: str, *cells: str, problem: str = "") -> None:
        self.rows.append(Entry(line, quote(written), cells, problem))

    def skip(self, line: int, written: str, reason: str) -> None:
        self.skipped.append(Entry(line, quote(written), problem=reason))


Changes = Mapping[str, str | None]  # to a row, by column


@dataclass
class Answer:
    """What a visitor typed, and the table of what was read once they have corrected it."""

    text: str = ""
    edited: list[Entry] | None = None
    version: int = 0

    def write(self, text: str) -> None:
        self.text, self.edited = text, None
        self.version += 1

    def rows(self, reading: Reading) -> list[Entry]:
        """Return the rows as the visitor has corrected them, which is what the verdict is about."""
        if self.edited is None:
            return reading.rows
        size = len(reading.columns)
        return [row if len(row.cells) == size else replace(row, cells=()) for row in self.edited]

    def edit(
        self,
        rows: Sequence[Entry],
        columns: Sequence[str],
        edited_rows: Mapping[int, Changes],
        added_rows: Sequence[Changes],
        deleted_rows: Collection[int],
    ) -> None:
        def with_changes(row: Entry, changes: Changes) -> Entry:
            before = zip(columns, row.cells or [""] * len(columns), strict=True)
            cells = tuple((changes.get(column, cell) or "").strip() for column, cell in before)
            return Entry(row.line, row.written, cells if any(cells) else ())

        gone = set(deleted_rows)
        self.edited = [
            with_changes(row, edited_rows[at]) if at in edited_rows else row
            for at, row in enumerate(rows)
            if at not in gone
        ]
        added = (with_changes(Entry(0, ""), changes) for changes in added_rows)
        self.edited += [row for row in added if row.cells]


def quote(written: str) -> str:
    written = written[: 4 * LONGEST_QUOTE].strip()
    return written if len(written) <= LONGEST_QUOTE else written[: LONGEST_QUOTE - 1] + "…"


def could_not_read(row: Entry) -> str:
    """Say that a row was not understood.

    >>> could_not_read(Entry(2, "and so on"))
    'Could not read line 2 (“and so on”).'
    """
    place = f"line {row.line:,} (“{row.written}”)" if row.line else "a row that you added"
    return f"Could not read {place}."


def lines_of(text: str) -> Lines:
    """Return the lines that hold something, numbered as an editor does. A code fence is none."""
    lines = enumerate(with_lf_line_ends(text.removeprefix("\ufeff")).split("\n"), start=1)
    return [(at, line) for at, line in lines if line.strip() and not re.fullmatch(r"```\w*", line)]


def without_emphasis(text: str) -> str:
    return re.sub(r"\*\*(\S(?:.{0,200}?\S)?)\*\*|`([^`]{1,200})`", r"\1\2", text)
