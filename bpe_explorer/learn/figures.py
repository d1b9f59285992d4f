"""The lesson's pictures of the reader's own words."""

import inspect
from textwrap import dedent

from bpe import textbook
from bpe.notation import look
from bpe.settings import Settings
from bpe.stages import stages
from bpe_explorer.encode.encoding import encode
from bpe_explorer.encode.word.focus import focus_on
from bpe_explorer.encode.word.steps import word_steps
from bpe_explorer.picker.handle import Handle
from bpe_explorer.recording.run import Run
from bpe_explorer.server.cache import remember
from bpe_explorer.stepper.trace import Source
from bpe_explorer.tokens.cards import Cards, Line, cards_of, joined, tokens_in
from bpe_explorer.tokens.figures import Figure, Panels, strip
from bpe_explorer.tokens.wording import counted, times

END = "<|end|>"
WITH_END = Settings(special_tokens=(END,))
STAGES = {
    "Special tokens": f"{END} is a signal to the language model, so it is cut out whole.",
    "Normalization": "Some tokenizers lowercase here. This one does not.",
    "Pre-tokenization": "The text is split into words.",
    "Subwords": "Each word starts as bytes, and the merges are applied in order.",
    "Ids": "Each token is replaced by its number.",
}


@remember
def sentence_panels(handles: list[Handle], sentence: str) -> Panels:
    """Show a sentence under each tokenizer, with the size of its vocabulary."""
    strips = []
    for each in handles:
        ids, size = each.encode(sentence), each.notation.tokenizer.vocab_size
        summary = f"{counted(len(ids), 'token')}, from a vocabulary of {size:,}"
        strips.append(
            strip(ids, each.notation, "text", title=each.label, summary=summary, colour=each.colour)
        )
    return Panels(strips, least_width=480)


@remember
def source_of(run: Run) -> Source:
    """Return the body of `textbook.train`, with the lines that are at work in each step."""
    # Without its head and its comments, each line is short enough to stand beside the steps.
    body = dedent(inspect.getsource(textbook.train).rpartition('"""\n')[2])
    lines = [line.partition("  #")[0].replace("    ", "  ") for line in body.splitlines()]

    def at(start: str) -> int:
        return next(number for number, line in enumerate(lines) if line.strip().startswith(start))

    at_work = []
    for done, step in enumerate(run.steps):
        marks = {}
        if done:
            left, right, token, _ = run.merges[done - 1]
            marks[at("merges[pair]")] = "done", f"Just done: ({left}, {right}) became {token}."
            marks[at("corpus = [replace")] = "done", f"The corpus has {step.tokens} tokens now."
        else:
            marks[at("corpus = [list")] = "done", f"The corpus starts as {step.tokens} bytes."
        marks[at("counts =")] = "to-come", ""
        if done < run.total:
            left, right, _, count = run.merges[done]
            pair = f"({left}, {right}), or {run.notation.label(left)} + {run.notation.label(right)}"
            marks[at("pair, _")] = "to-come", f"Next: {pair}, which occurs {times(count or 0)}."
        else:
            marks[at("if not counts")] = "to-come", ""
            marks[at("break")] = "to-come", "No pair occurs twice, so training stops."
        at_work.append(marks)
    return Source(lines, at_work)


@remember
def busiest_word(run: Run, text: str) -> list[Figure]:
    """Return the ladder of the word that takes the most merges, unless there is no word."""
    tokenizer, notation = run.tokenizer, run.notation
    encoding = encode(tokenizer, text, special_tokens=True)
    words = {word: at for at, word in enumerate(encoding.words) if isinstance(word, str)}
    if not words:
        return []
    word = max(words, key=lambda word: len(list(tokenizer.bpe.steps(word))))
    focus = focus_on(encoding, notation, encoding.firsts[words[word]])
    ladder = word_steps(tokenizer, focus, notation)
    ladder.title = "One word of your text"
    return [ladder]


class Pipeline(Figure, tag="pipeline"):
    rows: list[tuple[str, str, Line]]  # each stage, what it does, and its result
    cards: Cards


@remember
def pipeline(run: Run, text: str) -> Pipeline:
    """Show a text after each stage of encoding."""
    tokenizer, stretches = run.tokenizer, stages(run.tokenizer, text, special_tokens=True)
    cut: list[Line] = []
    normalized: list[Line] = []
    words: list[Line] = []
    for start, end, added, plain, its_words in stretches:
        special: list[Line] = [] if added is None else [[added]]
        cut += special or [[look(text[start:end].encode(), longest=None)]]
        normalized += special or [[look(plain.encode(), longest=None)]]
        words += special or [[look(word.spelling)] for word in its_words]
    ids = tokenizer.encode(text, special_tokens=True)
    parts: list[list[Line]] = [cut, normalized, words, [[token] for token in ids], [[str(ids)]]]
    results = [joined(each, " ") for each in parts]
    rows = list(zip(STAGES, STAGES.values(), results, strict=True))
    return Pipeline(rows, cards_of(run.notation, tokens_in(results)))
