"""Where a count comes from: the words, or passages of long words, that hold a pair or a token."""

from typing import NamedTuple

import numpy as np

from bpe.app.stepper.history import History, Occurrences

PLACES = 7
LONGEST_WORD = 32  # base symbols; of a longer word a passage is shown
CONTEXT = 4  # tokens on either side in a passage
REACH = 64  # base symbols in which those are looked for


class Place(NamedTuple):
    tokens: tuple[int, ...]
    hits: tuple[int, ...]  # where in `tokens` each occurrence starts
    frequency: int  # of the word
    is_cut_before: bool = False
    is_cut_after: bool = False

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


class Finder:
    """Finds evidence for steps in rising order. Most of it stays the same for many steps."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._occurrences: dict[tuple[int, ...], Occurrences] = {}
        # Each with the step at which it stops being true.
        self._found: dict[tuple[int, ...], tuple[Evidence, int]] = {}
        self._words: dict[int, tuple[tuple[int, ...], int]] = {}

    def evidence(self, sought: tuple[int, ...], done: int) -> Evidence:
        found = self._found.get(sought)
        if not found or done >= found[1]:
            found = self._found[sought] = self._find(sought, done)
        return found[0]

    def _find(self, sought: tuple[int, ...], done: int) -> tuple[Evidence, int]:
        known = self._occurrences.get(sought)
        if not known or done >= known.more_at:
            known = self._occurrences[sought] = self._history.occurrences(sought, done)
        starts, words, frequencies, until = known.table.compress(known.table[3] > done, axis=1)
        stale_at = int(until.min(initial=known.more_at))
        places: list[Place] = []
        shown = range(0)  # the starts of occurrences that the last place shows
        for start, word, frequency in zip(starts.data, words.data, frequencies.data, strict=True):
            if start in shown:
                continue
            if len(places) == PLACES:
                break
            first, last = self._history.span(word)
            if last - first <= LONGEST_WORD:
                (tokens, changes_at), shown = self._word(first, last, done), range(first, last)
                places.append(Place(tokens, _hits(sought, tokens), frequency))
            else:
                # No occurrence is in two passages, or the shares would not add up.
                floor = shown.stop if first <= shown.stop <= start else first
                tokens, changes_at, shown, end = self._passage(sought, start, floor, last, done)
                cuts = shown.start > first, end < last
                places.append(Place(tokens, _hits(sought, tokens), frequency, *cuts))
            stale_at = min(stale_at, changes_at)
        count = int(frequencies.sum())
        distinct = int(np.count_nonzero(words[1:] != words[:-1])) + bool(count)
        return Evidence(sought, count, distinct, tuple(places)), stale_at

    def _word(self, first: int, last: int, done: int) -> tuple[tuple[int, ...], int]:
        known = self._words.get(first)
        if not known or done >= known[1]:
            tokens, _, changes_at = self._history.read(first, last, done, LONGEST_WORD)
            known = self._words[first] = tuple(tokens), changes_at
        return known

    def _passage(
        self, sought: tuple[int, ...], start: int, floor: int, last: int, done: int
    ) -> tuple[tuple[int, ...], int, range, int]:
        """Its tokens, the step that changes them, the starts that it shows, and its end."""
        read, width = self._history.read, sum(map(self._history.width, sought))
        before, begin, changes_at = read(start, max(floor, start - REACH), done, CONTEXT)
        after, end, also_at = read(start + width, min(last, start + width + REACH), done, CONTEXT)
        return (
            (*before, *sought, *after),
            min(changes_at, also_at),
            range(begin, end - width + 1),
            end,
        )


def _hits(sought: tuple[int, ...], tokens: tuple[int, ...]) -> tuple[int, ...]:
    if tokens.count(sought[0]) == 1:  # as in most words
        return (tokens.index(sought[0]),)
    return tuple(at for at in range(len(tokens)) if tokens[at : at + len(sought)] == sought)
