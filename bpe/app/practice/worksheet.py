"""Printable worksheets and their answer key. The same seed gives the same sheet."""

from html import escape

from bpe.app.practice.exercises import MERGES, Exercise, exercise
from bpe.app.practice.questions import derivation
from bpe.app.stepper.narration import narrate
from bpe.app.stepper.wording import TIE_REASONS

MARKER = "_"

_STYLE = """
body { font: 11pt/1.4 system-ui, sans-serif; color: #111; background: #fff;
  max-width: 44rem; margin: 1.5rem auto; padding: 0 1rem; }
section + section { break-before: page; }
h1 { font-size: 16pt; margin: 0 0 .6rem; } h2 { font-size: 12pt; margin: 1rem 0 .2rem; }
p { margin: .4rem 0; }
table { border-collapse: collapse; width: 100%; margin: .5rem 0; }
th, td { border: 1px solid #777; padding: .25rem .5rem; text-align: left; }
code { font-size: 11pt; }
@media screen { section + section { margin-top: 3rem; } }
@media print { body { margin: 0 auto; } }
"""


def worksheets(seeds: range) -> str:
    return _document("BPE worksheet", seeds, with_answers=False)


def answer_key(seeds: range) -> str:
    return _document("BPE answer key", seeds, with_answers=True)


def _document(title: str, seeds: range, with_answers: bool) -> str:
    sections = []
    for seed in seeds:
        parts = [f"<h1>{title} {seed}</h1>"]
        if not with_answers:
            parts.append(f"<p>Name: {'_' * 40}</p>")
        parts.append(_exercise(1, exercise(f"{seed}"), with_answers))
        parts.append(_exercise(2, exercise(f"{seed}b", marker=MARKER), with_answers))
        sections.append(f"<section>{''.join(parts)}</section>")
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<style>{_STYLE}</style><main>{''.join(sections)}</main></html>"
    )


def _exercise(number: int, task: Exercise, with_answers: bool) -> str:
    walk, lexicon = task.walk, task.walk.lexicon
    settings = walk.tokenizer.settings
    if settings.end_of_word:
        rules = (
            f"Start from single letters, with the marker <code>{MARKER}</code> as one more symbol "
            f"after each word. In a tie, take the pair that {TIE_REASONS[settings.ties]}, "
            "reading the words from left to right."
        )
    else:
        rules = "Start from single letters. Pairs never cross words. No merge here is tied."
    rows = []
    for done, merge in enumerate(walk.merges):
        cells = ["", "", ""]
        if with_answers:
            left, right, token = map(lexicon.label, merge[:3])
            cells = [
                f"{left} + {right}",
                lexicon.read_aloud(dict(narrate(walk, done))["Count"]),
                token,
            ]
        rows.append(_row(str(done + 1), cells))
    answer = "_" * 40
    if with_answers:
        tokens = " ".join(map(lexicon.label, walk.tokenizer.encode(task.new_word)))
        working = "; ".join(map(lexicon.read_aloud, derivation(task.new_word, walk.tokenizer)))
        answer = f"<code><b>{escape(tokens)}</b></code> ({escape(working)})"
    return (
        f"<h2>Exercise {number}</h2><p>{rules}</p>"
        f"<table>{_row('Word', list(task.counts))}"
        f"{_row('Count', [str(count) for count in task.counts.values()])}</table>"
        f"<p>a) Find the first {MERGES} merges.</p>"
        "<table><tr><th>Merge<th>Pair<th>Count of the pair<th>New token</tr>"
        f"{''.join(rows)}</table>"
        f"<p>b) Encode <code>{task.new_word}</code> with your merges: {answer}</p>"
    )


def _row(heading: str, cells: list[str]) -> str:
    return f"<tr><th>{heading}{''.join(f'<td>{escape(cell)}' for cell in cells)}</tr>"
