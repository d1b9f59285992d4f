"""A merge list, from whatever a student pastes. A line that may be a merge is never dropped."""

from contextlib import suppress
from dataclasses import dataclass

import regex

from bpe.app.answers import merge_data, phrases
from bpe.app.answers.lexemes import Lexemes
from bpe.app.answers.literals import Group, blocks
from bpe.app.answers.markup import is_decoration
from bpe.app.answers.merge_line import (
    Stated,
    UnreadableError,
    read_as_it_stands,
    read_merges,
    read_more,
)
from bpe.app.answers.reading import Reading, numbered_lines
from bpe.app.answers.spelling import MadeSoFar
from bpe.app.answers.tables import Header, without_borders

COLUMNS = ("Left", "Right", "New token", "Count", "Number")
_LONGEST_WORKING = 200  # pair counts before one merge


@dataclass
class _Entry:
    line: int
    written: str
    merge: Stated | None  # None if the line was not understood
    follows_heading: bool = False

    @property
    def pair(self) -> tuple[str, str] | None:
        return (self.merge.left, self.merge.right) if self.merge else None

    @property
    def is_tally(self) -> bool:
        """A pair with a count and no more, as in a list of all pairs."""
        merge = self.merge
        if not merge or merge.is_announced or merge.token:
            return False
        return bool(merge.count or merge.number)


def read_merge_list(text: str) -> Reading:
    r"""
    >>> [row.cells for row in read_merge_list("My merges\n1. **u + g** → ug (20)").rows]
    [('u', 'g', 'ug', '20', '')]
    """
    reader = _Reader(text, joined=False)
    if reader.entries and not any(entry.merge for entry in reader.entries):
        reader = _Reader(text, joined=True)
    reading = reader.reading
    for entry in _in_order(_without_summary(reader.entries, reading)):
        merge = entry.merge
        cells = (merge.left, merge.right, merge.token, merge.count, merge.number) if merge else ()
        reading.add(entry.line, entry.written, *cells)
    reading.skipped.sort(key=lambda each: each.line)
    return reading


