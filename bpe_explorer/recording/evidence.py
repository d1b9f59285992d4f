"""Where a count comes from: the words, or passages of long words, that hold a pair or a token."""

from typing import NamedTuple

import numpy as np

from bpe_explorer.recording.history import History
from bpe_explorer.tokens.layout import MARGIN

PLACES = 7
LONGEST_WORD = 32  # base symbols; of a longer word a passage is shown
CONTEXT = 4  # tokens on either side in a passage
REACH = 64  # base symbols in which those are looked for
SPELLED_WORD = 42  # base symbols; a passage's margins hold the rest of a word up to this long


class Place(NamedTuple):
    tokens: tuple[int, ...]
    hits: tuple[int, ...]  # where in `tokens` each occurrence starts
    frequency: int  # of the word
    is_cut_before: bool = False
    is_cut_after: bool = False
    # The base symbols on either side of a passage, which complete the characters at its ends
    margins: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())

    @property
    def share(self) -> int:
        return len(self.hits) * self.frequency

    @property
    def is_whole(self) -> bool:
        return not (self.is_cut_before or self.is_cut_after)


class Evidence(NamedTuple):
    """The shares of `places` and the `rest` add up to `count`."""

    sought: tuple[int, ...]  # a pair, or one token
    count: int  # type: ignore[assignment]  # hides tuple.count, which nobody needs here
    words: int  # distinct words that hold it
    places: tuple[Place, ...]

    @property
    def rest(self) -> int:
        return self.count - sum(place.share for place in self.places)


def find_evidence(history: History, sought: tuple[int, ...], done: int) -> Evidence:
    """Find where a pair or one token stands after `done` steps."""
    starts, words, frequencies = history.occurrences(sought, done)
    places: list[Place] = []
    shown = range(0)  # the starts of occurrences that the last place shows
    for start, word, frequency in zip(starts.data, words.data, frequencies.data, strict=True):
        if start in shown:
            continue
        if len(places) == PLACES:
            break
        first, last = history.span(word)
        if last - first <= LONGEST_WORD:
            tokens, shown = tuple(history.tokens(word, done)), range(first, last)
            places.append(Place(tokens, _hits(sought, tokens), frequency))
            continue
        # No occurrence is in two passages, or the shares would not add up.
        floor = shown.stop if first <= shown.stop <= start else first
        stop = start + sum(map(history.width, sought))
        before, begin = history.read(start, max(floor, start - REACH), done, CONTEXT)
        after, end = history.read(stop, min(last, stop + REACH), done, CONTEXT)
        tokens, shown = (*before, *sought, *after), range(begin, end - (stop - start) + 1)
        margin = SPELLED_WORD if last - first <= SPELLED_WORD else MARGIN
        lead = tuple(history.symbols.data[max(first, begin - margin) : begin])
        trail = tuple(history.symbols.data[end : min(last, end + margin)])
        hits = _hits(sought, tokens)
        places.append(Place(tokens, hits, frequency, begin > first, end < last, (lead, trail)))
    count = int(frequencies.sum())
    distinct = int(np.count_nonzero(words[1:] != words[:-1])) + bool(count)
    return Evidence(sought, count, distinct, tuple(places))


def _hits(sought: tuple[int, ...], tokens: tuple[int, ...]) -> tuple[int, ...]:
    if tokens.count(sought[0]) == 1:  # as in most words
        return (tokens.index(sought[0]),)
    return tuple(at for at in range(len(tokens)) if tokens[at : at + len(sought)] == sought)
