"""The lesson's pictures of the reader's own words."""

import inspect

from bpe import textbook
from bpe.notation import look
from bpe.settings import Settings
from bpe.stages import stages
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.recording.run import Run
from bpe_explorer.server.cache import remember
from bpe_explorer.stepper.trace import Source
from bpe_explorer.tokens.cards import Cards, Line, cards_of, joined, tokens_in
from bpe_explorer.tokens.figures import Figure, Panels, strip
from bpe_explorer.tokens.wording import counted, times

END = "<|end|>"
EVERY_STAGE = Settings(split="gpt2", lowercase=True, special_tokens=(END,))


@remember
def sentence_panels(handles: list[Handle], sentence: Corpus) -> Panels:
    """Show a sentence under each tokenizer, with the size of its vocabulary."""
    strips = []
    for each in handles:
        tokenizer = each.notation.tokenizer
        ids = tokenizer.encode(sentence.text)
        summary = f"{counted(len(ids), 'token')}, from a vocabulary of {tokenizer.vocab_size:,}"
        strips.append(
            strip(ids, each.notation, "text", title=each.label, summary=summary, colour=each.colour)
        )
    return Panels(strips, least_width=480)


@remember
def source_of(run: Run) -> Source:
    """Return the lines of `textbook.train`, with those that are at work in each step."""
    lines = [line for line in inspect.getsource(textbook.train).splitlines() if '"""' not in line]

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
    subwords = joined(([token] for token in ids), " ")
    rows: list[tuple[str, str, Line]] = [
        (
            "Special tokens",
            f"{END} is a signal to the model, so it is cut out whole.",
            joined(cut, " "),
        ),
        ("Normalization", "This tokenizer makes every letter lower case.", joined(normalized, " ")),
        ("Pre-tokenization", "The text is split into words.", joined(words, " ")),
        ("Subwords", "Each word starts as bytes, and the merges are applied in order.", subwords),
        ("Ids", "Each token is replaced by its number.", [str(ids)]),
    ]
    return Pipeline(rows, cards_of(run.notation, tokens_in(line for *_, line in rows)))
