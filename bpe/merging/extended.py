"""A BPE model that has gone on learning. It refers to the old model, and copies none of it.

Every old merge ranks before every new one, and none of them takes a new token. So a word is first
cut as before, and the new merges then start from those tokens, as if they were an alphabet.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from bpe.merging.model import BPE
from bpe.merging.tape_encoder import encode_on_tapes
from bpe.merging.vocabulary import Vocabulary, ending_words
from bpe.model import Merge, Piece
from bpe.sequences import Chained


class OldTokens:
    """A model's tokens as an alphabet. `words` are encoded in advance, which is faster."""

    def __init__(self, model: BPE, first_new_id: int, words: Iterable[str | int] = ()) -> None:
        self._model = model
        # Special tokens may have the ids after the model's own. It has no spelling for those.
        self.spellings = Chained(model.vocabulary, [b""] * (first_new_id - len(model.vocabulary)))
        texts = [word for word in words if isinstance(word, str)]
        self._encoded = dict(zip(texts, model.encode_words(texts), strict=True))

    def encode(self, word: str | int) -> Sequence[int]:
        if isinstance(word, int):  # an added token, which stands alone
            return [word]
        return self._encoded.get(word) or self._model.encode_word(word)

    def spans(self, word: str) -> list[tuple[int, int]]:
        return [(start, end) for start, end, _ in self._model.cut(word)]


class ExtendedBPE(BPE):
    def __init__(self, old: BPE, first_new_id: int, new_merges: Iterable[Merge]) -> None:
        self._old, self._first_new_id = old, first_new_id
        self.new_merges = tuple(new_merges)
        old_tokens = OldTokens(old, first_new_id)
        vocabulary = Vocabulary(old_tokens.spellings, self.new_merges)
        self._new = BPE(vocabulary, old_tokens, self.new_merges)
        merges = Chained(old.merges, self.new_merges)
        super().__init__(vocabulary, old.alphabet, merges, old.unknown_id)
        self.is_cut_short, self.marker = old.is_cut_short, old.marker
        self.takes_whole_words = old.takes_whole_words
        self.word_ends = ending_words(old.word_ends, self.new_merges)

    def encode_word(self, word: str) -> list[int]:
        return self._new.encode_word(word)

    def encode_words(self, words: list[str]) -> Iterable[list[int]]:
        old_tokens = OldTokens(self._old, self._first_new_id, words)
        encoded = encode_on_tapes(words, old_tokens, self._new.rules)
        return (encoded[word] for word in words)

    def cut(self, word: str) -> list[Piece]:
        return self._new.cut(word)

    def steps(self, word: str) -> Iterator[tuple[int, int]]:
        old_steps = list(self._old.steps(word))
        yield from old_steps
        closed = {gap for _, gap in old_steps}
        open_gaps = [gap for gap in range(len(self.alphabet.encode(word))) if gap not in closed]
        for rank, gap in self._new.steps(word):
            yield len(self._old.merges) + rank, open_gaps[gap]

    def rank(self, left: int, right: int) -> int | None:
        if (rank := self._new.rank(left, right)) is not None:
            return len(self._old.merges) + rank
        return self._old.rank(left, right)

    def whole_token(self, word: str) -> int | None:
        return self._old.whole_token(word)

    def needs_lookup(self, word: str) -> bool:
        return self._old.needs_lookup(word)

    @cached_property
    def made(self) -> Sequence[int]:
        return Chained(self._old.made, range(self._first_new_id, len(self.vocabulary)))

    def merge_for(self, token: int) -> Merge | None:
        if self._first_new_id <= token < len(self.vocabulary):
            return self.new_merges[token - self._first_new_id]
        return self._old.merge_for(token)

    def first(self, merges: int) -> BPE:
        if (new := merges - len(self._old.merges)) < 0:
            return self._old.first(merges)
        if new == 0:
            return self._old
        return ExtendedBPE(self._old, self._first_new_id, self.new_merges[:new])
