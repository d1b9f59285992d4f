"""The public functions that train or open a tokenizer."""

from collections.abc import Iterable

from bpe.formats import opening
from bpe.formats.files import Source
from bpe.model import Progress
from bpe.settings import Settings
from bpe.text.split import count_words
from bpe.tokenizer import Tokenizer, TrainedTokenizer
from bpe.wordpiece.trainer import learn_wordpiece, wordpiece_settings


def train_wordpiece(
    text: str | Iterable[str], settings: Settings | None = None, *, progress: Progress | None = None
) -> TrainedTokenizer:
    """Learn WordPiece, which joins the pair that is most frequent for the counts of its halves."""
    settings = wordpiece_settings(settings)
    return TrainedTokenizer(
        learn_wordpiece(count_words(text, settings), settings, progress), settings
    )


def train_unigram(
    text: str | Iterable[str],
    settings: Settings | None = None,
    *,
    vocab_size: int,
    progress: Progress | None = None,
) -> TrainedTokenizer:
    """Learn Unigram, which starts from many substrings and prunes them to `vocab_size` tokens."""
    from bpe.unigram.trainer import learn_unigram, unigram_settings  # numpy is slow to import

    settings = unigram_settings(settings)
    model = learn_unigram(count_words(text, settings), settings, vocab_size, progress)
    return TrainedTokenizer(model, settings)


def load(source: Source | None = None, *, json_text: str | None = None) -> Tokenizer:
    """Open our saved form or a `tokenizer.json`. `json_text` is an older name for `source`."""
    return opening.load(source if source is not None else json_text or "")
