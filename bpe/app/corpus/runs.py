"""Training that visitors share: a class that opens one link trains once."""

from functools import cache

from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.examples import EXAMPLES, LARGE
from bpe.app.server import limits
from bpe.app.server.cache import remember
from bpe.app.server.progress import progress_bar
from bpe.app.server.turns import big_jobs_alone
from bpe.app.stepper.recording import training_walk
from bpe.app.stepper.walk import Run
from bpe.settings import Settings
from bpe.trainer import Progress


def run_key(corpus: Corpus, settings: Settings) -> str:
    return f"{corpus.key} {settings}"


@remember
def check_corpus(corpus: Corpus, settings: Settings) -> None:
    """The check splits a large corpus, which a class that opens one link need do only once."""
    limits.check_training(corpus.text, settings)


@remember
def train_shared(corpus: Corpus, settings: Settings, _progress: Progress | None = None) -> Run:
    with big_jobs_alone(corpus.size):
        return Run(run_key(corpus, settings), training_walk(corpus.text, settings, _progress))


@cache
def large_corpus() -> Corpus:
    return Corpus.from_example(LARGE)


@cache
def large_run() -> Run:
    return train_shared(large_corpus(), EXAMPLES[LARGE].settings)


def train_with_progress(corpus: Corpus, settings: Settings) -> Run:
    with progress_bar("Training: merge {done} of up to {total}", corpus.size) as progress:
        return train_shared(corpus, settings, progress)
