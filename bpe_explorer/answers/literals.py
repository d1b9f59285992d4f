"""Answers that a program printed as a Python or JSON literal."""

import ast
import json
import re
from contextlib import suppress

from bpe_explorer.answers.reading import Lines

_PROMPT = r"(?:>>>.*\n|In \[\d+\]:.*\n)*\s*(?:Out\[\d+\]:|[\w\"' .]{1,40}[=:])?\s*"
_WRAPPER = r"(?:Counter|OrderedDict|dict_items|defaultdict)\((?:<class '\w+'>, |int, )?(.*)\)"


def read_literal(text: str) -> object:
    """Return the value of a literal without running it, or None if the text is not one."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    # The last two come from deep nesting.
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return ast.literal_eval(text)
    return None


def literal_in(lines: Lines) -> object:
    """Return the one list or dict that the lines print, after any prompt or name."""
    text = "\n".join(line for _, line in lines).strip()
    text = re.sub(rf"\A{_PROMPT}(?=[\[{{]|\w+\()", "", text)
    text = re.sub(rf"(?s)\A{_WRAPPER}\Z", r"\1", text)
    # Python refuses to print a number of thousands of digits, which hex could spell.
    is_plain = text.startswith(("[", "{")) and not re.search(r"\b0[xXoObB]\w{40}", text)
    return read_literal(text) if is_plain else None
