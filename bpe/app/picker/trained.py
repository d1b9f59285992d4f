"""A tokenizer, ready for a page."""

from dataclasses import dataclass

from bpe.app.stepper.notation import Lexicon
from bpe.tokenizer import BPETokenizer


@dataclass(frozen=True)
class Chosen:
    """A tokenizer to encode with, under a key that stands for it."""

    key: str
    tokenizer: BPETokenizer
    lexicon: Lexicon
