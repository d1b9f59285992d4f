"""Normalize text and split it into words. No merge ever crosses a split."""

import re
from functools import cache

import regex

from bpe.settings import Settings, Split
from bpe.text import utf8

_UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
# A run of whitespace leaves its last space to the word that follows.
_SPACES = r"\s+(?!\S)|\s+"

# No possessive quantifiers: Hugging Face reads `{1,3}+` differently, and exports would be wrong.
PATTERNS: dict[Split, str] = {
    "space": rf" ?\S+|{_SPACES}",
    "words": r"\S+",
    "gpt2": rf"'s|'t|'re|'ve|'m|'ll|'d| ?\p{{L}}+| ?\p{{N}}+| ?[^\s\p{{L}}\p{{N}}]+|{_SPACES}",
    "gpt4": "|".join(
        [
            _CONTRACTION,
            _LEAD + r"\p{L}+",
            r"\p{N}{1,3}",
            r" ?[^\s\p{L}\p{N}]+[\r\n]*",
            r"\s*[\r\n]+",
            _SPACES,
        ]
    ),
    "gpt4o": "|".join(
        [
            f"{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTION}?",
            f"{_LEAD}{_UPPER}+{_LOWER}*{_CONTRACTION}?",
            r"\p{N}{1,3}",
            r" ?[^\s\p{L}\p{N}]+[\r\n/]*",
            r"\s*[\r\n]+",
            _SPACES,
        ]
    ),
    "none": r"[\s\S]+",
}


def normalize(text: str, settings: Settings) -> str:
    if settings.lowercase:
        text = text.lower()
    if settings.strip_punctuation:
        text = regex.sub(r"\p{P}+", "", text)
    return text


def split_words(text: str, settings: Settings) -> list[str]:
    """The words of `text`, in order.

    >>> split_words("It's  low.", Settings(split="gpt2"))
    ['It', "'s", ' ', ' low', '.']
    """
    utf8(text)  # refuses a lone surrogate while its position is still known
    text, pattern = normalize(text, settings), PATTERNS[settings.split]
    if text.isascii():
        return _for_ascii(pattern).findall(text)
    # Holding the interpreter lock is faster than releasing it around each short match.
    return regex.findall(pattern, text, concurrent=False)


@cache
def _for_ascii(pattern: str) -> re.Pattern[str]:
    """The same split for `re`, which is nearly twice as fast but has no Unicode properties."""

    def spelled_out(character_class: re.Match[str]) -> str:
        members = regex.findall(character_class[0], "".join(map(chr, range(128))))
        return f"[{re.escape(''.join(members))}]"

    return re.compile(re.sub(r"\[.*?\]|\\p\{\w+\}|\\[sS]", spelled_out, pattern))
