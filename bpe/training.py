"""The three public trainers.

Each takes a `Settings` or a preset's name. A setting given as a keyword changes only that one.
"""

from dataclasses import fields, replace
from typing import Any

from bpe.errors import InputError, check_number
from bpe.merging.tokenizer import BPETokenizer
from bpe.merging.trainer import Trainer
from bpe.model import Progress
from bpe.settings import Settings, settings_like
from bpe.text.alphabet import Alphabet
from bpe.text.split import Texts, count_words
from bpe.trained_tokenizer import TrainedTokenizer
from bpe.wordpiece.trainer import WordPieceAlphabet, WordPieceTrainer, wordpiece_settings


def train(
    text: Texts,
    settings: Settings | str | None = None,
    *,
    vocab_size: int | None = None,
    progress: Progress | None = None,
    **changes: Any,
) -> BPETokenizer:
    """Learn BPE from a text, documents or word counts. `progress(done, total)` follows each merge.

    >>> train({"hug": 10, "pug": 5}, base="chars", vocab_size=5).tokens("pug")
    ['p', 'ug']
    """
    settings = _changed(settings, Settings(), changes, vocab_size)
    words = count_words(text, settings)
    trainer = Trainer(words, _sized(settings, Alphabet.for_words(words, settings), vocab_size))
    trainer.finish(progress)
    return trainer.tokenizer()


def train_wordpiece(
    text: Texts,
    settings: Settings | str | None = None,
    *,
    vocab_size: int | None = None,
    progress: Progress | None = None,
    **changes: Any,
) -> TrainedTokenizer:
    """Learn WordPiece, which joins the pair that is most frequent for the counts of its halves."""
    settings = wordpiece_settings(_changed(settings, wordpiece_settings(None), changes, vocab_size))
    words = count_words(text, settings)
    settings = _sized(settings, WordPieceAlphabet(words, settings), vocab_size)
    return TrainedTokenizer(WordPieceTrainer(words, settings).finish(progress), settings)


def train_unigram(
    text: Texts,
    settings: Settings | str | None = None,
    *,
    vocab_size: int,
    progress: Progress | None = None,
    **changes: Any,
) -> TrainedTokenizer:
    """Learn Unigram, which starts from many substrings and prunes them to `vocab_size` tokens."""
    from bpe.unigram.trainer import UnigramTrainer, unigram_settings  # numpy is slow to import

    settings = unigram_settings(_changed(settings, unigram_settings(None), changes, vocab_size))
    check_number("The vocabulary size", vocab_size)
    model = UnigramTrainer(count_words(text, settings), settings, vocab_size).finish(progress)
    return TrainedTokenizer(model, settings)


def _changed(
    settings: Settings | str | None,
    default: Settings,
    changes: dict[str, Any],
    vocab_size: int | None,
) -> Settings:
    settings = default if settings is None else settings_like(settings)
    names = [field.name for field in fields(Settings)]
    if unknown := sorted(changes.keys() - set(names)):
        raise InputError(f"There is no setting called {unknown[0]}. There are {', '.join(names)}.")
    if vocab_size is not None and "max_merges" in changes:
        raise InputError("Give either vocab_size or max_merges, since each decides the other.")
    return replace(settings, **changes)


def _sized(settings: Settings, alphabet: Alphabet, vocab_size: int | None) -> Settings:
    """Set the number of merges that fills a vocabulary, beside its base and special tokens."""
    if vocab_size is None:
        return settings
    least = len(alphabet) + len(settings.special_tokens)
    check_number(
        "The vocabulary size, with the base symbols and special tokens,", vocab_size, least
    )
    return replace(settings, max_merges=vocab_size - least)
