"""A merge list, from whatever a student pastes. A line that may be a merge is never dropped."""

import re
from contextlib import suppress

from bpe.errors import InputError
from bpe_explorer.answers import merge_data, phrases
from bpe_explorer.answers.asides import may_be_a_merge, speaks_of_merging, words_in
from bpe_explorer.answers.literals import Group, blocks
from bpe_explorer.answers.markup import is_decoration
from bpe_explorer.answers.merge_grammar import Stated, UnreadableError
from bpe_explorer.answers.merge_line import read_as_it_stands, read_merges, read_more
from bpe_explorer.answers.reading import Reading, numbered_lines
from bpe_explorer.answers.spelling import MadeSoFar
from bpe_explorer.answers.steps import Mention, steps_in
from bpe_explorer.answers.tables import Header, without_borders
from bpe_explorer.answers.working import (
    Working,
    heads_pair_counts,
    heads_working,
    is_corpus,
    is_working,
)

COLUMNS = ("Left", "Right", "New token", "Count", "Number")

LONGEST_LIST = 5000  # merges
LONGEST_PROSE = 20_000  # characters on a line that is no literal

_PROMPT = r"#version\b|Out ?\[\d*\]:$|In ?\[\d*\]:|>>> \w\w|\$ python"
_MARK = r"\*\*|<-|[←✓✅]|max|best|highest|most|winner"  # on one of several pair counts


def read_merge_list(text: str) -> Reading:
    r"""
    >>> [row.cells for row in read_merge_list("My merges\n1. **u + g** → ug (20)").rows]
    [('u', 'g', 'ug', '20', '')]
    """
    reader = _Reader(text, joined=False)
    is_worth_a_retry = reader.mentions or len(reader.reading.skipped) < 200
    if is_worth_a_retry and not any(mention.merge for mention in reader.mentions):
        reader = _Reader(text, joined=True)
    reading = reader.reading
    for step in steps_in(reader.mentions, reading):
        merge = step.merge
        cells = (merge.left, merge.right, merge.token, merge.count, merge.number) if merge else ()
        reading.add(step.line, step.written, *cells, may_be=step.may_be)
    reading.skipped.sort(key=lambda each: each.line)
    return reading


