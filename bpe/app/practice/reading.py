"""Tokens and merge lists as students write them."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import regex

from bpe.alphabet import UNKNOWN, UNKNOWN_SPELLING, Alphabet
from bpe.app.stepper.notation import look, plain
from bpe.errors import InputError
from bpe.formats.byte_level import from_visible
from bpe.tokenizer import Merge

LONGEST_LIST = 200
LONGEST_LINE = 200

_QUOTED = r"""b?'(?:\\.|[^'\\])+'|b?"(?:\\.|[^"\\])+"|[‘“’”][^‘“’”]+[’”]"""
_BRACKETED = r"\S*?⟨[^⟩]+⟩\S*?"
_TOKEN = rf"(?:{_QUOTED}|{_BRACKETED}|\S+?)"
_NUMBERING = (
    r"(?:(?i:merge|step|rule|round|iteration)\s*)?[#(]?[0-9]+(?:/[0-9]+)?"
    r"(?:[.):]\s*|\s+[-–]\s+|\s+)|[-*•]\s+"
)
_RESULT = rf"\s*(?:-+>|=>|→|⇒|=|:(?!\s*[0-9]))\s*(?P<result>{_TOKEN})"
_COUNT = (
    r"(?:\s*[:,]\s*|\s+)[(\[]?(?i:count|freq\w*|[x×])?[\s:=]*(?P<count>[0-9]{1,9})"
    r"(?:\s*(?:times|occurrences|[x×]))?[)\]]?"
)
_REMARK = r"\s+\(.*\).*"
_FORMS = [
    regex.compile(
        rf"{numbering}{before}{opening}(?P<left>{_TOKEN}){between}(?P<right>{_TOKEN}){closing}"
        rf"{after}{end}"
    )
    for end in (r"[,;.\]}]?", "")
    for numbering in (rf"(?:{_NUMBERING})", "")
    for before, after in (
        ("", rf"(?:{_RESULT})?(?:{_COUNT}|{_REMARK})?"),
        (rf"(?P<result>{_TOKEN})\s*=\s*", ""),
    )
    for opening, closing in ((r"[\[{]?[(\[]\s*", r"\s*[)\]]"), (r"\[?['\"]", "['\"]"), ("", ""))
    for between in (r"\s*\+\s*", r"\s*,\s*", r"\s+(?:and\s+)?")
]
_NO_MERGE = regex.compile(r"[\[\]{}]?|#version.*|[\p{L} ]{5,}:|```\w*|\w+\s*=\s*[\[{]")
_BETWEEN_BRACKETS = regex.compile(r"(?<=[)\]](?::\s*[0-9]+)?)\s*,?\s*(?=[(\[])")
# As the app writes a rule, where quotes and brackets are tokens like any other.
_OUR_FORM = regex.compile(r"(\S+) \+ (\S+) = (\1\2)")


class Reading(NamedTuple):
    left: str
    right: str
    result: str | None
    stated_count: str | None


def read_merge_list(text: str) -> list[list[Reading]]:
    """For each merge, the ways to read it. `+ ,` or `1 2 3` is settled later, by the corpus."""
    merges = []
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if _NO_MERGE.fullmatch(line):
            continue
        entries = _entries(_tidy(line))
        if not all(entries):
            raise unreadable(f"Line {number} (“{line[:40]}”)")
        merges += entries
        if len(merges) > LONGEST_LIST:
            raise InputError(f"Check at most {LONGEST_LIST} merges at a time.")
    if not merges:
        raise unreadable("This")
    return merges


def unreadable(what: str) -> InputError:
    return InputError(
        f"{what} could not be read as a merge. "
        "Write two tokens, such as e s or e + s -> es, with ␣ for a space."
    )


def _tidy(line: str) -> str:
    line = regex.sub(r"^\w+\s*=\s*(?=[\[{])", "", line)  # merges = [
    line = regex.sub(r"`([^`]+)`", r"\1", line)
    # A space written as itself: `( , low)` and `+ low`.
    return regex.sub(r"(?<=\() (?=,)|^(?=\+ +\w\w+$)", "␣", line)


