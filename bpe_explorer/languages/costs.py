"""What the same meaning costs in different languages."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from bpe.baselines import AnyTokenizer
from bpe.comparison import Measurement, measure_ids
from bpe.merging.tokenizer import BPETokenizer
from bpe.notation import Notation
from bpe.settings import Settings
from bpe.training import train
from bpe_explorer.charts.chart import LOSES_TEXT
from bpe_explorer.charts.colours import NEUTRAL
from bpe_explorer.corpus.examples import sample_text
from bpe_explorer.languages.texts import ENGLISH, built_in
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.loss import Loss, find_loss, in_a_list
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.figures import Panels, packed, strip
from bpe_explorer.tokens.wording import counted

DEAR = "#8659d6"  # the heat map's hue
LONGEST_LINE = 400  # tokens

Passages = Mapping[str, str]


class TokenCost(NamedTuple):
    relative: float  # tokens, over those of the English text under the same tokenizer
    measured: Measurement
    loss: Loss


Costs = dict[str, TokenCost]  # by language


def costs(tokenizer: AnyTokenizer, passages: Passages) -> Costs:
    encoded = {name: (text, tokenizer.encode(text)) for name, text in passages.items()}
    english = len(encoded[ENGLISH][1]) or math.nan
    return {
        name: TokenCost(
            len(ids) / english,
            measure_ids(name, tokenizer, [(text, ids)]),
            find_loss(tokenizer, text, ids),
        )
        for name, (text, ids) in encoded.items()
    }


@remember
def costs_under(handle: Handle, passages: dict[str, str]) -> Costs:
    return costs(handle.notation.tokenizer, passages)


def train_on(texts: Sequence[str], merges: int) -> BPETokenizer:
    # Of the published splits, only GPT-4o's keeps Hindi and Thai vowel marks inside their words.
    return train(texts, Settings(split="gpt4o", max_merges=merges))


@cache
def _english_notation() -> Notation:
    return Notation(train_on([sample_text("story.txt"), built_in()[ENGLISH].training], 1000))


# It shows the effect with no download, whatever the visitor's corpus.
ENGLISH_BPE = Handle("English BPE", "English BPE", _english_notation)


def dearest_first(found: Costs) -> list[str]:
    """Sort the languages by cost.

    Unknown tokens make a language look cheap, so those that have any come last.
    """
    return sorted(
        found, key=lambda name: (found[name].measured.unknown > 0, -found[name].measured.tokens)
    )


def times_text(cost: TokenCost) -> str:
    return "–" if math.isnan(cost.relative) else f"{cost.relative:.1f}×"


def cost_verdict(tokenizer: str, found: Costs) -> tuple[str, str]:
    """Say which language pays most, and which cannot be ranked."""
    english = found[ENGLISH].measured
    if len(found) == 1:
        return "Add a translation under Texts, to see what it pays beside English.", ""
    if english.unknown or not english.tokens:
        return f"{tokenizer} loses some of the English text, so no figure under it is fair.", ""
    lost = [name for name, cost in found.items() if cost.measured.unknown]
    caveat = f"It cannot spell all of {in_a_list(lost)}, so that is not ranked." if lost else ""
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
def line_panels(handle: Handle, passages: dict[str, str], language: str) -> bytes:
    """Show the first line in English and in another language, or all if they don't line up."""
    lines = {name: passages[name].splitlines() for name in (ENGLISH, language)}
    is_aligned = len(lines[ENGLISH]) == len(lines[language]) > 1
    notation, found, strips = handle.notation, costs_under(handle, passages), []
    for name, its_lines in lines.items():
        ids = notation.tokenizer.encode(its_lines[0] if is_aligned else passages[name])
        strips.append(
            strip(
                ids[:LONGEST_LINE],
                notation,
                show="text",
                title=f"{LOSES_TEXT} {name}" if found[name].loss.is_serious else name,
                summary=f"{'first line, ' if is_aligned else ''}{counted(len(ids), 'token')}",
                note=f"The first {LONGEST_LINE} are shown." if len(ids) > LONGEST_LINE else "",
                colour=NEUTRAL if name == ENGLISH else DEAR,
            )
        )
    return packed(Panels(strips, least_width=600))
