"""Markdown and LaTeX, taken off a line so that the text is left."""

import html
import re

import regex

_COMMANDS = {
    **dict.fromkeys(["to", "rightarrow", "Rightarrow", "longrightarrow", "mapsto"], " → "),
    **dict.fromkeys(["gets", "leftarrow"], " ← "),
    **dict.fromkeys(["quad", "qquad", "item", "hline", "toprule", "midrule", "bottomrule"], " "),
    **dict.fromkeys(["left", "right", "centering", "noindent", "newline"], ""),
    **{"textvisiblespace": "␣", "textunderscore": "_", "times": "×", "ldots": "…", "dots": "…"},
    **{"langle": "<", "rangle": ">", "textless": "<", "textgreater": ">"},
}
_QUOTED = r"""(?<!\w)b?(?:'[^'\s{},]{1,40}+'|"[^"\s{},]{1,40}+")(*SKIP)(*FAIL)|"""
# What is in quotes stays as it is. Every repeat is bounded, so that a line takes linear time.
_STEPS = [
    (r"\\(?:begin|end|label|cline|cmidrule)(?:\{[^{}]{0,80}\}|\[\w{1,4}!?\]){1,3}", ""),
    (r"\\(?:(?:sub){0,2}section|paragraph|caption)\*?\{([^{}]{0,200})\}", r"# \1"),
    (r"\\xrightarrow\{([0-9]{1,9})\}", r"(\1) →"),
    (r"\\verb(\S)(.{1,80}?)\1", r"\2"),
    *[(r"\\(?:text[a-z]{0,2}|math[a-z]{2}|emph|boxed|underline)\{([^{}]{0,200})\}", r"\1")] * 2,
    (r"&(?=\s*[=→])|\\\\(?=\s|$)|(?<!\\)\\[,;: ]", " "),
    (r"``([^`']{1,80})''|`([^`'\s(]{1,80})'", r"'\1\2'"),
    (r"`([^`]{1,400})`", r"\1"),
    (r"\*\*(?=\S)(.{1,400}?)\*\*|(?<![\w*])\*(\w[^*]{0,400})(?<=\S)\*", r"\1\2"),
    (r"(?<!\\)\$\$?([^$]{1,400})\$\$?|\\[()\[\]]", r"\1"),
    (r"\\([_#%${}<>*])", r"\1"),
    (r"^>\s|</?(?:b|i|code|strong|em)>", ""),
]
_DECORATION = r"(?:```|~~~)\w*|[-=_*+|:─━┌┬┐├┼┤└┴┘ ]{3,}|[\[\](){}$,; ]*"


def undress(line: str) -> str:
    r"""
    >>> undress(r"\item $\texttt{u} + g \to$ **ug**").split()
    ['u', '+', 'g', '→', 'ug']
    """
    if re.search(r"[\\`*$>&]", line):
        line = regex.sub(_QUOTED + r"\\([a-zA-Z]++)(\{\}| )?", _command, line)
        for pattern, replacement in _STEPS:
            line = regex.sub(_QUOTED + pattern, replacement, line)
        line = re.sub(r"&(?:lt|gt|amp|rarr|nbsp);", lambda name: html.unescape(name[0]), line)
    return line.strip(" \xa0")


def _command(match: regex.Match[str]) -> str:
    return _COMMANDS.get(match[1], match[0])


def is_decoration(line: str) -> bool:
    """A fence, a rule or a lone bracket: nothing that anyone would miss."""
    return bool(re.fullmatch(_DECORATION, undress(line).strip()))
