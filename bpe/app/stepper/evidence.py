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
        self._found: dict[tuple[int, ...], tuple[range, Evidence]] = {}

    def evidence(self, sought: tuple[int, ...], done: int) -> Evidence:
        if sought not in self._occurrences:
            self._occurrences[sought] = self._history.occurrences(sought)
        if sought not in self._found or done not in self._found[sought][0]:
            self._found[sought] = self._find(sought, done)
        return self._found[sought][1]

    def _find(self, sought: tuple[int, ...], done: int) -> tuple[range, Evidence]:
        """The evidence, and the steps for which it holds."""
        history = self._history
        starts, words, since, until = self._occurrences[sought]
        now = (since <= done) & (done < until)
        comes_or_goes = np.where(since > done, since, until)[until > done]
        stale_at = int(comes_or_goes.min(initial=history.never))
        starts, words = starts[now], words[now]
        places: list[Place] = []
        shown = range(0)  # the starts of occurrences that the last place shows
        for index in range(len(starts)):
            if (start := starts.item(index)) not in shown:
                if len(places) == PLACES:
                    break
                place, shown, changes_at = self._place(
                    sought, start, words.item(index), shown, done
                )
                places.append(place)
                stale_at = min(stale_at, changes_at)
        count = int(history.frequencies[words].sum())
        distinct = int(np.count_nonzero(words[1:] != words[:-1])) + bool(count)
        return range(done, stale_at), Evidence(sought, count, distinct, tuple(places))

    def _place(
        self, sought: tuple[int, ...], start: int, word: int, earlier: range, done: int
    ) -> tuple[Place, range, int]:
        history = self._history
        first, last = history.span(word)
        width = sum(map(history.width, sought))
        if last - first <= LONGEST_WORD:
            begin, (tokens, end, changes_at) = first, history.read(first, last, done, LONGEST_WORD)
        else:
            # No occurrence is in two passages, or the shares would not add up.
            floor = max(start - REACH, earlier.stop if first <= earlier.stop <= start else first)
            ceiling = min(last, start + width + REACH)
            before, begin, changes_at = history.read(start, floor, done, CONTEXT)
            after, end, also_at = history.read(start + width, ceiling, done, CONTEXT)
            tokens, changes_at = [*before, *sought, *after], min(changes_at, also_at)
        row, size = tuple(tokens), len(sought)
        hits = tuple(
            [
                at
                for at, each in enumerate(row)
                if each == sought[0] and row[at : at + size] == sought
            ]
        )
        place = Place(row, hits, history.frequencies.item(word), begin > first, end < last)
        return place, range(begin, end - width + 1), changes_at
