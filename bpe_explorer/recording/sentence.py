"""One sentence, followed through every step of a training."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

import regex

from bpe.model import Merge
from bpe.text.alphabet import UNKNOWN, WALL
from bpe_explorer.recording.run import Run
from bpe_explorer.recording.unigram import CutHistory

SEARCHED = 100_000  # characters at the start of a corpus
SHORTEST, LONGEST = 36, 60  # bytes of a sentence that fills the picture and still fits a phone
FIRST_MERGES = 4

# A short capitalized word before a full stop is usually a title, such as "Mr."
_SENTENCE_END = regex.compile(r"[.!?][\"”’]?(?<!\b\p{Lu}\p{Ll}{0,2}\.)\K\s|[。！？।؟]\K|\n\s*\n")
_PLAIN_SENTENCE = regex.compile(r"(?!\p{Ll})[\p{L}\p{M} ,、]+[.!?。！？।؟]")


def sentence_of(text: str, run: Run) -> str:
    """Choose a short sentence of the corpus, in which the first merges can be seen."""
    made = [run.notation.text_bytes(merge.id) for merge in run.merges[:FIRST_MERGES]]

    def merit(sentence: str) -> tuple[bool, bool, int]:
        data = sentence.encode()
        is_plain = bool(_PLAIN_SENTENCE.fullmatch(sentence))
        return len(data) >= SHORTEST, is_plain, sum(token in data for token in made)

    return max(map(_opening, _SENTENCE_END.split(text[:SEARCHED])), key=merit)


def _opening(sentence: str) -> str:
    """Return as much of a sentence's first line as fits, in whole words if it has spaces."""
    line = sentence.strip().partition("\n")[0].partition("\r")[0]
    fitting = line[:LONGEST].encode()[:LONGEST].decode(errors="ignore")
    return line if fitting == line else fitting.rpartition(" ")[0] or fitting


def follow(sentence: str, run: Run) -> tuple[list[list[int]], list[int]]:
    """Return the base symbols of a sentence's words, and their `Layout.changes`."""
    assert run.alphabet is not None, "only a training has an alphabet"
    words: list[Any] = run.tokenizer.words(sentence, special_tokens=True)
    if not run.start:  # training from scratch leaves out special tokens
        words = [word for word in words if isinstance(word, str)]
    unknown = run.tokenizer.unknown_id
    symbols = [
        [unknown if unknown is not None and each == UNKNOWN else each for each in encoded]
        for encoded in map(run.alphabet.encode, words)
    ]
    if isinstance(run.history, CutHistory):
        return symbols, run.history.changes_of_new(words)
    return symbols, [number for change in _merged(symbols, run.merges) for number in change]


def _merged(words: list[list[int]], merges: Sequence[Merge]) -> Iterator[tuple[int, int, int, int]]:
    """Apply the merges in their order, and yield each join's step, start, end and token."""
    tokens = [token for word in words for token in (*word, WALL)]
    starts = list(accumulate((token != WALL for token in tokens), initial=0))
    pairs = set(pairwise(tokens))
    for step, (left, right, token, _) in enumerate(merges, start=1):
        if (left, right) not in pairs:
            continue
        at = 0
        while at < len(tokens):
            if tokens[at : at + 2] == [left, right]:
                tokens[at : at + 2] = [token]
                del starts[at + 1]
                yield step, starts[at], starts[at + 1], token
            at += 1
        pairs = set(pairwise(tokens))