class _Reader:
    def __init__(self, text: str, joined: bool) -> None:
        self.reading = Reading(COLUMNS)
        self.entries: list[_Entry] = []
        self._made = MadeSoFar()
        self._joined = joined
        self._header: Header | None = None
        self._in_working = self._follows_heading = False
        for lines, value, label in blocks(numbered_lines(text)):
            if not (isinstance(value, Group) and self._literal(lines, value, label)):
                for number, line in lines:
                    self._line(number, line)

    def _literal(self, lines: list[tuple[int, str]], value: Group, label: str) -> bool:
        first, written = lines[0]
        if _heads_working(label):
            self._skip(first, written, "working")
            return True
        if self._header or (len(lines) == 1 and read_as_it_stands(written.strip(), self._made)):
            return False
        with suppress(UnreadableError):
            merges = merge_data.from_literal(value, first)
            words = set(regex.findall(r"\p{L}+", label.lower()))
            if merges and (words <= phrases.FILLERS | {"out"} or "=" in label):
                self._follows_heading |= bool(label)
                for line, merge in merges:
                    merge.is_announced = bool(words & phrases.CHOICE_WORDS)
                    step = regex.search(r"(?<!\[\d*)\d{1,6}", label) if len(merges) == 1 else None
                    merge.step = int(step[0]) if step else None
                    self._add(line, lines[line - first][1], merge)
                return True
        return False

    def _line(self, number: int, written: str) -> None:
        if not written.strip():
            self._in_working &= not self._has_working
            return None
        if self._header and self._row(number, written, self._header):
            return None
        bare = regex.sub(r"^ (?=\+ \S+$)", "␣ ", written).strip()  # a space, typed as itself
        if merge := read_as_it_stands(bare, self._made):
            return self._add(number, written, merge)
        if is_decoration(written):
            return None
        line = without_borders(written)
        label = regex.match(r"[^:=]{1,80}[:=]", line)
        last = self.entries[-1].merge if self.entries else None
        if regex.match(r"#version\b|Out ?\[\d*\]:$|In ?\[\d*\]:|>>> ", line):
            self._skip(number, written, "no merge")
        elif last and not self._in_working and read_more(line, self._made, last):
            pass
        elif label and _heads_working(label[0]) and line[label.end() :].strip():
            self._skip(number, written, "working")
        elif merges := read_merges(line, self._made, joined=self._joined):
            for merge in merges:
                self._add(number, written, merge)
        elif header := merge_data.header_of(written):
            self._header = header
            self._skip(number, written, "the table's header")
        elif self._in_working and not regex.search(r"(?i)merg|step|best|most|[+→]|->", line):
            self._has_working = True
            self._skip(number, written, "working")
        elif _may_be_a_merge(line, self._made, is_first=not self.entries):
            self.entries.append(_Entry(number, written, None))
        else:
            self._in_working, self._has_working = _heads_working(line), False
            self._skip(number, written, "no merge")
        return None

    _has_working = False

    def _row(self, number: int, written: str, header: Header) -> bool:
        if header.delimiter not in written.replace("│", "|") and not is_decoration(written):
            self._header = None
            return False
        cells = header.read(written)
        is_rule = regex.fullmatch(r"[-|:+=\s]*+", written) and "--" in written
        if is_rule or (is_decoration(written) and not cells):
            return True
        said = (cell for role, cell in (cells or {}).items() if role not in ("", "step"))
        if cells and all(cell in ("", "-", "–", "—") for cell in said) and "left" not in cells:
            self._skip(number, written, "an empty row")
            return True
        with suppress(UnreadableError):
            if cells:
                self._add(number, written, merge_data.from_columns(cells, self._made))
                return True
        if cells:
            self.entries.append(_Entry(number, written, None))
        return bool(cells)

    def _skip(self, number: int, written: str, reason: str) -> None:
        self.reading.skip(number, written, reason)
        self._follows_heading = True

    def _add(self, number: int, written: str, merge: Stated) -> None:
        entry = _Entry(number, written, merge, self._follows_heading)
        if self._in_working and entry.is_tally:
            self._has_working = True
            self.reading.skip(number, written, "working")
            return
        is_comment = written.startswith("# ") and merge.left != "#"
        if (self._in_working or is_comment) and not (merge.is_announced or merge.token):
            entry.merge = None
        else:
            self._in_working = False
        self._follows_heading = False
        self._made.add(merge.left, merge.right, merge.token if len(merge.token) == 1 else "")
        if merge.is_announced or merge.token:
            self._drop_tallies(entry)
        if not (self.entries and _restates(entry, self.entries[-1])):
            self.entries.append(entry)

    def _drop_tallies(self, chosen: _Entry) -> None:
        """Counts of several pairs, of which one is then chosen, were working."""
        tallies: list[_Entry] = []
        for entry in reversed(self.entries[-_LONGEST_WORKING:]):
            if not entry.is_tally:
                break
            tallies.append(entry)
        if len(tallies) > 1 and any(entry.pair == chosen.pair for entry in tallies):
            del self.entries[-len(tallies) :]
            for line, written in {entry.line: entry.written for entry in tallies}.items():
                self.reading.skip(line, written, "working")


def _heads_working(heading: str) -> bool:
    words = regex.findall(r"\p{L}+", heading[:200].lower())
    if "after" in words[:1] or "initial" in words or "initially" in words:
        return "merges" not in words or "after" in words
    is_about_merges = {"merges", "merge", "merged", "rules", "best", "most"} & {*words}
    is_title = {"bpe", "byte"} & {*words} or phrases.TITLE_WORDS & {*words}
    is_working = phrases.WORKING_WORDS & {*words} or words[:2] in (["count", "pairs"], ["pairs"])
    return bool(is_working) and not is_title and ("after" in words or not is_about_merges)


