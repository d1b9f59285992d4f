"""Training that visitors share: a class that opens one link trains once."""

from bpe.model import Progress
from bpe.settings import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.method import Method
from bpe_explorer.recording.merging import record_training, record_wordpiece
from bpe_explorer.recording.run import Run, TrainedRun
from bpe_explorer.recording.unigram import record_unigram
from bpe_explorer.server import limits
from bpe_explorer.server.cache import remember
from bpe_explorer.server.scheduling import turn_for

GREEDY = Method()


def run_key(corpus: Corpus, settings: Settings, method: Method = GREEDY) -> str:
    key = f"{corpus.key} {settings}"
    return key if method == GREEDY else f"{key} {method} {corpus.example}"


@remember
def check_corpus(corpus: Corpus, settings: Settings) -> None:
    """Refuse a corpus that is past a limit.

    This splits a large corpus, which a class that opens one link need do only once.
    """
    with turn_for(corpus.size):
        limits.check_training(corpus.text, settings)


@remember
def train_shared(corpus: Corpus, settings: Settings, _progress: Progress | None = None) -> Run:
    """Train plain, greedy BPE."""
    with turn_for(corpus.size):
        return record_training(corpus.text, settings, _progress, run_key(corpus, settings))


def train_by(
    method: Method, corpus: Corpus, settings: Settings, progress: Progress | None = None
) -> TrainedRun:
    if method == GREEDY:
        return train_shared(corpus, settings, progress)
    return _train_by(run_key(corpus, settings, method), method, corpus, settings, progress)


@remember
def _train_by(
    key: str, _method: Method, _corpus: Corpus, _settings: Settings, _progress: Progress | None
) -> TrainedRun:
    algorithm, estimate, own_merges = _method
    greedy = train_shared(_corpus, _settings, _progress) if own_merges else None
    run: TrainedRun
    with turn_for(_corpus.size):
        given = _corpus.text, _settings, _progress, key
        if greedy:
            run = record_training(*given, dict(own_merges))
            run.greedy_tokens = [step.tokens for step in greedy.steps]
        elif algorithm == "wordpiece":
            run = record_wordpiece(*given)
        else:
            run = record_unigram(*given, simplified=estimate == "counts")
    example = EXAMPLES.get(_corpus.example or "")
    if example and (example.method, example.settings) == (_method, _settings):
        run.notes = example.notes
    return run
