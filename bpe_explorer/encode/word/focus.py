"""The word that is being explained, or in a long word the tokens around the chosen one."""

from typing import NamedTuple

from bpe.notation import Notation
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.picker.handle import Handle

WHOLE_WORD_BYTES = 30
WINDOW_BYTES = 18
SEARCHED_TOKENS = 60  # for a word to open on
TELLING_MERGES = range(2, 8)  # enough to show their order, and few enough for one screen


class Focus(NamedTuple):
    word: str | int
    tokens: range  # of the text
    whole: range  # all of the word's

    @property
    def within_word(self) -> slice:
        return slice(self.tokens.start - self.whole.start, self.tokens.stop - self.whole.start)


def focus_on(encoding: Encoding, notation: Notation, token: int) -> Focus:
    word = encoding.word_of(token)
    whole = encoding.tokens_of(word)

    def size(start: int, stop: int) -> int:
        return len(notation.text_of(encoding.ids[start:stop]))

    def splits_a_character(at: int) -> bool:
        return whole.start < at < whole.stop and encoding.starts[at] < encoding.ends[at - 1]

    if len(whole) <= WHOLE_WORD_BYTES and size(whole.start, whole.stop) <= WHOLE_WORD_BYTES:
        return Focus(encoding.words[word], whole, whole)
    start, stop = token, token + 1
    for _ in range(WINDOW_BYTES):
        stop += stop < whole.stop and size(start, stop + 1) <= WINDOW_BYTES
        start -= start > whole.start and size(start - 1, stop) <= WINDOW_BYTES
    for _ in range(3):  # a character has up to four bytes
        start, stop = start - splits_a_character(start), stop + splits_a_character(stop)
    return Focus(encoding.words[word], range(start, stop), whole)


def most_telling(encoding: Encoding, chosen: Handle) -> int:
    """Return the first token of the early word that has the most to show."""
    model, notation, ids = chosen.tokenizer.model, chosen.notation, encoding.ids
    words = range(encoding.word_of(min(len(ids), SEARCHED_TOKENS) - 1) + 1)

    def interest(word: range) -> tuple[bool, bool, int, int]:
        first = word[:WHOLE_WORD_BYTES]
        merges = sum(len(notation.text_bytes(ids[token])) - 1 for token in first)
        characters = encoding.ends[word[-1]] - encoding.starts[word[0]]
        has_ladder = model.applies_merges and merges in TELLING_MERGES and characters > 2
        is_kept_apart = word[0] > 0 and model.rank(ids[word[0] - 1], ids[word[0]]) is not None
        # Cuts between letters teach more than those between the bytes of one emoji.
        cuts = len(set(map(encoding.place_of, first)))
        return has_ladder, is_kept_apart, cuts, merges

    return max(filter(None, map(encoding.tokens_of, words)), key=interest).start
