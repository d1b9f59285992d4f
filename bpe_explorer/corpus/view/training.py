"""Training, with a bar that shows how far it is."""

from typing import cast

from bpe.settings import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.method import Method
from bpe_explorer.corpus.training import GREEDY, train
from bpe_explorer.recording.run import AnyRun, Run
from bpe_explorer.server.messages import progress_bar


def train_with_progress(corpus: Corpus, settings: Settings) -> Run:
    """Train plain, greedy BPE."""
    return cast(Run, train_by_with_progress(GREEDY, corpus, settings))


def train_by_with_progress(method: Method, corpus: Corpus, settings: Settings) -> AnyRun:
    step = "round" if method.algorithm == "unigram" else "merge"
    with progress_bar(f"Training: {step} {{done}} of up to {{total}}", corpus.size) as progress:
        return train(corpus, settings, method, progress)
