"""A long text a passage at a time, under each tokenizer."""

import math
import re

import numpy as np
import regex
from numpy.typing import NDArray

from bpe.stages import stages
from bpe_explorer.charts.chart import LOSES_TEXT
from bpe_explorer.compare.scores import Score
from bpe_explorer.compare.texts import Texts
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.server.scheduling import turn_for
from bpe_explorer.tokens.figures import Panels, Strip, packed, strip
from bpe_explorer.tokens.wording import counted

PASSAGE_BYTES = 180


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


def tokens_between(handle: Handle, text: str, start: int, end: int) -> list[int]:
    """Return those tokens of the whole text that touch a span."""
    tokenizer = handle.notation.tokenizer
    if tokenizer.unit in ("character", "byte") or end - start == len(text):
        return tokenizer.encode(text[start:end])
    settings = tokenizer.settings
    if settings and (settings.pattern or settings.split == "none"):
        first, last = 0, len(text)  # a token may depend on text at any distance
    else:
        # Every other split starts afresh at a word, so one whole word on each side is enough.
        before = regex.compile(r"(?r)\s?\S++\s++\S*+").match(text, 0, start)
        after = regex.compile(r"\S*+\s++\S++").match(text, end)
        first, last = before.start() if before else 0, after.end() if after else len(text)
    with turn_for(last - first):
        ids, begins, ends = _located(handle, text[first:last])
    start, end = start - first, end - first
    touching = (ends > start) & ((begins < end) | (ends == end))  # a marker has no width
    return list(map(int, ids[touching]))


@remember
def _located(handle: Handle, text: str) -> NDArray[np.int32]:
    """Return three rows: a text's ids, and the characters at which they begin and end."""
    notation, tokenizer, data = handle.notation, handle.notation.tokenizer, text.encode()
    ids = handle.encode(text)
    if tokenizer.unit == "word":
        spans = np.array([word.span() for word in re.finditer(r"\S+", text)]).reshape(-1, 2)
        return np.array([ids, *spans.T], np.int32)
    sizes = {token: len(notation.text_bytes(token)) for token in set(ids)}
    edges = np.cumsum([0, *map(sizes.__getitem__, ids)])
    if edges[-1] == len(data):
        # The tokens spell the text, so their lengths place them. That is quick on a whole book.
        characters = np.flatnonzero(np.frombuffer(data + b" ", np.uint8) >> 6 != 0b10)
        begins = characters.searchsorted(edges[:-1], "right") - 1
        return np.array([ids, begins, characters.searchsorted(edges[1:])], np.int32)
    traced = [
        token
        for stretch in stages(handle.tokenizer, text)
        for token in (
            [(stretch.added, stretch.start, stretch.end)]
            if stretch.added is not None
            else [token for word in stretch.words for token in word.tokens]
        )
    ]
    return np.array(traced, np.int32).reshape(-1, 3).T.copy()


@remember
def passage_panels(
    handles: list[Handle], scores: list[Score], texts: Texts, number: int
) -> list[bytes]:
    """Make a row for each tokenizer: its tokens of a passage, beside those of any new text.

    The last tokenizer comes first, since the long rows of characters and bytes say least.
    """
    rows = []
    for handle, score in zip(handles, scores, strict=True):
        title = f"{LOSES_TEXT} {score.name}" if score.is_lossy else score.name
        strips = [_passage(handle, texts.measured, number, title, score.colour)]
        if texts.beside:
            strips.append(_passage(handle, texts.beside, 1, texts.beside.name, score.colour))
        rows.append(packed(Panels(strips, least_width=320)))
    return rows[::-1]


def _passage(handle: Handle, text: Corpus, number: int, title: str, colour: str) -> Strip:
    notation, ids = handle.notation, tokens_between(handle, text.text, *passage_span(text, number))
    summary = counted(len(ids), "token") + (" here" if passage_count(text) > 1 else "")
    if unknown := sum(token == notation.tokenizer.unknown_id for token in ids):
        summary += f", {unknown:,} unknown"
    return strip(ids, notation, "text", title=title, summary=summary, colour=colour)
