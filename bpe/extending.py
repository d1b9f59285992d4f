"""Teaching a finished tokenizer new tokens. It is the same training, started from later."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from bpe.errors import InputError, check_number
from bpe.formats.byte_level import spelling_of
from bpe.merging.extended import ExtendedBPE, OldTokens
from bpe.merging.pair_counts import PairTest
from bpe.merging.trainer import Learned, Merger
from bpe.merging.vocabulary import Vocabulary
from bpe.model import Pair, Progress
from bpe.settings import Settings, Split
from bpe.text.split import Texts, documents_of
from bpe.tokenizer import Tokenizer
from bpe.trained_tokenizer import TrainedTokenizer


def extend(
    tokenizer: Tokenizer,
    text: Texts,
    new_tokens: int,
    *,
    split: Split | None = None,
    min_count: int = 2,
    progress: Progress | None = None,
) -> Tokenizer:
    """Return a tokenizer that has gone on merging on a text. Every old id keeps its meaning.

    `split` replaces the pre-tokenization of a tokenizer trained here. "none" gives SuperBPE.

    >>> from bpe import train
    >>> old = train("low lower lowest")
    >>> old.tokens("slow"), extend(old, "slow slower", 1).tokens("slow")
    (['s', 'low'], ['slow'])
    """
    base = base_for(tokenizer, split)
    extender = Extender(base, count_words_of(base, text), new_tokens, min_count)
    extender.finish(progress)
    return extender.tokenizer()


def base_for(tokenizer: Tokenizer, split: Split | None = None) -> Tokenizer:
    """Return the tokenizer that an extension starts from, or say why there can be none."""
    if not isinstance(tokenizer, Tokenizer):
        raise InputError('Give the tokenizer to extend first, such as bpe.from_hub("gpt2").')
    model = tokenizer.model
    if not (model.applies_merges and tokenizer.is_byte_level) or model.prefix:
        start = "bytes" if tokenizer.is_byte_level else "characters"
        prefix = f", with {model.prefix:.20} inside a word" if model.prefix else ""
        raise InputError(
            "Only byte-level BPE can be extended, such as GPT-2. "
            f"This tokenizer is {model.algorithm} on {start}{prefix}."
        )
    if split is None:
        return tokenizer
    if not isinstance(tokenizer, TrainedTokenizer) or tokenizer.is_published:
        raise InputError(
            "A published tokenizer keeps its own split, which its language model was trained on. "
            "Leave out split, or extend a tokenizer from bpe.train."
        )
    settings = replace(tokenizer.settings, split=split, pattern=None)
    return TrainedTokenizer(model, settings, tokenizer.id_of_special.values())


def count_words_of(tokenizer: Tokenizer, text: Texts) -> Counter[str]:
    """Count words as a tokenizer cuts them, in order of first appearance, without added tokens."""
    counts: Counter[str] = Counter()
    for document, repeats in documents_of(text):
        for word, count in Counter(tokenizer.each_word(document, special_tokens=True)).items():
            if isinstance(word, str):
                counts[word] += count * repeats
    return counts


class Extender(Merger):
    """Merges from the tokens of `base`, which comes from `base_for`."""

    def __init__(
        self, base: Tokenizer, word_counts: Mapping[str, int], new_tokens: int, min_count: int = 2
    ) -> None:
        check_number("The number of new tokens", new_tokens)
        settings = Settings(max_merges=new_tokens, min_count=min_count)
        self.base, self._old = base, base.bpe
        old_tokens = OldTokens(self._old, base.vocab_size, word_counts)
        self._vocabulary = Vocabulary(old_tokens.spellings)
        super().__init__(word_counts, settings, old_tokens, _passed_over(base, self._vocabulary))

    def run(self, choose: Callable[[], Pair | None] | None = None) -> Iterator[Learned]:
        for learned in super().run(choose):
            self._vocabulary.add(learned.merge)
            yield learned

    def tokenizer(self) -> Tokenizer:
        if not self.merges:
            return self.base
        return self.base.with_model(ExtendedBPE(self._old, self.base.vocab_size, self.merges))


def _passed_over(base: Tokenizer, vocabulary: Vocabulary) -> PairTest:
    """Return a test for pairs that spell a token of `base`, or that hold its unknown token."""
    taken, unknown = set(base.model.vocabulary), base.unknown_id
    for name in base.added_tokens.values():
        # A tokenizer.json would also mix this one up with a token that it writes in the same way.
        taken |= {name.encode(), spelling_of(name, is_byte_level=True)}

    def is_passed_over(left: int, right: int) -> bool:
        return unknown in (left, right) or vocabulary[left] + vocabulary[right] in taken

    return is_passed_over
