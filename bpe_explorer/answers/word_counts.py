"""Words with their counts: on lines, in a literal, or in a table with a header."""

from typing import Any

import regex

from bpe_explorer.answers.literals import literal_in
from bpe_explorer.answers.reading import LONGEST_LINE, Lines, Reading, lines_of, without_emphasis
from bpe_explorer.answers.spelling import QUOTED, as_cell, unquoted
from bpe_explorer.answers.tables import read_columns

COLUMNS = ("Word", "Count")
MARKERS = ("</w>", "<w>", "<eow>", "</s>", "_", "·", "$")

_MARKER = "|".join(map(regex.escape, MARKERS))
_LETTER = r"[^\s,;:：=×()|]"
_IN_QUOTES = rf"(?:{QUOTED})(?:[, ]*(?:{QUOTED}))*+"
# A word in quotes, spelled out with spaces, or as it stands.
_WORD = (
    rf"(?P<word>{_IN_QUOTES}|{_LETTER}(?: {_LETTER})+?(?: ?(?:{_MARKER}))?"
    rf"|(?:{_LETTER}++|\S++)(?: (?:{_MARKER}))?)"
)
_COUNT = r'"?(?P<count>\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{1,12})(?:\.0+|,00?(?!\d))?"?'
_SIGN = r"(?:\s*+(?:[,;:：=×|(]|->|→)\s*+|\s++(?:[-–*x] |x(?=\d))??)"
_END = r"\)*(?:\s*[,;]\s*|\s+|\.?$)"
_WORD_FIRST = regex.compile(
    rf"(?>(?:\(+(?={QUOTED}))?{_WORD}\)??{_SIGN}{_COUNT}(?: times)?{_END})++"
)
_COUNT_FIRST = regex.compile(rf"{_COUNT}(?:x\s+|{_SIGN}){_WORD}")
_AROUND = r"^(?:[-*•]|\d+[.)]|(?i:corpus:)) +|^\| *| *\|$"
_HEADING = r"(?i)(?:exercise|problem|question|table) \d+:?|corpus:?|word|sep=.|.*dtype: \w+"
_ROLES = {"word": "words?|tokens?", "count": "counts?|freq|frequency|occurrences"}


def read_word_counts(text: str) -> Reading:
    """Read a corpus that is given as words and counts.

    >>> [row.cells for row in read_word_counts("l o w _: 5, new 2").rows]
    [('low_', '5'), ('new', '2')]
    """
    reading, lines = Reading(COLUMNS), lines_of(text)
    if isinstance(value := literal_in(lines), dict | list):
        for entry in value.items() if isinstance(value, dict) else value:
            reading.add(1, ascii(entry), *_from_a_literal(entry))
    elif not read_columns(text, _ROLES, lambda roles: len(roles) == 2, _from_columns, reading):
        _read_lines(lines, reading)
    counts = [row.cells[1] if row.cells else "" for row in reading.rows]
    total = str(sum(int(count[:12]) for count in counts[:-1] if count.isdecimal()))
    if counts and reading.rows[-1].cells in (("Total", total), ("total", total)):
        last = reading.rows.pop()
        reading.skip(last.line, last.written, "the total")
    return reading


def _read_lines(lines: Lines, reading: Reading) -> None:
    entries = []
    for at, line in lines:
        bare = without_emphasis(line.strip()) if len(line) <= LONGEST_LINE else ""
        if regex.fullmatch(_HEADING, bare):
            reading.skip(at, line, "a heading")
        else:
            entries.append((at, line, regex.sub(_AROUND, "", bare)))
    # One order holds for all lines: under `5 the`, `3 1984` is the word `1984`.
    forms = _WORD_FIRST, _COUNT_FIRST
    form = min(forms, key=lambda form: sum(not form.fullmatch(bare) for *_, bare in entries))
    for at, line, bare in entries:
        if regex.search(r"(?:^| )\S x \d+\b", bare):
            reading.add(at, line, problem="The x may be a letter, or mean “times”.")
        elif found := form.fullmatch(bare):
            for word, count in zip(found.captures("word"), found.captures("count"), strict=True):
                reading.add(at, line, _joined(word), _digits(count))
        else:
            reading.add(at, line)


def _from_columns(cells: dict[str, str]) -> tuple[str, str]:
    return _unspaced(cells["word"]), _digits(cells["count"])


def _digits(count: str) -> str:
    """Return a whole number as plain digits, where a spreadsheet wrote `5.0` or `1,000`."""
    found = regex.fullmatch(_COUNT, count)
    return found["count"].replace(",", "") if found else count


def _joined(word: str) -> str:
    """Put a word together that may be in quotes, or spelled out, or both."""
    if not regex.fullmatch(_IN_QUOTES, word):
        return word.replace(" ", "")
    symbols = [unquoted(each) for each in regex.findall(QUOTED, word)]
    return "".join(symbols) if len(symbols) > 1 else _unspaced(symbols[0].replace("␣", " "))


def _unspaced(word: str) -> str:
    """Close up `l o w`. In ` low` the space belongs to the word, and `New York` is two."""
    symbols = word.split()
    if all(len(without_marker(each)[0]) == 1 or each in MARKERS for each in symbols[1:]):
        return "␣" * word.startswith(" ") + "".join(symbols)
    return word


def _from_a_literal(entry: Any) -> tuple[str, ...]:
    match entry:
        case [str(word) | bytes(word), int(count)] | [int(count), str(word)]:
            return _unspaced(as_cell(word).replace("␣", " ")), str(count)
        case [[*symbols], int(count)] if all(isinstance(each, str | bytes) for each in symbols):
            return "".join(map(as_cell, symbols)), str(count)
    return ()


def without_marker(word: str) -> tuple[str, str]:
    marker = next((each for each in MARKERS if word.endswith(each) and word != each), "")
    return word.removesuffix(marker), marker
