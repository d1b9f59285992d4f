"""The public functions. Their tokenizers can also save and show themselves.

That takes the formats and the app's stepper, of which the core knows nothing, so it is added here.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import bpe.formats.ranks
import bpe.trainer
from bpe.encoder import BPE
from bpe.formats import export, opening, pretrained, saved
from bpe.formats.files import Source
from bpe.formats.published import PublishedTokenizer
from bpe.model import Merge, Progress
from bpe.settings import Settings
from bpe.split import count_words
from bpe.subword import SubwordTokenizer, TrainedTokenizer
from bpe.tokenizer import BPETokenizer
from bpe.unigram import Unigram
from bpe.wordpiece import WordPiece
from bpe.wordpiece_trainer import learn_wordpiece, wordpiece_settings


class Shown:
    """What a notebook draws."""

    def __init__(self, html: str) -> None:
        self._html = html

    def _repr_html_(self) -> str:
        return self._html


class Public(SubwordTokenizer):
    def tokens(self, text: str, special_tokens: bool = False) -> list[str]:
        """The tokens of a text, written as in the app."""
        from bpe.app.encode.notebook import token_labels  # the stepper is slow to import

        return token_labels(self, self.encode(text, special_tokens))

    def show(self, text: str) -> Shown:
        """In a notebook, the stepper for this text. It needs no server."""
        from bpe.app.encode.notebook import notebook_html

        return Shown(notebook_html(self, text))

    def to_json(self) -> str:
        """Our saved form, which `bpe.load` reads."""
        return saved.to_json(self)

    def to_huggingface(self) -> str:
        """A `tokenizer.json` for the `tokenizers` library."""
        return export.to_huggingface(self)

    def to_tiktoken(self) -> str:
        """A rank file for tiktoken, to be used with `pattern`."""
        return export.to_tiktoken(self)


class PublicBPE(Public, BPETokenizer):
    pass


class _WithItsModel(Public):
    @property
    def merges(self) -> Sequence[Merge]:
        """By rank. Unigram has none, and neither has a published WordPiece."""
        return self.model.merges if isinstance(self.model, BPE | WordPiece) else ()

    @property
    def log_probs(self) -> Sequence[float]:
        """By id."""
        if not isinstance(self.model, Unigram):
            raise AttributeError("Only a Unigram tokenizer has log_probs.")
        return self.model.log_probs


class PublicTrained(_WithItsModel, TrainedTokenizer):
    pass


class PublicPublished(_WithItsModel, PublishedTokenizer):
    pass


def _bpe(tokenizer: BPETokenizer) -> PublicBPE:
    return PublicBPE(tokenizer.settings, tokenizer.alphabet, tokenizer.merges)


def train(
    text: str | Iterable[str], settings: Settings | None = None, *, progress: Progress | None = None
) -> PublicBPE:
    """Learn BPE from a text, or from documents. `progress(done, total)` follows each merge."""
    return _bpe(bpe.trainer.train(text, settings, progress=progress))


def train_wordpiece(
    text: str | Iterable[str], settings: Settings | None = None, *, progress: Progress | None = None
) -> PublicTrained:
    """Learn WordPiece, which joins the pair that is most frequent for the counts of its halves."""
    settings = wordpiece_settings(settings)
    return PublicTrained(learn_wordpiece(count_words(text, settings), settings, progress), settings)


def train_unigram(
    text: str | Iterable[str],
    settings: Settings | None = None,
    *,
    vocab_size: int,
    progress: Progress | None = None,
) -> PublicTrained:
    """Learn Unigram, which starts from many substrings and prunes them to `vocab_size` tokens."""
    from bpe.unigram_trainer import learn_unigram, unigram_settings  # numpy is slow to import

    settings = unigram_settings(settings)
    model = learn_unigram(count_words(text, settings), settings, vocab_size, progress)
    return PublicTrained(model, settings)


def load(
    source: Source | None = None, *, json_text: str | None = None
) -> PublicBPE | PublicTrained | PublicPublished:
    """Our saved form or a `tokenizer.json`. `json_text` is an older name for `source`."""
    tokenizer = opening.load(source if source is not None else json_text or "")
    if isinstance(tokenizer, BPETokenizer):
        return _bpe(tokenizer)
    if isinstance(tokenizer, TrainedTokenizer):
        return PublicTrained(tokenizer.model, tokenizer.settings)
    return PublicPublished(**vars(tokenizer))


def from_hub(name: str, *, token: str | None = None) -> PublicPublished:
    """A published tokenizer, by its name on the Hugging Face hub. A gated one needs a `token`."""
    return PublicPublished(**vars(pretrained.from_hub(name, token)))


def from_tiktoken(ranks: Source, pattern: str) -> PublicTrained:
    """A rank file, with the regular expression that splits its words."""
    tokenizer = bpe.formats.ranks.from_tiktoken(ranks, pattern)
    return PublicTrained(tokenizer.model, tokenizer.settings)


@cache
def gpt2() -> PublicBPE:
    """GPT-2's 50,000 merges, with its ids and without its special token."""
    return _bpe(pretrained.gpt2())
