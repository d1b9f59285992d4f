"""A short run as the figure that textbooks print: a row for each merge, with its pair marked."""

import re
import unicodedata
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from bpe_explorer.recording.run import TrainedRun

MOST_SYMBOLS = 120  # in the distinct words
MOST_MERGES = 30
LETTER, LINE = 10, 32  # pixels

Group = tuple[str, ...]  # one token, or the two of a marked pair


class Row(NamedTuple):
    merge: str  # the one that comes next
    words: list[list[Group]]
    counts: list[int]  # of the words


def rows_of(run: TrainedRun) -> list[Row]:
    """Return the words before each merge and after the last, or nothing for a long corpus."""
    history, label = run.history, run.notation.label
    if not run.merges or len(history.symbols) > MOST_SYMBOLS:
        return []
    rows, counts, last = [], history.frequencies.tolist(), min(run.total, MOST_MERGES)
    for done in range(last + 1):
        merge, pair = "Result", None
        if done < last:
            left, right, token, _ = run.merges[done]
            merge = f"{done + 1}. {label(left)} + {label(right)} → {label(token)}"
            pair = [left, right]
        words = []
        for word in range(len(counts)):
            tokens, groups = history.tokens(word, done), []
            while tokens:
                size = 2 if tokens[:2] == pair else 1
                groups.append(tuple(map(label, tokens[:size])))
                del tokens[:size]
            words.append(groups)
        rows.append(Row(merge, words, counts))
    return rows


def _cells(rows: list[Row], write: Callable[[str], str], marked: str) -> list[list[str]]:
    """Return a header and the rows as text. `marked` is the format of a pair."""

    def word(groups: list[Group]) -> str:
        texts = ((" ".join(map(write, group)), len(group)) for group in groups)
        return " ".join(marked % text if size == 2 else text for text, size in texts)

    header = ["Merge", *(write(f"× {count:,}") for count in rows[0].counts)]
    return [header, *([write(row.merge), *map(word, row.words)] for row in rows)]


def to_markdown(rows: list[Row]) -> str:
    def write(text: str) -> str:
        return re.sub(r"[!#$&*:<>@\[\\\]_`|~]", r"\\\g<0>", text)

    header, *body = _cells(rows, write, "**%s**")
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *body))


_LATEX = {sign: "\\" + sign for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "␣": r"\textvisiblespace{}",
    "↵": r"$\hookleftarrow$",
    "⇥": r"$\mapsto$",
    "→": r"$\to$",
    "×": r"$\times$",
    "⟨": r"$\langle$",
    "⟩": r"$\rangle$",
}


def to_latex(rows: list[Row]) -> str:
    cells = _cells(rows, lambda text: text.translate(str.maketrans(_LATEX)), r"\fbox{%s}")
    header, *body = (" & ".join(row) + r" \\" for row in cells)
    lines = [r"{\ttfamily", rf"\begin{{tabular}}{{{'l' * len(cells[0])}}}", header, r"\hline"]
    table = "\n".join([*lines, *body, r"\end{tabular}}", ""])
    note = "% Some of these letters need XeLaTeX or LuaLaTeX, and a font that has them.\n"
    return table if table.isascii() else note + table


def to_svg(rows: list[Row], title: str) -> str:
    """Draw each token in a box, and each word in a column under its count."""

    def text(x: int, y: int, words: str, weight: str = "normal") -> str:
        return f'<text x="{x}" y="{y + 19}" font-weight="{weight}">{escape(words)}</text>'

    parts = [text(12, 8, re.sub(r"[\0-\x1f]", " ", title), "bold")]
    parts += [text(12, LINE * line + 8, row.merge) for line, row in enumerate(rows, start=2)]
    left = 36 + max(_width(row.merge) for row in rows)
    for word, count in enumerate(rows[0].counts):
        parts.append(text(left, LINE + 8, f"× {count:,}"))
        right = left + _width(f"× {count:,}")
        for line, row in enumerate(rows, start=2):
            x, y = left, LINE * line + 8
            for group in row.words[word]:
                fill, edge = ("#ffdf85", "#a86400") if len(group) == 2 else ("#fff", "#b9c1ce")
                for token in group:
                    box = f'x="{x}" y="{y}" width="{_width(token) + 8}" height="26" rx="4"'
                    paint = f'fill="{fill}" stroke="{edge}" stroke-width="{len(group)}"'
                    parts += [f"<rect {box} {paint}/>", text(x + 4, y, token)]
                    x += _width(token) + 8
                x += 3
            right = max(right, x)
        left = right + 20
    width, height = max(left, _width(title) + 24), LINE * (len(rows) + 2) + 16
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Menlo, Consolas, monospace" font-size="16">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>\n'
    )


def _width(text: str) -> int:
    return LETTER * sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)
