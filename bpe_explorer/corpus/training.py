"""Training that visitors share: a class that opens one link trains once."""

from dataclasses import replace
from functools import partial
from typing import cast

from bpe.errors import InputError
from bpe.extending import base_for
from bpe.settings import Settings
from bpe.tokenizer import Tokenizer
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.method import MODELS, SUPERBPE, Method
from bpe_explorer.recording.merging import record_extension, record_training, record_wordpiece
from bpe_explorer.recording.run import Run
from bpe_explorer.recording.unigram import record_unigram
from bpe_explorer.server import limits
from bpe_explorer.server.cache import remember
from bpe_explorer.server.published import load_published
from bpe_explorer.server.scheduling import progress_bar, turn_for

GREEDY = Method()


def check_training(corpus: Corpus, settings: Settings, method: Method) -> None:
    """Refuse a training that is past a limit."""
    start = method.in_effect().start
    check_corpus(corpus, method.used(settings))
    if start == SUPERBPE and corpus.size > limits.BASE_SYMBOLS:  # all of it is one word
        most = f"SuperBPE takes up to {limits.BASE_SYMBOLS / limits.MB} MB"
    elif start in MODELS and corpus.size > limits.PUBLISHED_TEXT_BYTES:
        most = f"{MODELS[start]} takes up to {limits.PUBLISHED_TEXT_BYTES // limits.MB} MB"
    else:
        return
    raise InputError(
        f"That corpus is {corpus.size:,} bytes, and {most} here. "
        "Use a part of it, or start from bytes in Settings."
    )


@remember
def check_corpus(corpus: Corpus, settings: Settings) -> None:
    """Refuse a corpus that is past a limit.

    This splits a large corpus, which a class that opens one link need do only once.
    """
    with turn_for(corpus.size):
        limits.check_training(corpus.text, settings)


def train(corpus: Corpus, settings: Settings, method: Method = GREEDY) -> Run:
    settings, method = method.used(settings), method.in_effect()
    run = _recorded(f"{corpus.key} {settings} {method}", corpus, settings, method)
    example = EXAMPLES.get(corpus.example or "")
    if example and example.notes and (example.method, example.settings) == (method, settings):
        return replace(run, key=f"{run.key} {corpus.example}", notes=example.notes)
    return run


@remember
def _recorded(key: str, _corpus: Corpus, _settings: Settings, _method: Method) -> Run:
    """Train once for a text, whatever each visitor calls it. `key` stands for the rest."""
    algorithm, estimate, own_merges, start = _method
    # What this run builds on is made first, as it waits for a turn of its own.
    greedy = own_merges and train(_corpus, _settings, _method._replace(own_merges=()))
    base = partial(_base, start, _corpus, _settings)
    if start:
        check_training(_corpus, _settings, _method)  # a pinned start may meet any corpus
        base()
        _settings = replace(_settings, split="none") if start == SUPERBPE else _settings
    step = "round" if algorithm == "unigram" else "merge"
    label = f"Training: {step} {{done}} of up to {{total}}"
    with turn_for(_corpus.size), progress_bar(label, _corpus.size) as progress:
        given = _corpus.text, _settings, progress
        if start:
            run = record_extension(base, *given, dict(own_merges))
            run.start = MODELS.get(start, "BPE")
        elif algorithm == "bpe":
            run = record_training(*given, dict(own_merges))
        elif algorithm == "wordpiece":
            run = record_wordpiece(*given)
        else:
            run = record_unigram(*given, simplified=estimate == "counts")
    run.key, run.text_key = key, _corpus.key
    if greedy:
        run.greedy_tokens = greedy.steps.tokens
    return run


def _base(start: str, corpus: Corpus, settings: Settings) -> Tokenizer:
    """Return the finished tokenizer that training goes on from."""
    if start == SUPERBPE:
        return base_for(train(corpus, settings).tokenizer, split="none")
    return open_start(start)


def open_start(model: str) -> Tokenizer:
    try:
        return base_for(cast(Tokenizer, load_published(model).tokenizer))
    except InputError as error:
        raise InputError(f"Training cannot start from {MODELS[model]}. {error}") from error
