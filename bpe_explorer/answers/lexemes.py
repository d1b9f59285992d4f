"""A line of a merge list as words and signs, and the ways that two of them make a pair."""

import re

import regex

from bpe_explorer.answers import phrases
from bpe_explorer.answers.spelling import HEX_BYTE, QUOTED, MadeSoFar, as_cell, unquoted

OPENING = ("(", "[", "{")
Found = tuple[str, str, int]  # left, right, and the index after them

_ENDS = r"""(?=[\s()\[\]{},;:+=|→/-]|[.!](?:\s|$)|$)"""
_LEXEME = regex.compile(
    rf"(?P<quoted>(?:{QUOTED})(?!\w))"
    r"|(?P<arrow>-{1,3}>|={1,2}>|<-|:=|[=→⇒⟶↦➜➔➡←]\ufe0f?)"
    rf"|(?P<times>[x×][0-9]{{1,9}}|[0-9]{{1,9}}[x×]){_ENDS}"
    rf"|(?P<number>[0-9]{{1,12}}){_ENDS}"
    r"|(?P<word>(?:⟨[^⟨⟩]{1,400}⟩|\[(?i:space|sp)\]|U\+(?=[0-9A-F]{4})"
    r"|(?!-{1,3}>|<-|[.!](?:\s|$))[^\s()\[\]{},;:+=|→⇒⟶↦➜➔➡←])++)"
    r"|(?P<sign>\S)"
)
_CODE = regex.compile(rf"{HEX_BYTE}$|^[c-f][0-9]$|^[89][a-f]$|^[A-Z]{{3}}|^VS16")
# Wide signs, and the arrows that Word makes of `-->` and `==>`.
_OTHER_SIGNS = str.maketrans("（），：＋；\uf0e0\uf0e8🡪🡺", "(),:+;→→→→")
_LONGEST_RUN = 12  # words in one token, such as `の E3 81`


