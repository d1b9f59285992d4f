"""Printable worksheets and their answer key. The same number always gives the same sheet."""

from collections.abc import Iterable, Iterator
from html import escape

from bpe.settings import TIE_REASONS
from bpe_explorer.practice.by_hand import derivation
from bpe_explorer.practice.exercises import MARKER, MERGES, SHEET_PARTS, OnSheet, Task
from bpe_explorer.recording.run import Run
from bpe_explorer.server.spreadsheet import to_csv
from bpe_explorer.tokens.cards import as_text

_SHEET_STYLE = """
.sheet-of-paper { font: 11pt/1.4 system-ui, sans-serif; color: #111; background: #fff;
  overflow-wrap: anywhere;
  :is(h1, h2, h3) { font: bold 12pt system-ui, sans-serif; color: #111; margin: 1rem 0 .2rem;
    padding: 0; }
  > :first-child { font-size: 16pt; margin: 0 0 .6rem; }
  p { margin: .4rem 0; font-size: 11pt; }
  table { border-collapse: collapse; width: 100%; margin: .5rem 0; overflow-wrap: normal; }
  th, td { border: 1px solid #777; padding: .25rem .5rem; text-align: left; }
  code { font-size: 11pt; color: #111; background: none; padding: 0; }
}
"""
_FILE_STYLE = """
body { background: #fff; max-width: 44rem; margin: 1.5rem auto; padding: 0 1rem; }
section + section { break-before: page; }
@media screen { section + section { margin-top: 3rem; } }
@media print { body { margin: 0 auto; } }
"""
_PREVIEW_STYLE = """
.sheet-of-paper { max-width: 47rem; padding: clamp(.6rem, 3vw, 1.5rem); overflow-x: auto;
  border: 1px solid #8886; box-shadow: 0 2px 8px #0002; }
"""


def compact_key(numbers: range) -> bytes:
    """Write the answers as CSV, with one row for each sheet."""
    columns = [f"{name} {part}" for part in SHEET_PARTS for name in ("Exercise", "Word", "Tokens")]
    return to_csv(["Sheet", *columns], ([number, *_answers(number)] for number in numbers))


def _answers(sheet: int) -> Iterator[str]:
    for part in SHEET_PARTS:
        task = OnSheet(sheet, part).exercise()
        label = task.run.notation.label
        merges = (f"{label(m.left)} + {label(m.right)} ({m.count})" for m in task.run.merges)
        yield from ("; ".join(merges), task.new_word, _encoded(task))


def preview(number: int, with_answers: bool) -> str:
    """Return one sheet, as a part of a page that has a main heading of its own."""
    return f"<style>{_SHEET_STYLE}{_PREVIEW_STYLE}</style>{_sheet(number, with_answers, level=2)}"


def _title(with_answers: bool) -> str:
    return "BPE answer key" if with_answers else "BPE worksheet"


def worksheets(numbers: range, with_answers: bool = False) -> str:
    sheets = "".join(_sheet(number, with_answers, level=1) for number in numbers)
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        f"<title>{_title(with_answers)}</title>"
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<style>{_SHEET_STYLE}{_FILE_STYLE}</style><main>{sheets}</main></html>"
    )


def _sheet(number: int, with_answers: bool, level: int) -> str:
    parts = [f"<h{level}>{_title(with_answers)} {number}</h{level}>"]
    if not with_answers:
        parts.append(f"<p>Name: {'_' * 40}</p>")
    for part in SHEET_PARTS:
        task = OnSheet(number, part).exercise()
        heading = f"<h{level + 1}>Exercise {part}</h{level + 1}>"
        parts.append(f"<div>{heading}{_exercise(task, with_answers)}</div>")
    return f'<section class="sheet-of-paper">{"".join(parts)}</section>'


def _exercise(task: Task, with_answers: bool) -> str:
    run, notation = task.run, task.run.notation
    if run.settings.end_of_word:
        rules = (
            f"Start from single letters, with the marker <code>{MARKER}</code> as one more symbol "
            f"after each word. In a tie, take the pair that {TIE_REASONS[run.settings.ties]}, "
            "reading the words from left to right."
        )
    else:
        rules = "Start from single letters. Pairs never cross words. No merge here is tied."
    rows = []
    for done, merge in enumerate(run.merges):
        cells = ["", "", ""]
        if with_answers:
            left, right, token = map(notation.label, merge[:3])
            cells = [f"{left} + {right}", _sum(run, done), token]
        rows.append(_row(str(done + 1), cells))
    answer = "_" * 40
    if with_answers:
        steps = derivation(task.new_word, run.tokenizer)
        working = "; ".join(as_text(notation, line) for line in steps)
        answer = f"<code><b>{escape(_encoded(task))}</b></code> ({escape(working)})"
    return (
        f"<p>{rules}</p>"
        f"<table>{_row('Word', task.counts)}"
        f"{_row('Count', map(str, task.counts.values()))}</table>"
        f"<p>a) Find the first {MERGES} merges.</p>"
        "<table><tr><th>Merge<th>Pair<th>Count of the pair<th>New token</tr>"
        f"{''.join(rows)}</table>"
        f"<p>b) Encode <code>{task.new_word}</code> with your merges: {answer}</p>"
    )


def _encoded(task: Task) -> str:
    return " ".join(map(task.run.notation.label, task.run.tokenizer.encode(task.new_word)))


def _row(heading: str, cells: Iterable[str]) -> str:
    return f"<tr><th>{heading}{''.join(f'<td>{escape(cell)}' for cell in cells)}</tr>"


def _sum(run: Run, done: int) -> str:
    """Write the count of a merge as the sum over its words."""
    evidence = run.evidence(run.merges[done][:2], done)
    terms = (
        f"{run.notation.text_of(each.tokens).decode()} {each.share}" for each in evidence.places
    )
    return f"{evidence.count} = {' + '.join(terms)}"