def _entries(line: str) -> list[list[Reading]]:
    """A line is one merge, unless it reads better as several."""
    if ours := _OUR_FORM.fullmatch(line):
        return [[Reading(ours[1], ours[2], ours[3], None)]]
    if all(entries := [_readings(entry) for entry in _BETWEEN_BRACKETS.split(line)]):
        best = entries[0][0]
        if len(entries) > 1 or not regex.search("[,;+]", best.left + best.right):
            return entries
    splits = ([_readings(entry) for entry in regex.split(at, line)] for at in (r"[,;]\s+", "[,;]"))
    return next((entries for entries in splits if entries[1:] and all(entries)), [_readings(line)])


def _readings(entry: str) -> list[Reading]:
    """Those that take the least punctuation for part of a token come first."""
    if len(entry) > LONGEST_LINE:
        return []
    found = (match.groupdict() for form in _FORMS if (match := form.fullmatch(entry)))
    readings = (
        Reading(each["left"], each["right"], each["result"], each.get("count")) for each in found
    )
    return sorted(readings, key=lambda each: len(unquoted(each.left) + unquoted(each.right)))


class TokenNames:
    """Finds the tokens that a student may mean."""

    def __init__(self, alphabet: Alphabet, merges: Iterable[Merge] = ()) -> None:
        self._spellings: list[bytes] = []
        self._by_spelling: dict[bytes, list[int]] = defaultdict(list)
        self._by_spelling[UNKNOWN_SPELLING].append(UNKNOWN)
        for spelling in alphabet.spellings:
            self._add(spelling)
        for merge in merges:
            self.learn(merge)

    def learn(self, merge: Merge) -> None:
        self._add(self._spellings[merge.left] + self._spellings[merge.right])

    def _add(self, spelling: bytes) -> None:
        for name in {spelling, plain(look(spelling)).encode()}:
            self._by_spelling[name].append(len(self._spellings))
        self._spellings.append(spelling)

    def meanings(self, written: str) -> list[int]:
        """Tokens spelled so, most literal first; failing those, the token with this id."""
        spelled = [
            token for name in _spellings(written) for token in self._by_spelling.get(name, ())
        ]
        is_id = regex.fullmatch("[0-9]{1,9}", written) and int(written) < len(self._spellings)
        return list(dict.fromkeys(spelled)) or ([int(written)] if is_id else [])

    def read_sequence(self, text: str, separator: str) -> list[tuple[str, list[int]]]:
        """Each token in a row of them, as written and with its meanings."""
        items = regex.findall(rf"{_QUOTED}|(?:⟨[^⟩]+⟩|(?!{separator}).)+", text)
        return [(item, self.meanings(item)) for item in items]


def unquoted(written: str) -> bytes:
    if not regex.fullmatch(_QUOTED, written):
        return written.encode()
    if written.isascii() and "\\" in written:
        with suppress(ValueError, SyntaxError):
            value = ast.literal_eval(written)
            return value if isinstance(value, bytes) else str(value).encode()
    return written.removeprefix("b")[1:-1].encode()


def _spellings(written: str) -> Iterable[bytes]:
    yield written.encode()
    bare = unquoted(written)
    yield bare
    text = bare.decode(errors="ignore")
    yield regex.sub("^_|[␣▁·Ġ]|^<?space>?$", " ", text).encode()
    with suppress(ValueError):  # text that reads like the marker is written by code point
        yield regex.sub(r"⟨U\+([0-9A-F]{4,5})⟩", lambda code: chr(int(code[1], 16)), text).encode()
    with suppress(ValueError):
        yield from_visible(text)
    if regex.fullmatch("(?:[89A-F][0-9A-F] ?)+", text) and not text.isdigit():
        yield bytes.fromhex(text)
