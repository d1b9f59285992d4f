"""A list of merges, read strictly: a line is understood whole, or not at all."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

import regex

from bpe.errors import InputError
from bpe_explorer.answers.literals import literal_in
from bpe_explorer.answers.reading import LONGEST_LINE, Lines, Reading, lines_of, without_emphasis
from bpe_explorer.answers.spelling import QUOTED, as_cell, spellings, unquoted
from bpe_explorer.answers.tables import read_columns

COLUMNS = ("Left", "Right", "New token", "Count")
MOST_MERGES = 5000

_QUOTED = rf"(?!\S+ [=→+] )(?:{QUOTED})"  # in `a + " = a"`, each quotation mark is a token
_LOOSE = rf"(?:{_QUOTED}|(?:⟨[^⟩]++⟩|\S)++)"  # with spaces around it, any sign is a token
_TIGHT = rf"(?:{_QUOTED}|(?:⟨[^⟩]++⟩|(?!->|=>)[^\s+,;:()\[\]→=])++)"
_PAIRS = (
    rf"[(\[] *(?P<left>{_TIGHT}) *[,+ ] *(?P<right>{_TIGHT}) *[)\]]",
    rf"(?P<left>{_LOOSE})\s+\+\s+(?P<right>{_LOOSE})",
    rf"(?P<left>{_TIGHT}) *[+,] *(?P<right>{_TIGHT})",
    rf"(?P<left>{_LOOSE})\s+(?P<right>{_LOOSE})",
)
_LABEL = (
    r"(?:[-*•] +)?(?:(?i:best pair|merge|step|iteration|round|pair|rule) *#?"
    r"(?:\d{1,5}(?:/\d+)? *[.:)]?|:) *|\(?\d{1,5}[.:)] *"
    r"|\d{1,5}\s+(?=\S+ \+ ))?"  # in `20 u g`, the number may be a step or a count
    r"(?i:merge +)?"
)
_COUNT = r"(?i:(?:count|freq|frequency)[:= ] *|[x×] ?)?(?P<count>\d{1,12})(?: times| occurrences)?"
_ENDING = (
    rf"(?:\s*(?:→|->|=>|=)\s*(?P<token>(?P=left)(?P=right)|{_TIGHT}|{_LOOSE}))?"
    rf"(?:\s*[(\[]{_COUNT}[)\]]|(?:[,:]\s*|\s+){_COUNT}"
    rf"| \((?:{QUOTED})\) had {_COUNT}"  # minbpe's log
    r"|\s+(?P<count>\d{1,12}) = .*\s(?P<token>\S+))?"  # our answer key, copied from a PDF
)
# Of forms that fit a line equally well, the first is taken.
_FORMS = [regex.compile(label + pair + _ENDING) for pair in _PAIRS for label in ("", _LABEL)]
# A comma between two merges is not inside a pair's brackets, and not before a count.
_BETWEEN_MERGES = ";", r",(?![^()\[\]]*[)\]])(?!\s*\d+\s*(?:,|\.?$))"
_BASE_SYMBOL = regex.compile(rf".?</w>|.|\d+|⟨[^⟩]+⟩|{QUOTED}")  # or an id, or a token in quotes
_HEADING = r"(?i)#version.*|[-=]{3,}|(?:\w+ )?merges:?|merge pair count of the pair new token"
_ROLES = {
    "left": "left|first",
    "right": "right|second",
    "pair": "pair|best pair|merged pair|rule",
    "merge": "merge",  # the pair, unless that has a column and this is its number
    "token": "token|new token|result|merged",
    "count": "count|freq|frequency|occurrences|count of the pair",
    "ours": "left_id",  # only the app's own CSV has it
}


def read_merge_list(text: str) -> Reading:
    r"""Read merges on lines or with ; or , between them, a literal, or a table with a header.

    >>> [row.cells for row in read_merge_list("1. u + g → ug (20)\n(' ', 'h')").rows]
    [('u', 'g', 'ug', '20'), ('␣', 'h', '', '')]
    """
    reading, lines = Reading(COLUMNS), lines_of(text)
    value = None if "Counter(" in text else literal_in(lines)  # that holds counts, not merges
    for key in ("model", "merges"):
        value = value.get(key, value) if isinstance(value, dict) else value
    if isinstance(value, list | dict) and not _is_one_merge(value):
        _read_literal(list(value.items() if isinstance(value, dict) else value), reading)
    else:
        if not read_columns(text, _ROLES, _is_header, _from_columns, reading):
            _read_lines(lines[: 2 * MOST_MERGES], reading)
        _drop_quotes(reading)
    if len(reading.rows) > MOST_MERGES or len(reading.skipped) >= MOST_MERGES:
        raise InputError(
            f"This box takes {MOST_MERGES:,} merges. Check a longer list with bpe.check_merges."
        )
    return reading


def _drop_quotes(reading: Reading) -> None:
    """Take tokens out of their quotes. In `'x'` they are symbols if a merge has joined them on."""
    made: set[bytes] = set()
    for at, row in enumerate(reading.rows[:MOST_MERGES]):
        made.add(spellings("".join(row.cells[:2]))[0])
        cells = (cell if spellings(cell)[0] in made else unquoted(cell) for cell in row.cells)
        reading.rows[at] = replace(row, cells=tuple(cells))


def _is_header(roles: set[str]) -> bool:
    return {"left", "right"} <= roles or (len(roles) > 1 and bool({"pair", "merge"} & roles))


def _read_lines(lines: Lines, reading: Reading) -> None:
    made: set[str] = set()
    is_a_file = any(line.startswith("#version") for _, line in lines[:1])
    for at, line in lines:
        fields = line.split(" ") if is_a_file else line.split()
        # Any sign can be a token. What shows that `e,` is one is that `e ,` came before.
        is_bare = (is_a_file and at > lines[0][0]) or all(len(f) == 1 or f in made for f in fields)
        is_pair = is_bare and len(fields) == 2
        if not is_pair and regex.fullmatch(_HEADING, line.strip()):
            reading.skip(at, line, "a heading")
            continue
        for written in [line] if is_pair else _merges_on(line, made):
            cells = (*fields, "", "") if is_pair else _parse(written, made)
            made.add("".join(cells[:2]))
            reading.add(at, written, *cells)


def _merges_on(line: str, made: Container[str]) -> list[str]:
    """Cut a line that is not one merge at its semicolons, or else at its commas."""
    halves = _parse(line, made)[:2]
    # `l+a; y+_` has the form of a pair too, but its halves are merges and no tokens.
    if halves and not all(half not in made and _parse(half) for half in halves):
        return [line]
    for separator in _BETWEEN_MERGES if len(line) <= LONGEST_LINE else ():
        parts = [part for part in regex.split(separator, line) if part.strip()]
        if len(parts) > 1 and _parse(parts[0], made):
            return parts
    return [line]


def _parse(line: str, made: Container[str] = ()) -> tuple[str, ...]:
    """Return a line's cells, or none if it is not understood. `made` has the tokens so far."""

    def fit(cells: tuple[str, ...]) -> tuple[int, bool, int]:
        """`1. a 2` is the pair (a, 2), unless `1.` was made a token."""
        tokens = [half for half in cells[:2] if half in made or _BASE_SYMBOL.fullmatch(half)]
        return len(tokens), cells[0] + cells[1] == cells[2], len("".join(tokens))

    line = line.strip() if len(line) <= LONGEST_LINE else ""
    # Markdown's marks, and a sign that closes the line, may be parts of tokens instead.
    unclosed = regex.sub("[,;.]$", "", line)
    lines = dict.fromkeys((without_emphasis(line), without_emphasis(unclosed), line, unclosed))
    matches = filter(None, (form.fullmatch(each) for form in _FORMS for each in lines))
    readings = (_cells(found, made) for found in matches if not _runs_on(found))
    return max(readings, key=fit, default=())


