"""The word that is being explained, or in a long word the tokens around the chosen one."""

from typing import NamedTuple

from bpe.notation import Notation
from bpe.tokenizer import Tokenizer
from bpe_explorer.encode.encoding import Encoding

WHOLE_WORD_BYTES = 30
WINDOW_BYTES = 18
SEARCHED_TOKENS = 60  # for a word to open on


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


def most_telling(encoding: Encoding, tokenizer: Tokenizer) -> int:
    """Choose an early token that a split keeps from merging, or one in the most cut word."""
    model, ids = tokenizer.model, encoding.ids
    words = range(encoding.word_of(min(len(ids), SEARCHED_TOKENS) - 1) + 1)
    tokens = list(filter(None, map(encoding.tokens_of, words)))
    for word in tokens[1:]:
        if model.rank(ids[word.start - 1], ids[word.start]) is not None:
            return word.start

    def cuts(word: range) -> int:
        """Count a word's cuts between characters.

        Letters teach more than the bytes of one emoji.
        """
        return len({encoding.place_of(token) for token in word[:WHOLE_WORD_BYTES]})

    return max(tokens, key=cuts).start
