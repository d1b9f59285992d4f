"""Each tokenizer's figures on a text, and the sentence that sums them up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bpe.comparison import Measurement
from bpe_explorer.charts.chart import table_of
from bpe_explorer.compare.texts import Texts, word_count
from bpe_explorer.corpus.scene import MINE
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.loss import Loss, in_a_list
from bpe_explorer.tokens.wording import counted

if TYPE_CHECKING:
    import pandas as pd


class Score(NamedTuple):
    colour: str
    measured: Measurement
    loss: Loss

    @property
    def name(self) -> str:
        return self.measured.tokenizer

    @property
    def is_lossy(self) -> bool:
        return self.loss.is_serious


def score(handle: Handle, texts: Texts) -> Score:
    found = Score(handle.colour, handle.measure(texts.measured), handle.loss(texts.measured))
    # A tokenizer knows the text that it was trained on, so only a new one shows what it loses.
    if texts.beside and handle.name == MINE and not found.is_lossy:
        loss = handle.loss(texts.beside)
        return (
            found._replace(loss=loss._replace(where=" on new text")) if loss.is_serious else found
        )
    return found


def verdict(scores: Sequence[Score], words: int | None = None) -> tuple[str, str]:
    """Say who needs the fewest tokens, and why any that seems to need fewer has not won."""
    if not scores:
        return "Switch on a tokenizer, or add one.", ""
    if not any(each.measured.tokens for each in scores):
        return "There is no text to measure.", ""
    sound = [each for each in scores if not each.is_lossy]
    fewest = min(each.measured.tokens for each in sound or scores)
    best = [each for each in sound or scores if each.measured.tokens == fewest]
    who = in_a_list(each.name for each in best)
    claim = f"{who} {'tie for' if len(best) > 1 else 'needs'} the fewest tokens: {fewest:,}."
    if len(scores) == 1:
        claim = f"{who} needs {counted(fewest, 'token')}."
    elif sound:
        changes_whitespace = any(each.loss != Loss() for each in best)
        claim = (
            f"Without losing {'more than whitespace' if changes_whitespace else 'text'}, {claim}"
        )
    details = [f"That is {fewest / words:.2f} tokens per word."] if words else []
    shortest = min(scores, key=lambda each: each.measured.tokens)
    if not sound:
        details.append(f"{'Each of them' if len(scores) > 1 else 'It'} loses text.")
    elif shortest.measured.tokens < fewest:
        fewer = f"The {shortest.name} tokenizer needs only {shortest.measured.tokens:,}"
        unseen = " that it was not trained on" if shortest.loss.where else ""
        details.append(f"{fewer}, but it loses text{unseen}.")
    elif any(each.name == "word" for each in best):
        details = ["The word tokenizer's count holds only while it meets no new word."]
    return claim, " ".join(details)


def score_table(scores: Sequence[Score], texts: Texts, d_model: int) -> "pd.DataFrame":
    """Return every figure of each tokenizer, with the name of the text."""
    words = word_count(texts.measured)
    return table_of(
        {
            "Tokenizer": each.name,
            "Tokens": each.measured.tokens,
            "Vocabulary size": each.measured.vocab_size,
            "Bytes per token": each.measured.compression_ratio,
            **({"Tokens per word": each.measured.tokens / words} if words else {}),
            "Distinct tokens": each.measured.distinct_tokens,
            "Parameters": each.measured.vocab_size * d_model,
            "Loses": str(each.loss),
            "Text": texts.name,
            "d_model": d_model,
        }
        for each in scores
    )
