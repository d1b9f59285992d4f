"""A short run as the figure that textbooks print: a row for each merge, with its pair marked."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from html import escape
from itertools import chain
from typing import NamedTuple

from bpe_explorer.recording.run import AnyRun

MOST_SYMBOLS = 120  # in the distinct words
MOST_MERGES = 30
LONGEST_UNBROKEN = 16  # characters of a token, in LaTeX
LETTER, LINE = 10, 32  # pixels

Group = tuple[str, ...]  # one token, or the two of a marked pair


class Stage(NamedTuple):
    """The words before one merge, which make a row of the handout."""

    merge: str  # the one that comes next
    words: list[list[Group]]
    counts: list[int]  # of the words


def why_none(run: AnyRun) -> str:
    """Say why a run has no handout, or return nothing if it has one."""
    if not run.merges:
        return "There is no handout, because it has a row for each merge, and this run has none."
    if len(run.history.symbols) > MOST_SYMBOLS:
        return "There is no handout, because this corpus would not fit a page. Try a few words."
    return ""


def rows_of(run: AnyRun) -> list[Stage]:
    """Return the words before each merge and after the last, or nothing for a long corpus."""
    history, label = run.history, run.notation.label
    if why_none(run):
        return []
    rows, counts, last = [], history.frequencies.tolist(), min(run.total, MOST_MERGES)
    for done in range(last + 1):
        merge, pair = "Result" if last == run.total else f"After {last} of {run.total} merges", None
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
        rows.append(Stage(merge, words, counts))
    return rows


def _written(word: list[Group], write: Callable[[str], str], mark: Callable[[str], str]) -> str:
    texts = ((" ".join(map(write, group)), len(group)) for group in word)
    return " ".join(mark(text) if size == 2 else text for text, size in texts)


def to_markdown(rows: list[Stage]) -> str:
    def write(text: str) -> str:
        return re.sub(r"[!#$&*:<>@\[\\\]_`|~]", r"\\\g<0>", text)

    header = ["Merge", *(f"× {count:,}" for count in rows[0].counts)]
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
_LATEX_START = r"""{\ttfamily\small\frenchspacing\fboxsep=1.5pt
\def\nextword{\nobreak\hskip 0.7em\strut\vrule\penalty-9\hskip 0.7em}
\def\step#1#2{\par\noindent\parbox[t]{0.34\linewidth}{\raggedright\strut#1}\hfill
  \parbox[t]{0.64\linewidth}{\raggedright\baselineskip=1.5em\strut#2\strut}
  \par\smallskip\hrule\smallskip}"""


def to_latex(rows: list[Stage]) -> str:
    """Write rows that are as wide as the text around them, on any paper and with no package."""

    def step(label: str, words: Iterable[str]) -> str:
        merge, cell = " ".join(map(_in_latex, label.split(" "))), r"\nextword{}".join(words)
        return rf"\step{{{merge}}}{{{cell}}}"

    whole = (_in_latex("".join(chain(*word))) for word in rows[0].words)
    header = step("Words", map(r"{}~$\times${:,}".format, whole, rows[0].counts))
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


def to_svg(rows: list[Stage], title: str) -> str:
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