def _may_be_a_merge(text: str, made: MadeSoFar, is_first: bool) -> bool:
    line = Lexemes(text, made)
    places = range(len(line))
    if any(line.kind(at) == "arrow" and line.text(at) != "=" for at in places) or "+" in text:
        return True
    words = [at for at in places if line.kind(at) in ("word", "quoted") and line.text(at) != "#"]
    words = [at for at in words if line.text(at).strip("#-–—•*/")]
    if not words:
        return True
    if any(map(line.looks_like_pair, places)):
        return True
    if line.word(words[0]) in phrases.TITLE_WORDS:
        return False
    known = phrases.FILLERS | phrases.WORKING_WORDS | phrases.REMARK_WORDS
    known |= phrases.SHORT_WORDS if len(words) > 2 else set()
    strangers = [line.cell(at) for at in words if line.word(at) not in known | phrases.TITLE_WORDS]
    if any(each in made or (made.cuts(each) and not each[0].isupper()) for each in strangers):
        return True
    if sum(line.kind(at) == "quoted" for at in words) > 1 and not is_first:
        return True
    if len(words) > 2 or len(strangers) < len(words) or text.endswith(":") or text[0] == "#":
        # After a step's number, the merge is due.
        return bool(strangers and not is_first and regex.match(r"\d+[.)]\s+\p{Ll}", text))
    if len(words) == 1:  # a name, or a row of the corpus such as `hug 10`
        return not (strangers[0][0].isupper() or (is_first and line.kind(words[0] + 1) != "edge"))
    return not (is_first and strangers[0][0].isupper())


def _restates(entry: _Entry, earlier: _Entry) -> bool:
    """`Best pair: (u, g)` and then `Merge u + g → ug` are one step. `u g` twice is two."""
    merge, first = entry.merge, earlier.merge
    if not (merge and first and entry.pair == earlier.pair):
        return False
    if merge.step is not None and first.step is not None and merge.step != first.step:
        return False
    wordings = [regex.findall(r"\p{L}{4,}", each.written[:200]) for each in (entry, earlier)]
    if entry.line == earlier.line:
        is_reworded = bool(merge.token) != bool(first.token)
    else:
        is_reworded = wordings[0] != wordings[1] and (merge.is_announced or bool(merge.token))
    return is_reworded and _take_over(first, merge)


def _take_over(merge: Stated, again: Stated) -> bool:
    """Add what is said when a merge is stated again, unless the two disagree."""
    try:
        for name in ("token", "count", "number"):
            merge.state(name, getattr(again, name))
    except UnreadableError:
        return False
    return True


def _without_summary(entries: list[_Entry], reading: Reading) -> list[_Entry]:
    """Worked answers end by listing their merges again."""
    starts = (at for at, entry in enumerate(entries) if at and entry.pair == entries[0].pair)
    start = next((at for at in starts if entries[at].follows_heading), 0)
    if not start or not entries[0].merge:
        return entries
    worked, summary = entries[:start], entries[start:]
    if len(worked) == len(summary) and all(
        first.merge
        and again.merge
        and first.pair == again.pair
        and _take_over(first.merge, again.merge)
        for first, again in zip(worked, summary, strict=True)
    ):
        for line, written in {entry.line: entry.written for entry in summary}.items():
            reading.skip(line, written, "the same merges again")
        return worked
    summary[0].merge = None
    return entries


def _in_order(entries: list[_Entry]) -> list[_Entry]:
    """Ranks from 0 give the order. Steps that run backwards leave it in doubt."""
    ranked = {entry.merge.number: entry for entry in entries if entry.merge}
    if ranked.keys() == set(map(str, range(len(entries)))):
        return [ranked[str(rank)] for rank in range(len(entries))]
    numbered = [entry for entry in entries if entry.merge and entry.merge.step is not None]
    steps = [entry.merge.step or 0 for entry in numbered if entry.merge]
    if steps != sorted(steps) and len(set(steps)) == len(entries):
        return [entry for _, entry in sorted(zip(steps, entries, strict=True))]
    return entries