def _runs_on(found: regex.Match[str]) -> bool:
    """Tell whether the new token has taken in a sign that ends the merge, as in `a + b = ab.`."""
    signs = set(regex.sub(QUOTED, "", found["token"] or "")) & set(",;.")
    return not signs <= set(found["left"] + found["right"])


def _cells(found: regex.Match[str], made: Container[str]) -> tuple[str, ...]:
    parts = found.groupdict("")
    # In `u g: 20` the colon leads to the count, unless `g:` was made a token.
    counted = regex.fullmatch(r"(.+)[:,](\d{1,12})", parts["right"] + parts["count"])
    if counted and parts["right"] not in made:
        parts["right"], parts["count"] = counted.groups()
    return tuple(parts[name] for name in ("left", "right", "token", "count"))


def _from_columns(cells: dict[str, str]) -> tuple[str, ...]:
    def token(role: str) -> str:
        cell = cells.get(role, "")
        if "ours" in cells:  # there ' keeps a cell from being a formula
            return cell.removeprefix("'")
        return cell if "⟨" in cell else as_cell(cell)

    pair = _parse(cells.get("pair", cells.get("merge", "")))
    if "left" in cells and "right" in cells:
        pair = (token("left"), token("right"), "", "")
    count = regex.fullmatch(r"(\d{0,12})(?:\.0+| = .*)?", cells.get("count", ""))
    return (*pair[:2], token("token") or pair[2], count[1] or pair[3]) if pair and count else ()


def _read_literal(items: list[object], reading: Reading) -> None:
    entries = list(map(_entry, items))
    numbers = [extra for _, extra in entries if isinstance(extra, int)]
    first = min(numbers, default=0)
    # Numbers that run on are ranks or ids, and give the order. Any others, or 3, 2, 1, are counts.
    ranks = list(range(first, first + len(entries)))
    count_down = len(numbers) > 1 and first > 0 and numbers == ranks[::-1]
    if are_ids := first in (0, 1, 256, 257) and sorted(numbers) == ranks and not count_down:
        entries.sort(key=lambda entry: str(entry[1]).zfill(12))
    for pair, extra in entries:
        is_count = isinstance(extra, int) and not are_ids
        is_token = isinstance(extra, str | bytes) or (are_ids and first >= 256)
        last = as_cell(extra) if isinstance(extra, str | bytes | int) else ""
        cells = (*map(as_cell, pair), last * is_token, last * is_count) if _is_pair(pair) else ()
        reading.add(1, " ".join(cells[:2]) or ascii(pair), *cells)


def _entry(item: Any) -> tuple[Sequence[str | bytes | int], object]:
    """Return the pair of one entry, and the token or number that goes with it."""
    match item:
        case str():
            return item.split(" "), None
        case [[*pair], extra] | [int() as extra, [*pair]]:
            return pair, extra
        case [left, right, extra]:
            return [left, right], extra
        case [*pair]:
            return pair, None
    return [repr(item)], None


def _is_pair(pair: Sequence[object]) -> bool:
    are_tokens = (isinstance(half, str | bytes | int) and half not in ("", b"") for half in pair)
    return len(pair) == 2 and all(are_tokens)


def _is_one_merge(value: object) -> bool:
    """Tell `["u", "g"]`, which is read as a line, from the two merges `["u g", "u n"]`."""
    return isinstance(value, list) and _is_pair(value) and " " not in str(value[0]).strip()
