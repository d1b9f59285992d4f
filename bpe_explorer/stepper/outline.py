"""The part of a trace that is the same at every step."""

from msgspec import Struct

from bpe_explorer.recording.run import Kind, Run
from bpe_explorer.stepper.excerpts import View
from bpe_explorer.tokens.wording import counted

TABLE_WORDS = 12
MOST_THAT_MAY_FIT = 400  # base symbols, in the picture
CURVE_POINTS = 100


class Labels(Struct, rename="camel"):
    step: str = "Merge"  # as in "Merge 2 of 4"
    tokens: str = "Tokens in the corpus"
    bars: str = "Most frequent pairs"
    places: str = "Where the pair is"
    next: str = "Next pair"
    other: str = "This pair"
    made: str = "Just made"
    question: str = "Which pair will be merged?"
    passing: str = "The same rule is applied again and again. Play now shows only some steps."
    passed: str = "Some of the tokens made so far"


LABELS: dict[Kind, Labels] = {
    "bpe": Labels(),
    "wordpiece": Labels(bars="Highest scores"),
    "encoding": Labels("Step", "Tokens in the text", "Merges that fit, earliest first"),
    "unigram": Labels(
        step="Round",
        bars="Loss added if removed",
        places="Words affected",
        next="Next to go",
        other="This token",
        made="Cut differently",
        question="Which token will go?",
        passed="Removed so far",
    ),
}


class Outline(Struct, rename="camel"):
    name: str  # of the text, which keeps its chosen view when a setting or a merge changes
    total: int
    lowest: int  # of the steps that can be reached, which in an offline copy may not be all
    highest: int
    curve: list[tuple[int, int]]  # some of those steps, with their token counts
    kind: Kind
    labels: Labels
    view: View  # the best one, unless it turns out not to fit
    widest_step: int  # where the text has most tokens
    vocabulary: str  # what it consists of, before the list of steps


def outline(run: Run, steps: range) -> Outline:
    tokens = run.steps.tokens
    sampled = sorted({*steps[:: len(steps) // CURVE_POINTS + 1], steps[-1]})
    return Outline(
        name=f"{run.kind} {run.text_bytes}",
        total=run.total,
        lowest=steps[0],
        highest=steps[-1],
        curve=[(done, tokens[done]) for done in sampled],
        kind=run.kind,
        labels=LABELS[run.kind],
        view=best_view(run),
        widest_step=tokens.index(max(tokens)),
        vocabulary=_vocabulary(run),
    )


def best_view(run: Run) -> View:
    """Choose a view that holds the whole text, if there is one that may fit the picture."""
    words = len(run.history.frequencies)
    symbols = len(run.history.symbols) - words
    # A few words that repeat often are best seen with their counts.
    if words <= TABLE_WORDS and symbols <= min(MOST_THAT_MAY_FIT, run.steps.tokens[0] / 3):
        return "words"
    return "text" if run.history.base_symbols_in_text <= MOST_THAT_MAY_FIT else "places"


def _vocabulary(run: Run) -> str:
    if run.kind in ("unigram", "encoding"):
        return "Removed so far" if run.prunings else "Made so far"
    settings, base = run.settings, run.tokenizer.vocab_size - run.total
    if run.start:
        return counted(base, "old token")
    is_plain = settings.base == "bytes" and not (settings.end_of_word or settings.special_tokens)
    return counted(base, "byte" if is_plain and run.kind == "bpe" else "symbol")
