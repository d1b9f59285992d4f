"""Word-and-count tables, as textbooks print them."""

import regex

from bpe.app.server import limits
from bpe.errors import InputError

MARKERS = ("</w>", "_")
LONGEST_ROW = 200

_SPACED_OUT = r"\w(?: \w)*(?: </w>)?"  # `l o w </w>`
_BARE = r"""[^\s()\[\]{}"'‘’“”,:;|=]+(?:['’]\w+)?"""
_QUOTED = rf"""['"‘“](?P<word>{_SPACED_OUT}|[^\s'"]+(?:'\w+)?)['"’”]"""
_WORD = rf"(?:{_QUOTED}|(?P<word>{_BARE}|{_SPACED_OUT}))"
_COUNT = r"(?P<count>[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})"
_BETWEEN = r"(?:\s*(?:[:,;=×|(→]|->)\s*|\s+(?:x|[-–]\s)\s*|\s+)"
_OPENING = r"(?:[0-9]+[.)]\s+|[-*•]\s+|(?:\w+\s*=\s*)?(?:Counter\()?[\[{])?[(|\s]*"
_CLOSING = r"(?:\s*times)?[\]})|,;\s]*"
_ROWS = [
    regex.compile(rf"\s*{_OPENING}{_WORD}{_BETWEEN}{_COUNT}{_CLOSING}"),
    regex.compile(rf"\s*{_OPENING}{_COUNT}{_BETWEEN}{_WORD}{_CLOSING}"),
]
# A word with punctuation of its own is taken only where nothing else could be meant.
_PLAIN_ROW = regex.compile(rf"\s*(?P<word>[^\s0-9]+)\s+{_COUNT}\s*")
_HEADER = regex.compile(r"(?i)\W*(?:(?:words?|tokens?|counts?|freq\w*)\W*){2}|[-|:\s\[\]{}]*")
_NEXT_ROW = regex.compile(r"(?<=[0-9)]|times)[,;](?![0-9])")


def read_word_counts(table: str) -> tuple[list[tuple[str, int]], str]:
    r"""Words with their counts, and the end-of-word marker if every word ends in one.

    >>> read_word_counts("5 l o w _\n2 l o w e r _")
    ([('low', 5), ('lower', 2)], '_')
    """
    limits.check_trial_text(table)
    counts = []
    for number, line in enumerate(table.splitlines(), start=1):
        if len(line) < 80 and _HEADER.fullmatch(line):
            continue
        rows = [_row(part) for part in _NEXT_ROW.split(line) if part.strip()]
        if None in rows:
            rows = [_row(line)]
        if None in rows:
            raise InputError(
                f"Line {number} (“{line[:40]}”) is not a word and a whole number. "
                "Write each row like this: low 5"
            )
        counts += [row for row in rows if row]
    if not counts:
        raise InputError("The table is empty. Write one word and its count on each line: low 5")
    for marker in MARKERS:
        if all(word.endswith(marker) and word != marker for word, _ in counts):
            return [(word.removesuffix(marker), count) for word, count in counts], marker
    return counts, ""


def _row(text: str) -> tuple[str, int] | None:
    for pattern in (*_ROWS, _PLAIN_ROW):
        if len(text) < LONGEST_ROW and (match := pattern.fullmatch(text)):
            return match["word"].replace(" ", ""), int(match["count"].replace(",", ""))
    return None
