"""Tables of words and their counts, as textbooks, notebooks and spreadsheets print them."""

import re
from typing import NamedTuple

import regex

from bpe_explorer.answers.count_lines import Count, read_count_line, spaced_symbols
from bpe_explorer.answers.literals import Group, Value, blocks
from bpe_explorer.answers.markup import is_decoration
from bpe_explorer.answers.phrases import TITLE_WORDS
from bpe_explorer.answers.reading import Reading, numbered_lines, quote
from bpe_explorer.answers.spelling import MARKERS, as_cell, unquoted
from bpe_explorer.answers.tables import (
    DELIMITERS,
    Header,
    are_indexed,
    cells,
    read_header,
    without_borders,
)

COLUMNS = ("Word", "Count")

_ROLES = {
    "count": r"(?:word.)?(?:counts?|freq\w*|occurrences|times|n|f|weight)\W*(?:\(.*\))?",
    "word": r"(?:words?|tokens?|terms?|types?|strings?|vocab\w*|corpus|dictionary|pre.?tokens?)",
}
_HEADINGS = {"corpus", "training", "data", "dataset", "given", "q", "vocabulary"}
_SETTING = r"(?:Merges|Vocab\w* size|Number of merges)\b|(?:k|K|num_merges|vocab_size) ?= ?\d+$"
_ASIDE = r"#[\s\w]|sep=.$|>>> |In ?\[\d*\]:|Out ?\[\d*\]:$|(?:Name: .*|Length: .*)?dtype: \w+$"


class _Line(NamedTuple):
    number: int
    written: str
    text: str = ""  # without markup, unless a standard reader has read it
    counts: list[Count] | None = None


def read_word_counts(table: str) -> Reading:
    r"""
    >>> [row.cells for row in read_word_counts("Exercise 2\n5 l o w _\n3 1984").rows]
    [('low_', '5'), ('1984', '3')]
    """
    reading = Reading(COLUMNS)
    lines = _settle_order(_standard_forms(table, reading))
    lines = _without_times_signs(_without_title_and_total(lines, reading), reading)
    for line in lines:
        for symbols, count in line.counts or ():
            reading.add(line.number, line.written, "".join(symbols), count)
        if not line.counts:
            reading.add(line.number, line.written)
    reading.skipped.sort(key=lambda each: each.line)
    _note_odd_ends(reading)
    return reading


def _note_odd_ends(reading: Reading) -> None:
    """No list of titles is complete: `Aufgabe 2` is taken for a word, but not in silence."""
    rows = [row for row in reading.rows if row.cells]
    for row, others in [(rows[0], rows[1:]), (rows[-1], rows[:-1])] if len(rows) > 2 else ():
        word = row.cells[0]
        is_odd = not word.islower() and all(other.cells[0].islower() for other in others)
        if is_odd or word in TITLE_WORDS:
            reading.notes.append(
                f"“{quote(word)}” on {row.place} is read as a word. If it is a title, delete it."
            )


def _role_of(name: str) -> str:
    return next((role for role, names in _ROLES.items() if regex.fullmatch(names, name)), "")


def _standard_forms(table: str, reading: Reading) -> list[_Line]:
    lines: list[_Line] = []
    header: Header | None = None
    numbered = numbered_lines(table)
    if sideways := _sideways([each for each in numbered if not is_decoration(each[1])]):
        return sideways
    for block in blocks(numbered):
        first = block.lines[0][0]
        if isinstance(block.value, Group) and (found := _from_literal(block.value)):
            lines += [_Line(at, block.lines[at - first][1], counts=[count]) for at, count in found]
            continue
        for number, written in block.lines:
            if is_decoration(written):
                continue
            text = without_borders(written)
            if header and (row := header.read(written)):
                word, count = row["word"].strip(), _whole_number(row["count"])
                symbols = spaced_symbols(unquoted(word).replace(" ", "␣"))
                is_read = symbols and count and _is_one_word(symbols)
                lines.append(
                    _Line(number, written, counts=[Count(symbols, count)] if is_read else [])
                )
            elif re.match(_SETTING, text) and table.count("=") < 3:
                reading.skip(number, written, "a setting")
            elif re.match(_ASIDE, text) and not re.fullmatch(r"#\w+\W+\d+", text):
                reading.skip(number, written, "no word and count")
            elif not lines and (header := read_header(written, _role_of, [{"word", "count"}])):
                reading.skip(number, written, "the table's header")
            else:
                text = re.sub(r"^(?:[-*•]|\d{1,4}[.)])\s+(?=\S.*?\s|\S+[:,=])", "", text)
                text = re.sub(
                    r"^[^\W\d_][\w ]{0,40}[:=]\s*+(?=\w*[\[({]\D|\D++\d++\D++\d)", "", text
                )
                lines.append(_Line(number, written, re.sub(r"^Counter\(", "", text)))
    return lines


def _whole_number(cell: str) -> str:
    """`1,200` or `5.0`, but not `1,5` or `1.200`."""
    number = re.fullmatch(r"(\d+|\d{1,3}(?:,\d{3})+)(?:[.,]00?)?", cell.strip())
    return number[1].replace(",", "") if number else ""


def _is_one_word(symbols: list[str]) -> bool:
    """Not `New York`."""
    return sum(len(each) > 1 and not each.endswith(MARKERS) for each in symbols) <= 1


