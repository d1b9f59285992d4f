"""A run, as the browser reads it."""

from bpe.comparison import measure
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.recording.merging import record_training
from bpe_explorer.stepper.narration import narrate
from bpe_explorer.stepper.reason import coming, happened
from bpe_explorer.tokens.cards import as_text


def example_run(name):
    return record_training(EXAMPLES[name].read(), EXAMPLES[name].settings)


def story(run, done):
    return {heading: as_text(run.notation, line) for heading, line in narrate(run, done)}


def reason(run, done):
    return as_text(run.notation, [*happened(run, done), " ", *coming(run, done)])


def check_against_encoding(run, corpus):
    """What the stepper says of the finished tokenizer is what encoding the corpus finds."""
    measured = measure(run.kind, run.tokenizer, corpus)
    assert run.measured == measured
    assert (run.unknown, run.round_trip) == (measured.unknown, measured.round_trip)


def tokens_on_layout(layout, step):
    """See `tokensAt` in layout.js."""
    changes = zip(*[iter(layout.changes)] * 4, strict=True)
    latest = {start: (end, token) for since, start, end, token in changes if since <= step}
    tokens, start = [], 0
    while start < len(layout.symbols):
        start, token = latest.get(start, (start + 1, layout.symbols[start]))
        tokens.append(token)
    return tokens
