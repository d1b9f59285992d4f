"""What a reader needs beside the charts, so as not to draw the wrong lesson from them."""

from collections.abc import Mapping, Sequence

from bpe.baselines import WordTokenizer
from bpe_explorer.charts.chart import LOSES_TEXT
from bpe_explorer.compare.scores import Score
from bpe_explorer.compare.texts import Texts
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import LARGE
from bpe_explorer.corpus.method import settings_for
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.handle import Handle, word_baseline
from bpe_explorer.picker.loss import Loss, in_a_list
from bpe_explorer.picker.markers import marker_note
from bpe_explorer.recording.run import ALGORITHM_NAMES
from bpe_explorer.server.cache import remember
from bpe_explorer.server.scheduling import turn_for
from bpe_explorer.tokens.wording import counted


def loss_note(losses: Mapping[str, Loss]) -> str:
    """Say what the hollow marks mean, and what each of their tokenizers loses."""
    named = [
        f"For {name}, the loss shows only when you choose New text: {loss._replace(where='')}."
        if loss.where
        else f"For {name}, that is {loss}."
        for name, loss in losses.items()
        if loss.is_serious
    ]
    if any(loss.unknown for loss in losses.values()):
        named.append("An unknown token stands for something that the vocabulary lacks.")
    return f"Hollow marks and {LOSES_TEXT} show lost text. {' '.join(named)}" if named else ""


def few_words_note(scores: Sequence[Score], corpus: Corpus) -> str:
    """Say why words have a smaller vocabulary than BPE, if they do. On a long text they do not."""
    sizes = {each.name: each.measured.vocab_size for each in scores}
    if not ("word" in sizes and sizes["word"] < sizes.get("BPE", 0)):
        return ""
    words, large = corpus.text.split(), Corpus.from_example(LARGE)
    growth = [
        f"{WordTokenizer(' '.join(words[: len(words) // 2])).vocab_size:,} after half of this one",
        f"{sizes['word']:,} after all of it",
    ]
    if corpus.size < large.size:
        growth.append(f"{word_baseline(large).notation.tokenizer.vocab_size:,} on the large corpus")
    return (
        "Words have a smaller vocabulary than BPE here, because this corpus has just "
        f"{counted(sizes['word'] - 1, 'different word')} between its spaces, and BPE also keeps "
        f"pieces of words. But a vocabulary of words grows with the text: {in_a_list(growth)}. "
        "BPE's stops at the size that you set."
    )


def caveats(space: Workspace, handles: list[Handle], texts: Texts) -> str:
    """Say what sets the figures of these tokenizers apart from the expected ones."""
    method = space.scene.method
    settings, algorithm = method.used(space.scene.settings), method.algorithm
    labels = [each.label for each in handles]
    sentences = [texts.note, _marker_note(handles, labels, texts.measured)]
    if method.in_effect().start and (
        "BPE" in labels or space.view(CompareView).part != "tokenizers"
    ):
        sentences.append("What is called BPE here is trained from bytes, on the corpus alone.")
    if settings_for(algorithm, settings) != settings_for(algorithm, space.scene.bpe_settings):
        name = ALGORITHM_NAMES[algorithm]
        sentences.append(f"BPE and {name} each have their own default settings, as on Merges.")
    return " ".join(filter(None, sentences))


@remember
def _marker_note(handles: list[Handle], labels: list[str], text: Corpus) -> str:
    """Spare a rerun from reading the text. Two visitors' files may differ only in their labels."""
    with turn_for(text.size):
        return marker_note(handles, text.text)
