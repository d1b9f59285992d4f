"""Each tokenizer's figures on a text, and the sentence that sums them up."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from bpe.comparison import Measurement
from bpe_explorer.charts.chart import DataFrame, table_of
from bpe_explorer.compare.by_merges import cut_short
from bpe_explorer.compare.texts import Texts, word_count
from bpe_explorer.corpus.scene import MINE
from bpe_explorer.picker.gain import gain_claim
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.loss import Loss, in_a_list
from bpe_explorer.server.cache import remember
from bpe_explorer.server.scheduling import progress_bar
from bpe_explorer.tokens.wording import counted


class Score(NamedTuple):
    colour: str
    measured: Measurement
    loss: Loss
    knows_text: bool = False  # whether it was trained on the text that is measured
    start: str = ""  # the name of the tokenizer that it extends
    cut: str = ""  # how many of its merges it uses, unless it uses all

    @property
    def name(self) -> str:
        return self.measured.tokenizer

    @property
    def is_lossy(self) -> bool:
        return self.loss.is_serious


def score(handle: Handle, texts: Texts) -> Score:
    if whole := handle.whole:  # It loses what it lost with all its merges.
        merges = len(handle.tokenizer.merges)
        return score(whole, texts)._replace(
            measured=cut_short(whole, merges, texts.measured), cut=counted(merges, "merge")
        )
    loss, is_trained_here = handle.loss(texts.measured), handle.name == MINE
    # A tokenizer knows the text that it was trained on, so only a new one shows what it loses.
    if texts.beside and is_trained_here and not loss.is_serious:
        on_new = handle.loss(texts.beside)
        loss = on_new._replace(is_elsewhere=True) if on_new.is_serious else loss
    measured, start = handle.measure(texts.measured), handle.run.start if handle.run else ""
    return Score(handle.colour, measured, loss, is_trained_here and texts.is_seen, start)


@remember
def score_all(handles: Sequence[Handle], texts: Texts) -> list[Score]:
    scores = []
    with progress_bar("Measured {done} of {total} tokenizers", texts.measured.size) as progress:
        for done, handle in enumerate(handles):
            progress(done, len(handles))
            scores.append(score(handle, texts))
    return scores


def verdict(scores: Sequence[Score]) -> tuple[str, str]:
    """Say what an extension saves, or else who needs the fewest tokens without losing text."""
    if not scores:
        return "Every tokenizer is switched off.", "Switch one on under Change the comparison."
    if not any(each.measured.tokens for each in scores):
        return "There is no text to measure.", "Type one under Change the comparison."
    for old, new in product(scores, scores):
        if old.name == new.start and not (old.cut or new.is_lossy):
            is_flattered = new.knows_text and new.measured.tokens < old.measured.tokens
            detail = "They were learned from this text, so other texts may gain less."
            return gain_claim(old.measured, new.measured, "this text"), detail * is_flattered
    if len(scores) == 1:
        [only] = scores
        claim = f"The {only.name} tokenizer needs {counted(only.measured.tokens, 'token')}"
        return f"{claim}{', but it loses text' * only.is_lossy}.", _advantage(scores)
    if not (sound := [each for each in scores if not each.is_lossy]):
        return "Each of these tokenizers loses text, so none of them wins.", ""
    fewest = min(each.measured.tokens for each in sound)
    best = [each for each in sound if each.measured.tokens == fewest]
    kept = "more than whitespace" if any(each.loss != Loss() for each in best) else "text"
    who = f"{in_a_list(each.name for each in best)} {'tie for' if len(best) > 1 else 'needs'}"
    return f"Without losing {kept}, {who} the fewest tokens: {fewest:,}.", _advantage(best)


def _advantage(best: Sequence[Score]) -> str:
    if any(each.name == "word" and not each.is_lossy for each in best):
        return "The word tokenizer's count holds only while it meets no new word."
    if all(each.knows_text for each in best):
        return f"Training on this text gave {'them' if len(best) > 1 else 'it'} an advantage."
    return ""


def score_table(scores: Sequence[Score], texts: Texts, d_model: int) -> DataFrame:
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