class _Reader:
    """With `joined`, the list names its new tokens only: `ug` stands for `u g`."""

    def __init__(self, text: str, joined: bool) -> None:
        self.reading = Reading(COLUMNS)
        self.mentions: list[Mention] = []
        self._made = MadeSoFar()
        self._joined = joined
        self._header: Header | None = None
        self._follows_heading = False
        self._working: Working | None = None
        self._counts: list[Mention] = []  # the pair counts that no merge has followed yet
        for lines, value, label in blocks(numbered_lines(text)):
            if not (isinstance(value, Group) and self._literal(lines, value, label)):
                for number, line in lines:
                    self._line(number, line)
        self._end_counts()

    def _literal(self, lines: list[tuple[int, str]], value: Group, label: str) -> bool:
        first, written = lines[0]
        text = " ".join(line for _, line in lines).replace(label, "", 1)
        if is_corpus(value) or is_working(label, text):
            self._skip(first, written, "working")
            return True
        if self._header or (len(lines) == 1 and read_as_it_stands(written.strip(), self._made)):
            return False
        words = set(words_in(label))
        if not (words <= phrases.FILLERS | {"out"} or "=" in label):
            return False
        try:
            merges = merge_data.from_literal(value, first)
        except UnreadableError:
            return False
        self._follows_heading |= bool(label)
        step = re.search(r"(?<![\[\d])\d{1,6}", label) if len(merges) == 1 else None
        for line, merge in merges:
            merge.is_announced = bool(words & phrases.CHOICE_WORDS)
            merge.step = int(step[0]) if step else None
            self._add(line, lines[line - first][1], merge)
        return bool(merges)

    def _line(self, number: int, written: str) -> None:
        bare = re.sub(r"^ (?=\+ \S+$)", "␣ ", written).strip()  # a space, typed as itself
        if not bare:
            if self._working and self._working.lines:
                self._working = None
        elif len(bare) > LONGEST_PROSE:
            self._mention(Mention(number, written[:400], None))
        elif bare in "[]{}" or (self._header and self._row(number, written, self._header)):
            pass
        elif (header := merge_data.header_of(written)) and self._is_surely_a_header(header, bare):
            self._start_table(number, written, header)
        elif merge := read_as_it_stands(bare, self._made):
            self._add(number, written, merge)
        elif not is_decoration(written):
            self._prose(number, written, header)

    def _is_surely_a_header(self, header: Header, line: str) -> bool:
        """`a,b,count` and `pair,n` name columns, but `a,b` may well be a merge."""
        is_long = len(header.roles) > 2 or (len(line) > 5 and not self.mentions)
        return all(header.roles) and is_long

    def _prose(self, number: int, written: str, header: Header | None) -> None:
        line, unread = without_borders(written), Mention(number, written[:400], None)
        label = re.split("[:=]", line, maxsplit=1)[0]
        rest, is_first = line[len(label) + 1 :], not self.mentions
        last = None if is_first else self.mentions[-1].merge
        if re.match(_PROMPT, line):
            self._skip(number, written, "no merge")
        elif last and not self._working and read_more(line, self._made, last):
            pass
        elif is_working(label, rest) and not heads_pair_counts(label, is_first):
            self._skip(number, written, "working")
        elif is_working(label, rest) and not phrases.CHOICE_WORDS & {*words_in(rest[-200:])}:
            self._end_counts()
            self._skip_working(unread, Working(counts_pairs=True))
        elif merges := read_merges(line, self._made, joined=self._joined):
            for merge in merges:
                self._add(number, written, merge)
        elif header:
            self._start_table(number, written, header)
        elif self._working and self._working.takes(unread) and not speaks_of_merging(line):
            self._skip_working(unread, self._working)
        elif may_be_a_merge(line, self._made, is_first):
            self._mention(unread)
        else:
            is_heading = heads_working(line)
            self._working = Working(heads_pair_counts(line, is_first)) if is_heading else None
            if self._working and self._working.counts_pairs:
                self._end_counts()
            self._skip(number, written, "no merge")

    def _skip_working(self, mention: Mention, working: Working) -> None:
        working.lines.append(mention)
        self._skip(mention.line, mention.written, "working")
        if working.counts_pairs or (mention.merge and "+" in mention.written):
            self._counts.append(mention)

    def _end_counts(self, chosen: Mention | None = None) -> None:
        """Counts lead to a merge. If none follows, or not the one marked, it is among them."""
        marked = [each for each in self._counts if each.merge and re.search(_MARK, each.written)]
        if chosen and (not marked or chosen.pair in {each.pair for each in marked}):
            return
        for last in (marked or self._counts)[-1:]:
            self.reading.skipped = [each for each in self.reading.skipped if each.line != last.line]
            self._mention(Mention(last.line, last.written, None, may_be="count"))

    def _start_table(self, number: int, written: str, header: Header) -> None:
        self._header = header
        self._skip(number, written, "the table's header")
        if header.ignored and not self.reading.notes:
            self.reading.notes.append(f"Columns that are not checked: {', '.join(header.ignored)}.")

    def _row(self, number: int, written: str, header: Header) -> bool:
        cells = header.read(written)
        is_rule = "--" in written and not written.strip("-|:+= \t")
        if is_rule or (not cells and is_decoration(written)):
            return True
        if header.delimiter not in written.replace("│", "|"):
            self._header = None
        if not cells:
            return False
        said = (cell for role, cell in cells.items() if role not in ("", "step"))
        blanks = ("",) if "left" in cells else ("", "-", "–", "—")  # a dash may be a token
        if all(cell in blanks for cell in said):
            self._skip(number, written, "an empty row")
            return True
        with suppress(UnreadableError):
            self._add(number, written, merge_data.from_columns(cells, self._made))
            return True
        self._mention(Mention(number, written[:400], None))
        return True

    def _mention(self, mention: Mention) -> None:
        if len(self.mentions) == LONGEST_LIST:
            raise InputError(f"Check at most {LONGEST_LIST:,} merges at a time.")
        self.mentions.append(mention)
        self._counts = []

    def _skip(self, number: int, written: str, reason: str) -> None:
        if len(self.reading.skipped) >= LONGEST_LIST:
            raise InputError(f"Over {LONGEST_LIST:,} lines hold no merge. Paste only the merges.")
        self.reading.skip(number, written, reason)
        self._follows_heading = True

    def _add(self, number: int, written: str, merge: Stated) -> None:
        mention = Mention(number, written[:400], merge, self._follows_heading)
        # Where the steps themselves are bare counts, a heading cannot set others apart.
        is_like_a_step = bool(self.mentions) and self.mentions[-1].is_tally
        if self._working and self._working.takes(mention) and not is_like_a_step:
            self._skip_working(mention, self._working)
            return
        is_comment = written.startswith("# ") and merge.left != "#"
        if (self._working or is_comment) and not mention.is_chosen:
            mention.merge = None
        else:
            self._working = None
            self._end_counts(mention)
        self._follows_heading = False
        self._made.add(merge.left, merge.right, merge.token if len(merge.token) == 1 else "")
        self._mention(mention)
