"""Token ids: plain numbers, a printed list, array or tensor, or a table with an id column."""

import re

from bpe.errors import InputError
from bpe_explorer.answers.reading import Entry, Reading, could_not_read, lines_of
from bpe_explorer.answers.tables import read_columns

COLUMNS = ("Id",)

_ID = r"-?[0-9]{1,9}"
# What a library prints around the numbers.
_PRINTED = (
    r"torch\.Size\([^)]{0,40}\)|shape ?[=:] ?\([^)]{0,40}\)|(?:dtype|device)=[\w.':]+|numpy="
    r"|<?tf\.Tensor:?|\b(?:tensor|array|np\.u?int\d+)(?=\()|>$|#.*"
)
_LABEL = r"(?i)^(?:out\[\d+\]:|[\w ]{0,30}ids? ?[:=]|[\w ]{1,30}[:=](?= *[\[ta]))"
_FIELD = r"""["']?\b(?:input_ids|ids)["']? ?: ?(?:tensor\(|array\()?(\[[^:]*?\]+)"""
_THOUSANDS = r"(?<![\d,])(\d{1,3}),(\d{3})(?!,?\d)"


def read_ids(text: str, vocab_size: int = 300_000) -> Reading:
    """Read ids in the forms that programs print them.

    >>> ids_in(read_ids("ids = tensor([[15496, 995]], device='cuda:0')").rows)
    [15496, 995]
    """
    reading, lines = Reading(COLUMNS), lines_of(text)
    if field := re.search(_FIELD, text):  # of a dict, whose masks and offsets are no ids
        at = text.count("\n", 0, field.start()) + 1
        if rest := (text[: field.start()] + text[field.end() :]).strip("{}(), \n"):
            reading.skip(at, rest, "other fields")
        lines = [(at, field[1].replace("\n", " "))]
    elif read_columns(text, {"id": "(?:token[ _])?ids?"}, bool, dict.values, reading):
        return reading
    has_ended = False
    for at, line in lines:
        bare = re.sub(_PRINTED, "", re.sub(_LABEL, "", line.strip(" `*\t").replace("**", "")))
        items = re.findall(r"""[^\s,，;()\[\]'"`]+""", bare.removesuffix(".").replace("−", "-"))
        may_be_thousands = any(int(a + b) < vocab_size for a, b in re.findall(_THOUSANDS, bare))
        if re.match(r">>>|In \[\d+\]:", line):
            reading.skip(at, line, "a prompt")
        elif len(lines) > 1 and re.fullmatch(r"\d+\s+\d+", line.strip()):
            problem = "The first number may be a position. Keep only the ids, with commas between."
            reading.add(at, line, problem=problem)
        elif may_be_thousands and not re.search(r"\[\S{1,99}\]", bare):
            problem = "A comma may part two ids or mark thousands. Add a space, or leave it out."
            reading.add(at, line, problem=problem)
        elif items and (
            has_ended or re.search(r"\][ ,]*\[", bare) or ("[" in bare and reading.rows)
        ):
            reading.add(at, line, problem="There is more than one list. Keep only the ids.")
        elif not all(re.fullmatch(_ID, item) for item in items):
            reading.add(at, line)
        else:
            has_ended |= "]" in bare
            for item in items:
                reading.add(at, line, item)
    return reading


def ids_in(rows: list[Entry]) -> list[int]:
    """Return the ids in a table, or raise an error that names the first row that holds none."""
    if not rows:
        raise InputError("There are no ids here. Write them like this: 257, 259")
    for row in rows:
        if not row.cells or not re.fullmatch(_ID, row.cells[0]):
            advice = "Ids are whole numbers, separated by commas, spaces or line breaks."
            raise InputError(f"{could_not_read(row)} {row.problem or advice}")
    return [int(row.cells[0]) for row in rows]
