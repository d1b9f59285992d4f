"""The grammar of one line of a merge list.

    line   = { filler | number | merge }
    merge  = [ token "=" ] pair { result | count | remark }
    pair   = "(" token [","] token ")" | token ( "+" | "," | "and" | " " ) token

All of a line has to fit, or none of it is read. No rule looks far ahead, so time is linear.
"""

from dataclasses import dataclass

from bpe_explorer.answers import phrases
from bpe_explorer.answers.lexemes import OPENING, Lexemes
from bpe_explorer.answers.spelling import MadeSoFar


class UnreadableError(Exception):
    """The line does not fit the grammar."""


@dataclass
class Stated:
    """A merge, and what is said about it."""

    left: str
    right: str
    token: str = ""
    count: str = ""
    number: str = ""  # with no label: a count, a rank or an id
    step: int | None = None
    is_announced: bool = False  # by a step's number or a word such as "best"
    is_token_first: bool = False  # `hug = h ug`

    def state(self, name: str, value: str) -> None:
        if value and getattr(self, name) not in ("", value):
            raise UnreadableError
        setattr(self, name, value or getattr(self, name))

    def state_result(self, value: str) -> None:
        is_number = value.isdecimal() and value != self.left + self.right
        self.state("number" if is_number else "token", value)


class Parser:
    """With `merge`, the text goes on about that one."""

    def __init__(
        self,
        text: str,
        made: MadeSoFar,
        merge: Stated | None = None,
        step: int | None = None,
        joined: bool = False,
    ) -> None:
        self.line, self.made, self.joined = Lexemes(text, made), made, joined
        self.merge, self.step = merge, step
        self.merges: list[Stated] = []
        self.is_announced = step is not None
        self.expects = ""  # "token", "count" or "number", after a word that promises one
        self.depth = 0  # of the brackets opened since the pair

    def parse(self) -> list[Stated] | None:
        at = 0
        try:
            while at < len(self.line):
                at = self._merge(at) or self._numbering(at) or self._detail(at) or self._filler(at)
        except UnreadableError:
            return None
        return self.merges

    def _merge(self, at: int) -> int | None:
        line, name = self.line, ""
        if self.merge and line.kind(at - 1) == "arrow":
            return None
        may_be_bare = line.starts_clause(at) and not (self.merge and self.depth)
        may_be_bare &= bool(self.merges) or not self.merge
        found = None if self.joined else line.pair(at, may_be_bare, is_sure=self.step is not None)
        if not found and may_be_bare and line.names_a_pair(at):
            start = at + 1 if line.text(at + 1) == "(" else at + 2
            name, found = line.cell(at), line.pair(start, True, is_sure=True)
            found = found or (line.joined_pair(at + 2) if self.joined else None)
        if not found and may_be_bare and self.joined:
            name, found = "", line.joined_pair(at)
        if not found:
            return None
        left, right, end = found
        if self.merge and (left + right).isdecimal() and not self.merge.left.isdecimal():
            # After `l + o = lo` the app writes the pair again as ids; `10 + 5` is a count.
            return end if line.text(at) == "(" and line.text(at + 2) == "," else None
        if self.merge and self.expects == "token" and line.text(at) not in OPENING:
            return None
        if self.merge and line.text(at) == "(" and line.is_token(at - 1):
            new_token = self.merge.left + self.merge.right
            if new_token in left and new_token in right:  # the words that hold it
                return end
        self.merge = Stated(left, right, step=self.step, is_announced=self.is_announced)
        self.merge.state_result(name)
        self.merge.is_token_first = bool(self.merge.token)
        self.merges.append(self.merge)
        self.made.add(left, right)
        self.step, self.expects, self.depth = None, "", 0
        return end

    def _numbering(self, at: int) -> int | None:
        line = self.line
        if line.kind(at) != "number" or len(line.text(at)) > 6:
            return None
        label = line.word(at - 2 if line.text(at - 1) in ("=", ":") else at - 1)
        is_named = label in phrases.STEP_WORDS | {"#"} and not self.expects
        is_named &= line.text(at - 1) != ":" or label != "merge"
        is_marked = line.text(at + 1) in (".", ")", ":") and at + 2 < len(line)
        is_next = self.merge and int(line.text(at)) == len(self.merges) + 1 and not self.depth
        if is_named or (is_marked and (is_next or (line.starts_clause(at) and not self.merge))):
            if self.step not in (None, int(line.text(at))):
                raise UnreadableError
            self.step, self.is_announced = int(line.text(at)), True
            return at + 1 + is_marked
        return None

    def _detail(self, at: int) -> int | None:
        """A count, a result or a remark."""
        line, merge = self.line, self.merge
        if not merge:
            return None
        if line.kind(at) in ("number", "times") and not self._is_result(at, merge):
            value, end = line.total(at)
            if line.word(end) in ("word", "words"):  # those that hold the pair
                return end + 1
            is_count = line.kind(at) == "times" or line.word(end) in phrases.UNIT_WORDS
            is_count |= self.expects == "count" or (self.depth > 0 and not self.expects)
            merge.state("count" if is_count else "number", value)
            self.expects = ""
            return end + (line.word(end) in phrases.UNIT_WORDS)
        before_number = "number" in (line.kind(at + 1), line.kind(at + 2))
        is_label = line.word(at) in ("n", "f") and line.text(at + 1) in "=:"  # not `p u n 12`
        if (is_label or line.word(at) == "x") and before_number and not self._is_result(at, merge):
            self.expects = "count"
            return at + 1
        if self._is_result(at, merge):
            cell, end = line.token(at, is_result=True)
            merge.state("token", cell)
            self.expects = ""
            return end
        is_stranger = line.kind(at) in ("word", "quoted") and line.word(at) not in phrases.FILLERS
        if line.word(at) in phrases.REMARK_WORDS | phrases.TIE_WORDS or (
            is_stranger and self.depth
        ):
            if line.text(at) in "—–-" and (line.is_token(at + 1) and line.ends_clause(at + 2)):
                self.expects = "token" if line.kind(at + 1) != "number" else "count"
                return at + 1
            if line.text(at) in "—–-" and line.word(at + 1) in phrases.FILLERS:
                return at + 1
            return self._remark(at, merge)
        return None

    def _is_result(self, at: int, merge: Stated) -> bool:
        line = self.line
        if not line.is_token(at):
            return False
        cell, end = line.token(at, is_result=True)
        if self.depth and merge.token:
            return False
        if self.made.joins(merge.left, merge.right) & set(self.made.spell(cell)):
            return line.word(at) not in phrases.FILLERS or line.ends_clause(end)
        if line.kind(at) in ("number", "times"):
            return False
        if line.word(at) in phrases.FILLERS:
            is_last = line.ends_clause(end) and line.text(end) not in (":", "=")
            return self.expects == "token" and is_last and line.kind(at - 1) == "arrow"
        is_alone = line.text(at - 1) == ":" and line.ends_clause(end) and not self.depth
        is_short = len(cell) <= len(merge.left + merge.right) and cell != "tie"
        is_bracketed = line.text(at - 1) + line.text(end) == "()"
        is_alone |= is_bracketed and (is_short or line.kind(at) == "quoted")
        return self.expects == "token" or is_alone

    def _remark(self, at: int, merge: Stated) -> int:
        line = self.line
        end = line.closing(at) if self.depth else len(line)
        if self.depth and end == len(line):
            raise UnreadableError  # it is cut off
        words = {line.word(each) for each in range(at, end)}
        if not words & phrases.TIE_WORDS:
            if any(line.looks_like_pair(each) for each in range(at, end)):
                raise UnreadableError
            if total := line.stated_total(at, end):
                merge.state("count", total)
            elif line.has_loose_number(at, end):
                raise UnreadableError
        return end

    def _filler(self, at: int) -> int:
        line = self.line
        word = line.word(at)
        if line.kind(at) == "arrow":
            self.expects = self.expects or ("token" if self.merge else "")
        elif word in OPENING:
            self.depth += 1
        elif word in (")", "]", "}"):
            self.depth = max(0, self.depth - 1)
        elif word in (",", ";", "."):
            self.expects = ""
        elif word in phrases.FILLERS:
            self.is_announced |= word in phrases.CHOICE_WORDS
            if word in phrases.COUNT_WORDS | {"×"}:
                self.expects = "count"
            elif word in phrases.ID_WORDS:
                self.expects = "number"
            elif word in phrases.RESULT_WORDS and self.merge:
                self.expects = "token"
        elif word in phrases.TITLE_WORDS and not self.merge and line.kind(at + 1) == "number":
            return at + 2
        elif word not in (":", "|", "/", "!", "#", "-", "–", "—", "✓", "✅"):
            raise UnreadableError
        return at + 1
