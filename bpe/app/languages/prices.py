"""What the same meaning costs in different languages."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from bpe.app.charts.colours import NEUTRAL
from bpe.app.corpus.examples import sample_text
from bpe.app.languages.texts import ENGLISH, built_in
from bpe.app.picker.lineup import Entrant
from bpe.app.server.cache import remember
from bpe.app.stepper.figures import Panels, packed, strip
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.wording import counted
from bpe.baselines import Tokenizer
from bpe.comparison import Measurement, measure
from bpe.settings import Settings
from bpe.tokenizer import BPETokenizer
from bpe.trainer import train

ENGLISH_BPE = "English BPE"
DEAR = "#d4761a"  # the heat map's hue
LONGEST_LINE = 400  # tokens

Passages = Mapping[str, str]


class Price(NamedTuple):
    relative: float  # tokens, over those of the English text under the same tokenizer
    measured: Measurement


Prices = dict[str, Price]  # by language


def prices(tokenizer: Tokenizer, passages: Passages) -> Prices:
    measured = {name: measure(name, tokenizer, text) for name, text in passages.items()}
    english = measured[ENGLISH].tokens or math.nan
    return {name: Price(each.tokens / english, each) for name, each in measured.items()}


@remember
def prices_under(entrant: Entrant, passages: dict[str, str]) -> Prices:
    return prices(entrant.tokenizer, passages)


def train_on(texts: Sequence[str], merges: int) -> BPETokenizer:
    # Of the published splits, only GPT-4o's keeps Hindi and Thai vowel marks inside their words.
    return train(texts, Settings(split="gpt4o", max_merges=merges))


def english_bpe() -> Entrant:
    """It shows the effect with no download, whatever the visitor's corpus."""
    return Entrant(ENGLISH_BPE, ENGLISH_BPE, _english_lexicon)


@cache
def _english_lexicon() -> Lexicon:
    return Lexicon(train_on([sample_text("story.txt"), built_in()[ENGLISH].training], 1000))


def dearest_first(found: Prices) -> list[str]:
    """Unknown tokens make a language look cheap, so those that have any come last."""
    return sorted(
        found, key=lambda name: (found[name].measured.unknown > 0, -found[name].measured.tokens)
    )


def times_text(price: Price) -> str:
    return "–" if math.isnan(price.relative) else f"{price.relative:.1f}×"


def price_verdict(tokenizer: str, found: Prices) -> tuple[str, str]:
    """Who pays most, and who cannot be ranked."""
    english = found[ENGLISH].measured
    if len(found) == 1:
        return "Add a translation under Texts, to see what it pays beside English.", ""
    if english.unknown or not english.tokens:
        return f"{tokenizer} loses some of the English text, so no figure under it is fair.", ""
    lost = [name for name, price in found.items() if price.measured.unknown]
    caveat = f"Not ranked, as some of its text is unknown: {', '.join(lost)}." if lost else ""
    name = dearest_first(found)[0]
    tokens = found[name].measured.tokens
    if tokens == english.tokens:
        return f"Under {tokenizer}, no language that it can spell pays more than English.", caveat
    most = "most of those that it can spell" if lost else "most"
    return (
        f"Under {tokenizer}, {name} pays {most}: {counted(tokens, 'token')} for what English "
        f"says in {english.tokens:,}."
    ), caveat


@remember
def line_panels(entrant: Entrant, passages: dict[str, str], language: str) -> bytes:
    """The first line of the English passage and of another. All of them, if lines differ."""
    lines = {name: passages[name].splitlines() for name in (ENGLISH, language)}
    is_aligned = len(lines[ENGLISH]) == len(lines[language]) > 1
    lexicon, strips = entrant.lexicon, []
    for name, its_lines in lines.items():
        ids = lexicon.tokenizer.encode(its_lines[0] if is_aligned else passages[name])
        strips.append(
            strip(
                ids[:LONGEST_LINE],
                lexicon,
                show="text",
                title=name,
                summary=f"{'first line, ' if is_aligned else ''}{counted(len(ids), 'token')}",
                note=f"Only the first {LONGEST_LINE}." if len(ids) > LONGEST_LINE else "",
                colour=NEUTRAL if name == ENGLISH else DEAR,
            )
        )
    return packed(Panels(strips, least_width=600))
