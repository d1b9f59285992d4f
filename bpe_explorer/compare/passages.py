"""A long text a passage at a time, under each tokenizer."""

import math

import regex

from bpe.baselines import AnyTokenizer, WordTokenizer
from bpe.stages import stages
from bpe.tokenizer import Tokenizer
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.figures import Panels, packed, strip
from bpe_explorer.tokens.wording import counted

PASSAGE_BYTES = 180
CONTEXT = 60  # characters on each side that are encoded too, as a token may cross the cut
LONGEST_CONTEXT = 1000


def passage_count(text: Corpus) -> int:
    return max(1, math.ceil(text.size / PASSAGE_BYTES))


def passage_span(text: Corpus, number: int) -> tuple[int, int]:
    """Return where a passage starts and ends.

    Passages count from 1 and cover the text. Each ends with a word, if one ends near.
    """

    whole = text.text

    def cut(passages: int) -> int:
        even = len(whole) * passages // passage_count(text)
        space = regex.compile(r"(?<=\S)\s|\Z").search(whole, even, even + 21)
        return space.start() if passages and space and space.start() < even + 21 else even

    return cut(number - 1), cut(number)


def tokens_between(tokenizer: AnyTokenizer, text: str, start: int, end: int) -> list[int]:
    """Return the tokens of the whole text that touch a span. A word cut in two could be unknown."""
    if isinstance(tokenizer, WordTokenizer):
        first = start if text[start : start + 1].isspace() else _word_start(text, start)
        last = end if text[end - 1 : end].isspace() else _word_end(text, end)
        return tokenizer.encode(text[first:last])
    if not isinstance(tokenizer, Tokenizer) or end - start == len(text):
        return tokenizer.encode(text[start:end])
    word_start = _word_start(text, max(0, start - CONTEXT))
    first = max(0, word_start - 1, start - LONGEST_CONTEXT)
    last = min(_word_end(text, end + CONTEXT), end + LONGEST_CONTEXT)
    # WordPiece has other tokens for a word's start, so a long word keeps its first character.
    head = text[word_start : min(word_start + 1, first)]
    start, end = start - first + len(head), end - first + len(head)
    return [
        token
        for stretch in stages(tokenizer, head + text[first:last])
        for token, begins, ends in (
            [(stretch.added, stretch.start, stretch.end)]
            if stretch.added is not None
            else [token for word in stretch.words for token in word.tokens]
        )
        if ends > start and (begins < end or ends == end)  # a marker has no width
    ]


def _word_start(text: str, at: int) -> int:
    space = regex.compile(r"(?r)\s").search(text, 0, at)
    return space.end() if space else 0


def _word_end(text: str, at: int) -> int:
    space = regex.compile(r"\s").search(text, at)
    return space.start() if space else len(text)


@remember
def passage_panels(handles: list[Handle], text: Corpus, number: int) -> bytes:
    start, end = passage_span(text, number)
    whole, strips = text.text, []
    for each in handles:
        ids = tokens_between(each.notation.tokenizer, whole, start, end)
        summary = counted(len(ids), "token") + (" here" if passage_count(text) > 1 else "")
        strips.append(
            strip(
                ids,
                each.notation,
                title=each.label,
                summary=summary,
                colour=each.colour,
                show="text",
            )
        )
    return packed(Panels(strips))