class Lexemes:
    def __init__(self, text: str, made: MadeSoFar) -> None:
        text = re.sub(r"(?<=\() (?=,)|^(?=\+ +\w\w+$)", "␣", text)  # a space, typed as itself
        text = re.sub(r"[<⟨](\w{1,20}, ?\w{1,20})[>⟩]", r"(\1)", text.translate(_OTHER_SIGNS))
        self._all = [(each.lastgroup or "", each[0]) for each in _LEXEME.finditer(text)]
        self._codes = {at for at, (_, each) in enumerate(self._all) if _CODE.search(each)}
        self._made = made

    def __len__(self) -> int:
        return len(self._all)

    def kind(self, at: int) -> str:
        return self._all[at][0] if 0 <= at < len(self._all) else "edge"

    def text(self, at: int) -> str:
        return self._all[at][1] if 0 <= at < len(self._all) else "\n"

    def word(self, at: int) -> str:
        return self.text(at).lower()

    def cell(self, at: int) -> str:
        return unquoted(self.text(at)) if self.kind(at) == "quoted" else self.text(at)

    def is_token(self, at: int) -> bool:
        return self.kind(at) in ("word", "quoted", "number", "times")

    def starts_clause(self, at: int) -> bool:
        before = self.word(at - 1)
        return not self.is_token(at - 1) or before in phrases.CHOICE_WORDS | {
            "pair",
            "is",
            "-",
            "/",
        }

    def ends_clause(self, at: int) -> bool:
        return not self.is_token(at) and self.text(at) != "+"

    def token(self, at: int, is_result: bool = False) -> tuple[str, int]:
        """One lexeme, or several where they are bytes or names that make one token."""
        if at not in self._codes and at + 1 not in self._codes:
            return self.cell(at), at + 1
        end = at + 1
        while end in self._codes and end - at < _LONGEST_RUN:
            end += 1
        end += self.kind(end) == "word"
        for last in range(end, at + 1, -1):
            run = " ".join(map(self.text, range(at, last)))
            are_codes = at in self._codes and last - 1 in self._codes
            if (are_codes and (is_result or self.text(last) == "+")) or run in self._made:
                return run, last
        return self.cell(at), at + 1

    def pair(self, at: int, may_be_bare: bool, is_sure: bool = False) -> Found | None:
        """`is_sure`: a merge is due here, so its words need not look like tokens."""
        if self.text(at) in OPENING:
            found = self._two(at + 1, (",", "+", ";", "")) or self._in_one_quote(at + 1)
            if found and self.text(found[2]) in (")", "]", "}") and self._are_tokens(at + 1, found):
                return *found[:2], found[2] + 1
            return None
        if found := self._two(at, ("+",)):
            return found if self.text(found[2]) != "+" else None
        both_quoted = self.kind(at) == "quoted" and "quoted" in map(self.kind, (at + 1, at + 2))
        if not self.is_token(at) or not (may_be_bare or both_quoted):
            return None
        for joiners in (("and", "with", "&"), (",",), ("",), ("-", "|", "/")):
            found = self._two(at, joiners)
            if not found or not self._are_tokens(at, found) or not self._stands_alone(at, found):
                continue
            if is_sure or both_quoted or self._are_likely(*found[:2]):
                return found
        return self._in_one_quote(at)

    def joined_pair(self, at: int) -> Found | None:
        if self.kind(at) in ("word", "quoted") and self.ends_clause(at + 1):
            left, hyphen, right = self.cell(at).partition("-")
            if hyphen and left in self._made and right in self._made:
                return left, right, at + 1
            cuts = self._made.cuts(self.cell(at))
            if len(cuts) == 1:
                return *cuts[0], at + 1
        return None

    def names_a_pair(self, at: int) -> bool:
        """`es = ...`, as opposed to `pair = ...` and `2: ...`."""
        if not self.is_token(at) or self.word(at) in phrases.FILLERS | phrases.TITLE_WORDS:
            return False
        return self.text(at + 1) in ("=", "←", "<-", ":=") or (
            self.text(at + 1) in (":", "(")
            and bool(self._made.cuts(self.cell(at)))
            and not re.search(r"\d", self.text(at))
        )

    def looks_like_pair(self, at: int) -> bool:
        found = self._two(at, ("+", ",", "and", "with", ""))
        if not found or any(each.isdecimal() for each in found[:2]):
            return False
        is_prose = {self.word(at), self.word(found[2] - 1)} <= phrases.FILLERS
        if self.text(at + 1) == "+" and self.kind(found[2]) != "number":
            return True
        return not is_prose and all(each in self._made for each in found[:2])

    def total(self, at: int) -> tuple[str, int]:
        """A number, or what a sum such as `10 + 5 = 15` comes to."""
        value, end = int(self.text(at).strip("x×")), at + 1
        if self.text(end) == "," and re.fullmatch("[0-9]{3}", self.text(end + 1)):
            return f"{value}{self.text(end + 1)}", end + 2
        while self.text(end) == "+" and self.kind(end + 1) == "number":
            value, end = value + int(self.text(end + 1)), end + 2
        if end > at + 1 and self.text(end) == "=" and self.kind(end + 1) == "number":
            return self.text(end + 1), end + 2
        return str(value), end

    def stated_total(self, start: int, end: int) -> str:
        """The count that a remark gives: after its last `=`, or as its only number."""
        numbers = [at for at in range(start, end) if self.kind(at) == "number"]
        if not numbers:
            return ""
        last = numbers[-1]
        if len(numbers) > 1:
            equals = sum(self.text(at) == "=" for at in range(start, end))
            return self.text(last) if self.text(last - 1) == "=" and equals == 1 else ""
        is_labelled = self.word(last + 1) in phrases.UNIT_WORDS or any(
            self.word(at) in phrases.COUNT_WORDS for at in (last - 1, last - 2)
        )
        return self.text(last) if is_labelled or last + 1 == end == start + 2 else ""

    def has_loose_number(self, start: int, end: int) -> bool:
        """A remark's only number may be a count, unless it counts words or is a size."""
        numbers = [at for at in range(start, end) if re.match(r"-?[0-9]", self.text(at))]
        words = set(map(self.word, range(start, end)))
        return len(numbers) == 1 and not words & {"word", "words", "size", "vocab", "vocab_size"}

    def closing(self, at: int) -> int:
        """The bracket that ends the remark at `at`."""
        depth = 0
        for end in range(at, len(self)):
            depth += (self.text(end) in OPENING) - (self.text(end) in (")", "]", "}"))
            if depth < 0:
                return end
        return len(self)

    def _two(self, at: int, joiners: tuple[str, ...]) -> Found | None:
        if self.is_token(at):
            left, middle = self.token(at)
            for joiner in joiners:
                start = middle + bool(joiner)
                if joiner in ("", self.word(middle)) and self.is_token(start):
                    return left, *self.token(start)
        return None

    def _in_one_quote(self, at: int) -> Found | None:
        """`'u g'`, as in a tokenizer.json."""
        if self.kind(at) == "quoted":
            halves = self.text(at).removeprefix("b")[1:-1].split(" ")
            if len(halves) == 2 and all(halves):
                return as_cell(halves[0]), as_cell(halves[1]), at + 1
        return None

    def _are_tokens(self, at: int, found: Found) -> bool:
        """Not `count 9`, `hug 10` or `the pair`."""
        left, right, end = found
        if self.kind(at) == self.kind(end - 1) == "quoted":
            return True
        if left in self._made and right in self._made:
            return not (left == "x" and right.isdecimal() and at > 1)
        words = {self.word(at), self.word(end - 1)}
        if any(len(word) > 3 for word in words & (phrases.FILLERS | phrases.TITLE_WORDS)):
            return False
        return left.isdecimal() == right.isdecimal() and not words <= phrases.FILLERS

    def _stands_alone(self, at: int, found: Found) -> bool:
        """Not two of a longer row, such as `h u g` or `b, g, h`."""
        left, right, end = found
        after = end + (self.text(end) == "," == self.text(at + 1))
        if not self.is_token(after):
            return self.text(after) != "+"
        is_result = self._made.joins(left, right) & set(self._made.spell(self.cell(after)))
        is_detail = self.kind(after) in ("number", "times") or self.word(after) == "x"
        is_prose = len(self.text(after)) > 1 and self.word(after) in (
            phrases.FILLERS | phrases.REMARK_WORDS
        )
        return bool(is_result) or is_detail or is_prose or self.text(after) in "#%—–-×/"

    def _are_likely(self, left: str, right: str) -> bool:
        """Whether two bare words are meant as tokens, right or wrong, and not as prose."""
        if left.isdecimal() and right.isdecimal():
            return True
        made = [each in self._made for each in (left, right)]
        if all(made):
            return True
        if {left.lower(), right.lower()} & phrases.FILLERS or left.istitle():
            return False
        return any(made) or all(map(self._made.cuts, (left, right)))
