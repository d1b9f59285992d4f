"""Each tokenizer's figures on a text, and the sentences that sum them up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bpe.comparison import Measurement
from bpe.tokenizer import Tokenizer
from bpe_explorer.charts.chart import table_of
from bpe_explorer.compare.texts import Texts
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.method import settings_for
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.loss import Loss
from bpe_explorer.recording.run import ALGORITHM_NAMES
from bpe_explorer.server.cache import remember

if TYPE_CHECKING:
    import pandas as pd

QUOTED = 60  # characters of the new text


class Score(NamedTuple):
    colour: str
    measured: Measurement
    loss: Loss
    # A tokenizer looks its best on the text that it was trained on, so a new one stands beside it.
    on_new_text: Measurement | None = None
    loss_on_new_text: Loss = Loss()

    @property
    def name(self) -> str:
        return self.measured.tokenizer

    @property
    def is_lossy(self) -> bool:
        """Whether it loses more than whitespace, of either text."""
        return self.loss.is_serious or self.loss_on_new_text.is_serious

    @property
    def loss_text(self) -> str:
        """What it loses of the measured text, or else of the new one."""
        if self.loss_on_new_text.is_serious and not self.loss.is_serious:
            return f"{self.loss_on_new_text} on new text"
        return str(self.loss)


def score(handle: Handle, text: Corpus, new: Corpus | None = None) -> Score:
    on_new_text = (handle.measure(new), handle.loss(new)) if new else (None, Loss())
    return Score(handle.colour, handle.measure(text), handle.loss(text), *on_new_text)


def winners(scores: Sequence[Score]) -> list[Score]:
    """Return those with the fewest tokens, of those that lose at most whitespace."""
    sound = [each for each in scores if not each.is_lossy]
    fewest = min((each.measured.tokens for each in sound), default=0)
    return [each for each in sound if each.measured.tokens == fewest]


def verdict(scores: Sequence[Score]) -> tuple[str, str]:
    """Say who wins, and why any that seems to has not. One score must be free of loss."""
    if not any(each.measured.tokens for each in scores):
        return "There is no text to measure.", ""
    best = winners(scores)
    names, fewest = [each.name for each in best], best[0].measured.tokens
    *others, last = names
    who = f"{', '.join(others)} and {last} tie for" if others else f"{last} needs"
    changes_whitespace = any(each.loss != Loss() for each in best)
    condition = "losing more than whitespace" if changes_whitespace else "losing text"
    claim = f"Without {condition}, {who} the fewest tokens: {fewest:,}."
    shortest = min(scores, key=lambda each: each.measured.tokens)
    if shortest.measured.tokens < fewest:
        fewer = f"The {shortest.name} tokenizer needs only {shortest.measured.tokens:,}"
        return claim, f"{fewer}, but it loses text: {shortest.loss_text}."
    caveat = "The word tokenizer's count holds only while it meets no new word."
    return claim, caveat if "word" in names else ""


def trade_off(scores: Sequence[Score], d_model: int) -> str:
    """Say what the smallest and the largest vocabulary cost."""
    by_size = sorted(scores, key=lambda each: each.measured.vocab_size)
    costs = (
        f"{each.measured.vocab_size * d_model:,} for {each.name}"
        for each in (by_size[0], by_size[-1])
    )
    return (
        "A model needs less time for fewer tokens, but it has to learn a row of numbers for every "
        f"entry in its vocabulary. With {d_model:,} numbers in a row, these parameters range from "
        f"{' to '.join(costs)}."
    )


def score_table(scores: Sequence[Score], texts: Texts, d_model: int) -> "pd.DataFrame":
    """Return every figure that the page shows, with the name of the text."""
    rows = []
    for each in scores:
        measured = each.measured
        row = {
            "Tokenizer": each.name,
            "Tokens": measured.tokens,
            "Vocabulary size": measured.vocab_size,
            "Bytes per token": measured.compression_ratio,
            "Distinct tokens": measured.distinct_tokens,
            "Parameters": measured.vocab_size * d_model,
            "Loses": str(each.loss),
        }
        if each.on_new_text and texts.beside:
            row["Tokens on new text"] = each.on_new_text.tokens
            row["Loses on new text"] = str(each.loss_on_new_text)
            row["New text"] = quoted(texts.beside)
        rows.append(row | {"Text": texts.name, "d_model": d_model})
    return table_of(rows)


def quoted(text: Corpus) -> str:
    """Return the start of a text on one line, in quotation marks."""
    opening = " ".join(text.opening[:QUOTED].split())
    return f"“{opening}{'…' if text.characters > QUOTED else ''}”"


def with_caveats(note: str, space: Workspace, handles: Sequence[Handle], *texts: Corpus) -> str:
    """Add to a note what sets the figures of these tokenizers apart from the expected ones."""
    settings, algorithm = space.scene.settings, space.scene.method.algorithm
    sentences = [note]
    if settings_for(algorithm, settings) != settings_for(algorithm, space.settings_under("bpe")):
        name = ALGORITHM_NAMES[algorithm]
        sentences.append(f"BPE and {name} each have their own default settings, as on Merges.")
    for handle in handles:
        if token := next(filter(None, (_special_token_in(text, handle) for text in texts)), ""):
            sentences.append(
                f"The text holds {token}, a special token of {handle.label}. It is measured here "
                "as ordinary text, although a library may read it as one token."
            )
    return " ".join(sentences).strip()


@remember
def _special_token_in(text: Corpus, handle: Handle) -> str:
    tokenizer = handle.notation.tokenizer
    if not isinstance(tokenizer, Tokenizer) or not tokenizer.special_ids:
        return ""
    names = (tokenizer.added_tokens[token] for token in sorted(tokenizer.special_ids))
    return next(filter(text.text.__contains__, names), "")