def _sideways(lines: list[tuple[int, str]]) -> list[_Line]:
    """A row of words over a row of counts."""
    for delimiter in DELIMITERS + " " if len(lines) == 2 else ():
        words, counts = (
            line.split() if delimiter == " " else cells(line, delimiter) for _, line in lines
        )
        if len(words) == len(counts) > 1 and all(each.isdecimal() for each in counts[1:]):
            start = int(_role_of(counts[0].lower()) == "count")
            are_counts = start or counts[0].isdecimal()
            are_words = (start and len(words) > 2) or not any(
                word.isdecimal() or _role_of(word.lower()) for word in words[start:]
            )
            if are_counts and are_words:
                pairs = zip(words[start:], counts[start:], strict=True)
                return [_Line(*lines[0], counts=[Count([word], n) for word, n in pairs])]
    return []


def _from_literal(group: Group) -> list[tuple[int, Count]]:
    found = []
    for at, item in enumerate(group.items):
        parts = [group.keys[at], item] if group.keys else getattr(item, "items", [])
        if len(parts) != 2 or not (count := _count(*parts)):
            return []
        found.append((group.lines[at], count))
    return found


def _count(word: Value, count: Value) -> Count | None:
    if isinstance(word, int) and not isinstance(count, int):
        word, count = count, word
    symbols = word.items if isinstance(word, Group) else [word]
    texts = [each for each in symbols if isinstance(each, str | bytes)]
    if not isinstance(count, int) or not texts or texts != symbols:
        return None
    parts = [part for text in texts for part in spaced_symbols(as_cell(text))]
    return Count(parts, str(count)) if len(texts) > 1 or _is_one_word(parts) else None


def _settle_order(lines: list[_Line]) -> list[_Line]:
    """One order for the whole table: in `5 the` over `3 1984`, 1984 is a word."""
    texts = [line.text for line in lines if re.search(r"\d", line.text)]
    has_index = are_indexed(texts, r"\S.*\s\d+")
    # In a list of plain `word 5`, punctuation belongs to the word: `said, 12`.
    are_plain = sum(bool(re.fullmatch(r"\S*\w +[\d,]+", text)) for text in texts) * 2 > len(texts)

    def read(line: _Line, count_first: bool) -> list[Count] | None:
        text = re.sub(r"^\d+\s+", "", line.text) if has_index else line.text
        fields = text.split()[:: -1 if count_first else 1]
        as_it_stands = None
        if len(fields) == 2 and (count := _whole_number(fields[1])):
            as_it_stands = [Count([unquoted(fields[0])], count)]
        if are_plain and as_it_stands and not fields[0].endswith(":"):
            return as_it_stands
        return read_count_line(text, count_first) or as_it_stands

    orders = [
        [line._replace(counts=read(line, order)) if line.text else line for line in lines]
        for order in (False, True)
    ]
    best, other = sorted(
        orders, key=lambda order: -sum(bool(line.counts) for line in order if not _is_title(line))
    )
    return [
        line if line.counts or _is_title(line) else turned
        for line, turned in zip(best, other, strict=True)
    ]


def _is_title(line: _Line) -> bool:
    first = regex.match(r"\W*+(\p{Lu}[^\W\d_]*)", line.text or line.written)
    return bool(first and first[1].lower() in TITLE_WORDS | _HEADINGS)


def _without_title_and_total(lines: list[_Line], reading: Reading) -> list[_Line]:
    kept: list[_Line] = []
    for line in lines:
        words = re.findall(r"[^\W\d_]+", line.text)
        is_wordy = len(words) > 1 and not _is_spaced_out(words)
        has_number = re.search(r"\d", line.text)
        is_heading = (is_wordy and not has_number) or line.text.endswith(":")
        if not kept and line.text and len(lines) > 1:
            is_heading |= _is_title(line) or (not has_number and line.text[0].isupper())
            is_heading |= bool(_role_of(line.text.lower()))
        if is_heading and not (kept and is_wordy and line.text.islower() and len(words) < 3):
            reading.skip(line.number, line.written, "a title")
        else:
            kept.append(line)
    if kept and len(counts := kept[-1].counts or []) > 2 and counts[-1].symbols == ["Total"]:
        reading.skip(kept[-1].number, f"Total {counts.pop().count}", "the total")
    elif len(kept) > 1 and len((last := kept[-1]).counts or ()) < 2:
        total = re.match(r"(?i)[\W\d_]*+(?:textbf\W)?((?:grand )?total|sum)\b", last.written)
        earlier = (count for line in kept[:-1] for _, count in line.counts or ())
        adds_up = str(sum(int(each) for each in earlier if len(each) < 13))
        if total and (total[1][0].isupper() or adds_up in re.findall(r"\d+", last.written)):
            reading.skip(*kept.pop()[:2], "the total")
    return kept


def _is_spaced_out(words: list[str]) -> bool:
    return all(len(word) == 1 for word in words)


def _without_times_signs(lines: list[_Line], reading: Reading) -> list[_Line]:
    """An x beside the count means "times", except as a letter of `f o x`."""
    words = [count.symbols for line in lines for count in line.counts or ()]
    for edge in (-1, 0):
        with_x = [word for word in words if len(word) > 1 and word[edge] == "x"]
        in_every_row = len(with_x) == len(words) > 1
        for word in with_x:
            beside = word[-2 if edge else 1]
            if (
                in_every_row
                or (len(beside) > 1 and (edge or len(word) < 4))
                or (edge and beside in MARKERS)
            ):
                del word[edge]
        if in_every_row:
            reading.notes.append("The x in every row was read as “times”.")
    return lines
