"""What the same meaning costs in different languages."""

from collections.abc import Mapping
from typing import NamedTuple

from bpe.app.corpus.examples import sample_text
from bpe.baselines import Tokenizer
from bpe.comparison import Measurement, measure
from bpe.settings import Settings
from bpe.tokenizer import BPETokenizer
from bpe.trainer import train

REFERENCE = "English"
LANGUAGES = [
    REFERENCE,
    *["Spanish", "German", "Finnish", "Turkish", "Swahili", "Russian"],
    *["Arabic", "Hindi", "Thai", "Chinese", "Japanese", "Korean"],
]


class Price(NamedTuple):
    language: str
    relative: float  # tokens, over those of the English text under the same tokenizer
    measurement: Measurement


def built_in(kind: str) -> dict[str, str]:
    """The "passage" to measure on or the "training" text, in every language."""
    return {name: sample_text(f"languages/{kind}/{name.lower()}.txt").strip() for name in LANGUAGES}


def prices(name: str, tokenizer: Tokenizer, texts: Mapping[str, str]) -> list[Price]:
    measured = {language: measure(name, tokenizer, text) for language, text in texts.items()}
    english = measured[REFERENCE].tokens or float("nan")
    return [Price(language, each.tokens / english, each) for language, each in measured.items()]


def train_on(texts: list[str], merges: int) -> BPETokenizer:
    # Of the published splits, only GPT-4o's keeps Hindi and Thai vowel marks inside their words.
    return train("\n".join(texts), Settings(split="gpt4o", max_merges=merges))
