"""Training that visitors share: a class that opens one link trains once."""

from dataclasses import replace
from functools import partial
from typing import Any, cast

from bpe.errors import InputError
from bpe.extending import base_for
from bpe.merging.extended import ExtendedBPE, OldTokens
from bpe.model import Progress
from bpe.notation import Notation
from bpe.settings import Settings
from bpe.tokenizer import Tokenizer
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.method import MODELS, SUPERBPE, Method
from bpe_explorer.recording.merging import record_extension, record_training, record_wordpiece
from bpe_explorer.recording.run import AnyRun, Run
from bpe_explorer.recording.unigram import record_unigram
from bpe_explorer.server import limits
from bpe_explorer.server.cache import hold_for_rerun, remember
from bpe_explorer.server.published import load_published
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


def check_published_text(text: Corpus) -> None:
    if text.size > (most := limits.PUBLISHED_TEXT_BYTES):
        raise InputError(f"A published tokenizer takes up to {most // limits.MB} MB of text here.")


@remember
def train_shared(corpus: Corpus, settings: Settings, _progress: Progress | None = None) -> Run:
    """Train plain, greedy BPE."""
    with turn_for(corpus.size):
        return record_training(corpus.text, settings, _progress, run_key(corpus, settings))


def train_by(
    method: Method, corpus: Corpus, settings: Settings, progress: Progress | None = None
) -> AnyRun:
    if method.start:
        return _extension(method, corpus, method.used(settings), progress)
    if method == GREEDY:
        return train_shared(corpus, settings, progress)
    return _train_by(run_key(corpus, settings, method), method, corpus, settings, progress)


@remember
def _train_by(
    key: str, _method: Method, _corpus: Corpus, _settings: Settings, _progress: Progress | None
) -> AnyRun:
    algorithm, estimate, own_merges, _ = _method
    greedy = train_shared(_corpus, _settings, _progress) if own_merges else None
    run: AnyRun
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


@hold_for_rerun
def _extension(
    method: Method, corpus: Corpus, settings: Settings, _progress: Progress | None
) -> AnyRun:
    """Join a recorded extension to the one shared copy of the tokenizer that it started from."""
    base = _base(method.start, corpus, settings, _progress)
    record = _recorded_extension(method, corpus, settings, base, _progress)
    tokenizer = base.with_model(ExtendedBPE(base.bpe, base.vocab_size, record["merges"]))
    alphabet = OldTokens(base.bpe, base.vocab_size)
    run = Run(**record, tokenizer=tokenizer, notation=Notation(tokenizer), alphabet=alphabet)
    run.again = partial(_extension, method, corpus, settings, None)
    return run


def _base(start: str, corpus: Corpus, settings: Settings, progress: Progress | None) -> Tokenizer:
    if start == SUPERBPE:
        check_corpus(corpus, replace(settings, split="none"))
        return base_for(train_shared(corpus, settings, progress).tokenizer, split="none")
    try:
        check_published_text(corpus)
        check_corpus(corpus, settings)
        return base_for(cast(Tokenizer, load_published(start).tokenizer))
    except InputError as error:
        raise InputError(
            f"Training cannot start from {MODELS[start]}. {error} "
            "To go on training, choose another start in Settings."
        ) from error


@remember
def _recorded_extension(
    method: Method, corpus: Corpus, settings: Settings, _base: Tokenizer, _progress: Progress | None
) -> dict[str, Any]:
    """Return the fields of a run, except those that would keep a dropped model in memory."""
    key, own_merges = run_key(corpus, settings, method), dict(method.own_merges)
    split = replace(settings, split="none") if method.start == SUPERBPE else settings
    with turn_for(corpus.size):
        run = record_extension(_base, corpus.text, split, _progress, key, own_merges)
    run.start = MODELS.get(method.start, "BPE")
    if own_merges:
        greedy = _extension(Method(start=method.start), corpus, settings, _progress)
        run.greedy_tokens = [step.tokens for step in greedy.steps]
    of_model = ("tokenizer", "notation", "alphabet")
    return {name: value for name, value in vars(run).items() if name not in of_model}
