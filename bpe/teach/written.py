"""Tokens and merge lists as students write them."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import regex

from bpe.alphabet import UNKNOWN, UNKNOWN_SPELLING, Alphabet
from bpe.byte_level import from_visible
from bpe.errors import InputError
from bpe.teach.notation import look, plain, visible
from bpe.tokenizer import Merge

LONGEST_LIST = 200
LONGEST_LINE = 200

_QUOTED = r"""b?'(?:\\.|[^'\\])+'|b?"(?:\\.|[^"\\])+"|[‘“’”][^‘“’”]+[’”]"""
_BRACKETED = r"\S*?⟨[^⟩]+⟩\S*?"
_TOKEN = rf"(?:{_QUOTED}|{_BRACKETED}|\S+?)"
_NUMBERING = r"(?:(?i:merge|step|rule)\s*)?#?[0-9]+(?:[.):]\s*|\s+)|[-*•]\s+"
_RESULT = rf"\s*(?:-+>|=>|→|⇒|=|:(?!\s*[0-9]))\s*(?P<result>{_TOKEN})"
_COUNT = r"(?:\s*[:,]\s*|\s+)[(\[]?(?i:count|freq\w*|[x×])?[\s:=]*[0-9]+(?:\s*times|[x×])?[)\]]?"
_FORMS = [
    regex.compile(
        rf"{numbering}{opening}(?P<left>{_TOKEN}){between}(?P<right>{_TOKEN}){closing}"
        rf"(?:{_RESULT})?(?:{_COUNT})?{end}"
    )
    for end in (r"[,;.\]]?", "")
    for numbering in (rf"(?:{_NUMBERING})", "")
    for opening, closing in ((r"\[?[(\[]\s*", r"\s*[)\]]"), ("", ""))
    for between in (r"\s*\+\s*", r"\s*,\s*", r"\s+")
]


class Reading(NamedTuple):
    left: str
    right: str
    result: str | None


def read_merge_list(text: str) -> list[list[Reading]]:
    """For each merge, the ways to read it. `+ ,` or `1 2 3` is settled later, by the corpus."""
    merges = []
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if line in ("", "[", "]") or line.startswith("#version"):
            continue
        for separator in (r"(?<=\))\s*,\s*(?=\()", r"[,;]\s+", r"\n"):
            entries = [_readings(entry) for entry in regex.split(separator, line)]
            if all(entries) and (len(entries) > 1 or separator == r"\n"):
                merges += entries
                break
        else:
            raise InputError(
                f"Line {number} ({visible(line[:40])}) is not a merge. "
                "Write two tokens, such as e s or e + s -> es, with ␣ for a space."
            )
        if len(merges) > LONGEST_LIST:
            raise InputError(f"Check at most {LONGEST_LIST} merges at a time.")
    return merges


def _readings(entry: str) -> list[Reading]:
    if len(entry) > LONGEST_LINE:
        return []
    matches = (form.fullmatch(entry) for form in _FORMS)
    return [Reading(*match.group("left", "right", "result")) for match in matches if match]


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
    yield regex.sub("^_|[␣▁·Ġ]", " ", text).encode()
    with suppress(ValueError):
        yield from_visible(text)
    if regex.fullmatch("(?:[89A-F][0-9A-F] ?)+", text) and not text.isdigit():
        yield bytes.fromhex(text)
