"""A short run as the figure that textbooks print: a row for each merge, with its pair marked."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from html import escape
from typing import NamedTuple

from bpe.notation import visible
from bpe_explorer.recording.run import Run

MOST_SYMBOLS = 120  # in the distinct words
MOST_MERGES = 30
LONGEST_UNBROKEN = 16  # characters of a token, in LaTeX
LETTER, LINE, PAGE = 8, 26, 680  # pixels, for A4 or US Letter inside its margins

Group = tuple[str, ...]  # one token, or the two of a marked pair


class Stage(NamedTuple):
    """The words before one merge, which make a row of the handout."""

    merge: str  # the one that comes next
    words: list[list[Group]]
    counted: list[tuple[str, int]]  # each word as it is written, and how often it occurs


def why_none(run: Run) -> str:
    """Say why a run has no handout, or return nothing if it has one."""
    if not run.merges:
        return "There is no handout, because it has a row for each merge, and this run has none."
    if len(run.history.symbols) > MOST_SYMBOLS:
        return "There is no handout, because this corpus would not fit a page. Try a few words."
    return ""


def rows_of(run: Run) -> list[Stage]:
    """Return the words before each merge and after the last, or nothing for a long corpus."""
    history, label = run.history, run.notation.label
    if why_none(run):
        return []
    rows, last = [], min(run.total, MOST_MERGES)
    counted = [
        (visible(run.notation.text_of(history.tokens(word, 0)).decode()), count)
        for word, count in enumerate(history.frequencies.tolist())
    ]
    for done in range(last + 1):
        merge, pair = "Result" if last == run.total else f"After {last} of {run.total} merges", None
        if done < last:
            left, right, token, _ = run.merges[done]
            merge = f"{done + 1}. {label(left)} + {label(right)} → {label(token)}"
            pair = [left, right]
        words = []
        for word in range(len(counted)):
            tokens, groups = history.tokens(word, done), []
            while tokens:
                size = 2 if tokens[:2] == pair else 1
                groups.append(tuple(map(label, tokens[:size])))
                del tokens[:size]
            words.append(groups)
        rows.append(Stage(merge, words, counted))
    return rows


def _written(word: list[Group], write: Callable[[str], str], mark: Callable[[str], str]) -> str:
    texts = ((" ".join(map(write, group)), len(group)) for group in word)
    return " ".join(mark(text) if size == 2 else text for text, size in texts)


def to_markdown(rows: list[Stage]) -> str:
    def write(text: str) -> str:
        return re.sub(r"[!#$&*:<>@\[\\\]_`|~]", r"\\\g<0>", text)

    header = ["Merge", *(f"× {count:,}" for _, count in rows[0].counted)]
    body = [
        [write(row.merge), *(_written(word, write, "**{}**".format) for word in row.words)]
        for row in rows
    ]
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
    "⋯": r"$\cdots$",
    "⟨": r"$\langle$",
    "⟩": r"$\rangle$",
}


# A `tabular` could neither wrap its words nor go on to another page.
_LATEX_START = r"""% This is a fragment. Paste it into your own document, or load it with \input.
{\ttfamily\small\frenchspacing\fboxsep=1.5pt
\def\nextword{\nobreak\hskip 0.7em\strut\vrule\penalty-9\hskip 0.7em}
\def\step#1#2{\par\noindent\parbox[t]{0.34\linewidth}{\raggedright\strut#1}\hfill
  \parbox[t]{0.64\linewidth}{\raggedright\baselineskip=1.5em\strut#2\strut}
  \par\smallskip\hrule\smallskip}"""


def to_latex(rows: list[Stage]) -> str:
    """Write rows that are as wide as the text around them, on any paper and with no package."""

    def step(label: str, words: Iterable[str]) -> str:
        merge, cell = " ".join(map(_in_latex, label.split(" "))), r"\nextword{}".join(words)
        return rf"\step{{{merge}}}{{{cell}}}"

    header = step("Words", (rf"{_in_latex(word)}~$\times${n:,}" for word, n in rows[0].counted))
    body = [step(row.merge, (_written(w, _in_latex, _boxed) for w in row.words)) for row in rows]
    table = "\n".join([_LATEX_START, header, *body, "}\n"])
    note = "% Some of these letters need XeLaTeX or LuaLaTeX, and a font that has them.\n"
    return table if table.isascii() else note + table


def _in_latex(text: str) -> str:
    glue = r"\allowbreak{}" if len(text) > LONGEST_UNBROKEN else ""
    return glue.join(_LATEX.get(each, each) for each in text)


def _boxed(pair: str) -> str:
    if r"\allowbreak" in pair:  # a plain box would keep it on one line
        pair = rf"\parbox{{0.9\linewidth}}{{\raggedright {pair}}}"
    return rf"\fbox{{{pair}}}"


# For a token on its own, and for one of a marked pair
_BOXES = {1: 'fill="#fff" stroke="#b9c1ce"', 2: 'fill="#ffdf85" stroke="#a86400" stroke-width="2"'}


def to_svg(rows: list[Stage], title: str) -> str:
    """Draw each token in a box. The words wrap, and each keeps its place from row to row."""
    parts, x, y = [], 0, 0
    labels = max(_width(row.merge) for row in rows) + 16
    margin = labels if labels < PAGE / 3 else 0  # Longer labels stand above their words.

    def make_room(width: int) -> None:
        nonlocal x, y
        if x > margin and x + width > PAGE:
            x, y = margin, y + LINE

    def write(text: str, box: str = "", weight: str = "normal") -> None:
        nonlocal x
        for line in _lines(text, PAGE - margin - 6):
            make_room(width := _width(line) + 6)
            if box:
                parts.append(f'<rect x="{x}" y="{y}" width="{width}" height="22" rx="4" {box}/>')
            place = f'x="{x + 3}" y="{y + 16}" font-weight="{weight}"'
            parts.append(f"<text {place}>{escape(line)}</text>")
            x += width

    write(re.sub(r"[\0-\x1f]", " ", title), weight="bold")
    heads: list[list[Group]] = [[(f"{word} ×{count:,}",)] for word, count in rows[0].counted]
    table = [("Words", heads), *((row.merge, row.words) for row in rows)]
    columns = zip(*(words for _, words in table), strict=True)
    widths = [max(sum(map(_group_width, word)) for word in column) for column in columns]
    for label, words in table:
        x, y = 0, y + LINE + 6
        parts.append(f'<path d="M0 {y - 5}H{PAGE}" stroke="#dde1e8"/>')
        write(label, weight="bold")
        x = margin or PAGE
        for word, width in zip(words, widths, strict=True):
            make_room(width)
            end = x + width
            for group in word:
                make_room(_group_width(group))
                for token in group:
                    write(token, "" if words is heads else _BOXES[len(group)])
                x += 2
            x = end + 14
    width, height = PAGE + 16, y + LINE + 16
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="-8 -8 {width} {height}" font-family="Menlo, Consolas, monospace" font-size="13">'
        f'<rect x="-8" y="-8" width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>\n'
    )


def _lines(text: str, width: int) -> list[str]:
    lines = [""]
    for letter in text:
        if _width(lines[-1] + letter) > width:
            lines.append("")
        lines[-1] += letter
    return lines


def _group_width(group: Group) -> int:
    return sum(_width(token) + 6 for token in group) + 2


def _width(text: str) -> int:
    return LETTER * sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)
